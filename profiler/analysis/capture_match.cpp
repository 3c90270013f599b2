#include "profiler/analysis/capture_match.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace solverscope {
namespace {

struct OriginFact {
    const char* key;
    const char* noun;
    std::size_t shown; ///< How much of a value to quote.
    bool essential;    ///< Whether not knowing it is worth a warning.
};

constexpr std::array kOriginFacts{OriginFact{"gpu", "GPU", 80, true},
                                  OriginFact{"gpu_uuid", "GPU", 12, false},
                                  OriginFact{"binary_sha256", "binary", 12, true},
                                  OriginFact{"driver", "driver", 80, false},
                                  OriginFact{"input_sha256", "input", 12, false},
                                  OriginFact{"iterations", "iteration count", 80, false}};

void addWorkerFacts(RowOrigin& origin, const Block& block, const std::string& candidate) {
    for (const WorkerIdentity& worker : block.workers) {
        if (std::ranges::count(worker.candidates, candidate) > 0) {
            for (const auto& [key, value] : worker.identity) {
                origin[key].insert(value);
            }
        }
    }
}

} // namespace

RowOrigin originOf(const Evidence& evidence, const RowKey& key) {
    RowOrigin origin;
    for (const auto& [measured, block, run, measurement] : measurementsOf(evidence)) {
        if (measured != key) {
            continue;
        }
        addWorkerFacts(origin, block, key.candidate);
        origin["input_sha256"].insert(run.inputHash);
        if (const auto& solve = measurement.validation.before; solve && solve->work.iterations) {
            origin["iterations"].insert(std::to_string(*solve->work.iterations));
        }
    }
    return origin;
}

std::vector<std::string> captureMismatches(const RowOrigin& row, const Identity& capture) {
    std::vector<std::string> sentences;
    std::set<std::string> told;
    for (const OriginFact& fact : kOriginFacts) {
        const auto measured = row.find(fact.key);
        const auto captured = capture.find(fact.key);
        if (measured == row.end() || captured == capture.end()) {
            if (fact.essential) {
                sentences.push_back(fmt::format("The {} does not name its {}, so they may differ.",
                                                measured == row.end() ? "evidence" : "capture",
                                                fact.noun));
            }
            continue;
        }
        std::vector<std::string> others;
        for (const std::string& value : measured->second) {
            if (value != captured->second) {
                others.push_back(value.substr(0, fact.shown));
            }
        }
        if (!others.empty() && told.insert(fact.noun).second) {
            sentences.push_back(
                fmt::format("The capture's {} differs from {}the row's: {}, not {}.", fact.noun,
                            others.size() < measured->second.size() ? "one of " : "",
                            captured->second.substr(0, fact.shown), fmt::join(others, " or ")));
        }
    }
    return sentences;
}

} // namespace solverscope
