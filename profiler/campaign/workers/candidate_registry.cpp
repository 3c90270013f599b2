#include "profiler/campaign/workers/candidate_registry.hpp"

#include "profiler/campaign/workers/worker_specs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

namespace solverscope {
namespace {

struct Offer {
    Candidate candidate;
    std::size_t worker = 0;
};

using Offers = std::map<std::string, Offer>;

/// Returns the names in the order offered.
std::vector<std::string> addExternalWorker(CandidateRegistry& registry, Offers& offers,
                                           WorkerSpec spec) {
    const Worker worker(spec);
    spec.code = worker.loadedCode();
    if (worker.candidates().empty()) {
        throw Error(fmt::format("the worker '{}' offers no candidates", spec.name));
    }
    std::vector<std::string> names;
    for (const Candidate& candidate : worker.candidates()) {
        if (candidate.name.empty() ||
            !offers.emplace(candidate.name, Offer{candidate, registry.workers.size()}).second) {
            throw Error(fmt::format("the worker '{}' offers the name '{}', which is empty or "
                                    "already taken",
                                    spec.name, candidate.name));
        }
        names.push_back(candidate.name);
    }
    registry.workers.push_back(std::move(spec));
    return names;
}

void addIfNew(std::vector<std::string>& names, const std::string& name) {
    if (std::ranges::count(names, name) == 0) {
        names.push_back(name);
    }
}

void askOwnWorker(CandidateRegistry& registry, Offers& offers, OwnWorker own,
                  const std::vector<std::string>& needed) {
    std::vector<std::string> names;
    std::ranges::copy_if(needed, std::back_inserter(names), [&](const std::string& name) {
        return !offers.contains(name) && findBuiltIn(name)->worker == own;
    });
    if (names.empty()) {
        return;
    }
    WorkerSpec spec = registry.workers[own];
    spec.hello.candidates = names;
    std::string reason = "this build does not have it";
    try {
        if (own <= PythonWorker || std::filesystem::exists(spec.launch.command.back())) {
            const Worker worker(spec);
            registry.workers[own].code = worker.loadedCode();
            for (const Candidate& candidate : worker.candidates()) {
                offers.emplace(candidate.name, Offer{candidate, own});
            }
        }
    } catch (const WorkerFault& fault) {
        reason = fault.what();
    }
    if (const std::string remedy = spec.throughMpi ? "check that MPI works, or name another "
                                                     "launcher with --mpi-launcher"
                                                   : remedyFor(own);
        !remedy.empty()) {
        reason += "; " + remedy;
    }
    for (const std::string& name : names) {
        offers.try_emplace(name, Offer{{.name = name,
                                        .device = findBuiltIn(name)->device,
                                        .role = findBuiltIn(name)->role,
                                        .unavailable = reason},
                                       own});
    }
}

/// Puts the candidate into the first process of its worker that can take it.
void enrol(CandidateRegistry& registry, const Candidate& candidate, std::size_t worker) {
    const auto offered = [](const Candidate& c) { return c.variantOf.value_or(c.name); };
    std::map<std::size_t, bool> fits;
    for (const Candidate& other : registry.candidates) {
        bool& fit = fits.try_emplace(registry.processOf.at(other.name), true).first->second;
        fit = fit && registry.workerOf.at(other.name) == worker && !other.ownProcess &&
              !candidate.ownProcess && offered(other) != offered(candidate);
    }
    const auto shared = std::ranges::find_if(fits, [](const auto& entry) { return entry.second; });
    if (!registry.workerOf.emplace(candidate.name, worker).second) {
        throw Error(
            fmt::format("each variant needs a name of its own, and '{}' is taken", candidate.name));
    }
    registry.processOf[candidate.name] = shared == fits.end() ? fits.size() : shared->first;
    registry.candidates.push_back(candidate);
}

} // namespace

WorkerSpec CandidateRegistry::specFor(const std::vector<std::string>& names) const {
    WorkerSpec spec = workers.at(workerOf.at(names.at(0)));
    spec.hello.candidates.emplace();
    for (const Candidate& candidate : candidates) {
        if (std::ranges::count(names, candidate.name) == 0) {
            continue;
        }
        spec.hello.candidates->push_back(candidate.variantOf.value_or(candidate.name));
        if (candidate.variantOf) {
            spec.variants[candidate.name] = {candidate.name, *candidate.variantOf,
                                             candidate.chosen};
        }
        // A preloaded process has imported the other candidates' frameworks too.
        spec.preloads = spec.preloads && !candidate.ownProcess;
    }
    return spec;
}

std::vector<std::string> externalCandidates(const Programs& programs) {
    std::vector<std::string> names;
    CandidateRegistry registry;
    Offers offers;
    const auto add = [&](const WorkerSpec& spec) {
        std::ranges::copy(addExternalWorker(registry, offers, spec), std::back_inserter(names));
    };
    for (const std::string& solver : programs.solvers) {
        add(solverWorker({}, programs.python, solver));
    }
    for (const std::string& command : programs.workers) {
        add(externalWorker({}, command));
    }
    return names;
}

CandidateRegistry registerCandidates(const Plan& plan, const Programs& programs, bool addExternal) {
    CandidateRegistry registry{.workers = ownWorkers(plan, programs)};
    Offers offers;
    std::vector<std::string> known = builtInCandidates();
    std::vector<std::string> wanted = plan.candidates;
    const auto addWorker = [&](const WorkerSpec& spec, bool joins) {
        for (const std::string& name : addExternalWorker(registry, offers, spec)) {
            // A candidate that the plan has variants of is measured as those.
            if (joins && findBuiltIn(name) == nullptr &&
                std::ranges::count(plan.variants, name, &Variant::candidate) == 0) {
                addIfNew(wanted, name);
            }
            addIfNew(known, name);
        }
    };
    for (const std::string& solver : programs.solvers) {
        addWorker(solverWorker(plan, programs.python, solver), true);
    }
    for (const std::string& command : programs.workers) {
        addWorker(externalWorker(plan, command), addExternal);
    }
    std::vector<std::string> needed = wanted;
    for (const Variant& variant : plan.variants) {
        addIfNew(needed, variant.candidate);
    }
    for (const std::string& name : needed) {
        if (std::ranges::count(known, name) == 0) {
            throw Error(fmt::format("unknown candidate '{}'; choose from {}", name,
                                    fmt::join(known, ", ")));
        }
    }
    for (std::size_t own = 0; own < OwnWorkerCount; ++own) {
        askOwnWorker(registry, offers, static_cast<OwnWorker>(own), needed);
    }
    for (const std::string& name : wanted) {
        enrol(registry, offers.at(name).candidate, offers.at(name).worker);
    }
    for (const Variant& variant : plan.variants) {
        const Offer& offer = offers.at(variant.candidate);
        enrol(registry, applyVariant(offer.candidate, variant), offer.worker);
    }
    return registry;
}

CandidateRegistry withVariants(const CandidateRegistry& registry,
                               const std::vector<Variant>& variants) {
    CandidateRegistry chosen{.workers = registry.workers};
    for (const Variant& variant : variants) {
        const auto base =
            std::ranges::find(registry.candidates, variant.candidate, &Candidate::name);
        enrol(chosen, applyVariant(*base, variant), registry.workerOf.at(variant.candidate));
    }
    return chosen;
}

} // namespace solverscope
