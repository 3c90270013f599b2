#include "profiler/campaign/setup/references.hpp"

#include "profiler/campaign/workers/catalogue.hpp"

#include <algorithm>

namespace solverscope {
namespace {

bool isOurs(const Candidate& candidate) {
    return !candidate.variantOf && findBuiltIn(candidate.name) != nullptr;
}

void chooseAmong(const std::vector<Candidate*>& candidates) {
    bool hasRatio = false;
    for (Candidate* native : candidates) {
        for (const Candidate* other : candidates) {
            if (native->role == Role::Native && other->role == Role::Native && !isOurs(*native) &&
                isOurs(*other)) {
                native->references.push_back(other->name);
            }
            hasRatio = hasRatio || !native->references.empty() ||
                       (native->role == Role::Native && other->role == Role::Control);
        }
    }
    for (std::size_t i = 1; !hasRatio && i < candidates.size(); ++i) {
        candidates[i]->references = {candidates.front()->name};
    }
}

} // namespace

void chooseReferences(std::vector<Candidate>& candidates) {
    for (const Device device : allValues<Device>()) {
        std::vector<Candidate*> available;
        for (Candidate& candidate : candidates) {
            if (candidate.device == device && !candidate.unavailable) {
                available.push_back(&candidate);
            }
        }
        chooseAmong(available);
    }
}

} // namespace solverscope
