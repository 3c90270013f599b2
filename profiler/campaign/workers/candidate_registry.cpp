#include "profiler/campaign/workers/candidate_registry.hpp"

#include "profiler/campaign/workers/worker_specs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace solverscope {
namespace {

struct CatalogueEntry {
    const char* name;
    OwnWorker worker;
    Device device;
    Role role;
};

constexpr std::array kCatalogue{
    CatalogueEntry{"native", NativeWorker, Device::Cpu, Role::Native},
    CatalogueEntry{"native-blas", NativeWorker, Device::Cpu, Role::Native},
    CatalogueEntry{"numpy", PythonWorker, Device::Cpu, Role::Control},
    CatalogueEntry{"torch", PythonWorker, Device::Cpu, Role::Control},
    CatalogueEntry{"scipy-cg", PythonWorker, Device::Cpu, Role::Control},
    CatalogueEntry{"eigen-cg", NativeWorker, Device::Cpu, Role::Control},
    CatalogueEntry{"cuda-native", NativeWorker, Device::Gpu, Role::Native},
    CatalogueEntry{"cuda-cublas", NativeWorker, Device::Gpu, Role::Native},
    CatalogueEntry{"cuda-cusparse", NativeWorker, Device::Gpu, Role::Native},
    CatalogueEntry{"torch-cuda", PythonWorker, Device::Gpu, Role::Control},
    CatalogueEntry{"torch-graph", PythonWorker, Device::Gpu, Role::Control},
    CatalogueEntry{"cupy-cg", PythonWorker, Device::Gpu, Role::Control},
    CatalogueEntry{"jax-cg", PythonWorker, Device::Gpu, Role::Control},
};

const CatalogueEntry* findEntry(const std::string& name) {
    const auto* entry = std::ranges::find(kCatalogue, name, &CatalogueEntry::name);
    return entry == kCatalogue.end() ? nullptr : entry;
}

using Offers = std::map<std::string, Candidate>;

/// Returns the names that are not built in, in the order offered.
std::vector<std::string> addExternalWorker(CandidateRegistry& registry, Offers& offers,
                                           WorkerSpec spec) {
    const Worker worker(spec);
    const std::vector<Candidate>& offered = worker.candidates();
    spec.code = worker.loadedCode();
    if (offered.empty()) {
        throw Error(fmt::format("the worker '{}' offers no candidates", spec.name));
    }
    std::vector<std::string> newNames;
    for (const Candidate& candidate : offered) {
        if (candidate.name.empty() || !offers.emplace(candidate.name, candidate).second) {
            throw Error(fmt::format("the worker '{}' offers the name '{}', which is empty or "
                                    "already taken",
                                    spec.name, candidate.name));
        }
        registry.workerOf[candidate.name] = registry.workers.size();
        if (findEntry(candidate.name) == nullptr) {
            newNames.push_back(candidate.name);
        }
    }
    registry.workers.push_back(std::move(spec));
    return newNames;
}

void askOwnWorker(CandidateRegistry& registry, Offers& offers, OwnWorker own,
                  const std::vector<std::string>& wanted) {
    std::vector<std::string> names;
    for (const std::string& name : wanted) {
        if (const auto* entry = findEntry(name);
            entry != nullptr && entry->worker == own && !offers.contains(name)) {
            names.push_back(name);
            registry.workerOf[name] = own;
        }
    }
    if (names.empty()) {
        return;
    }
    std::string reason = "the worker does not offer it";
    try {
        const Worker worker(registry.specFor(names));
        registry.workers[own].code = worker.loadedCode();
        for (const Candidate& candidate : worker.candidates()) {
            offers.emplace(candidate.name, candidate);
        }
    } catch (const WorkerFault& fault) {
        reason = fault.what();
        reason += own == PythonWorker ? "; name a working interpreter with --python" : "";
    }
    for (const std::string& name : names) {
        offers.try_emplace(name, Candidate{.name = name,
                                           .device = findEntry(name)->device,
                                           .role = findEntry(name)->role,
                                           .unavailable = reason});
    }
}

} // namespace

WorkerSpec CandidateRegistry::specFor(const std::vector<std::string>& names) const {
    WorkerSpec spec = workers.at(workerOf.at(names.at(0)));
    spec.hello.candidates = names;
    return spec;
}

std::vector<std::string> builtInCandidates() {
    std::vector<std::string> names(kCatalogue.size());
    std::ranges::transform(kCatalogue, names.begin(), &CatalogueEntry::name);
    return names;
}

std::vector<std::string> externalCandidates(const Programs& programs) {
    std::vector<std::string> names;
    for (const std::string& command : programs.workers) {
        const Worker worker(externalWorker({}, command));
        for (const Candidate& candidate : worker.candidates()) {
            names.push_back(candidate.name);
        }
    }
    return names;
}

CandidateRegistry registerCandidates(const Plan& plan, const Programs& programs, bool addExternal) {
    CandidateRegistry registry{
        .workers = {nativeWorker(plan), pythonWorker(plan, programs.python)}};
    Offers offers;
    std::vector<std::string> known = builtInCandidates();
    std::vector<std::string> wanted = plan.candidates;
    for (const std::string& command : programs.workers) {
        for (const auto& name :
             addExternalWorker(registry, offers, externalWorker(plan, command))) {
            known.push_back(name);
            if (addExternal && std::ranges::count(wanted, name) == 0) {
                wanted.push_back(name);
            }
        }
    }
    for (const std::string& name : wanted) {
        if (std::ranges::count(known, name) == 0) {
            throw Error(fmt::format("unknown candidate '{}'; choose from {}", name,
                                    fmt::join(known, ", ")));
        }
    }
    askOwnWorker(registry, offers, NativeWorker, wanted);
    askOwnWorker(registry, offers, PythonWorker, wanted);
    for (const std::string& name : wanted) {
        registry.candidates.push_back(offers.at(name));
    }
    return registry;
}

} // namespace solverscope
