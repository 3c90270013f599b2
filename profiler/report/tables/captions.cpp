#include "profiler/report/tables/captions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace solverscope {

std::string hardwareOf(const Evidence& evidence) {
    std::set<std::string> gpus;
    for (const Block& block : evidence.blocks) {
        for (const WorkerIdentity& worker : block.workers) {
            if (const auto gpu = worker.identity.find("gpu"); gpu != worker.identity.end()) {
                gpus.insert(gpu->second);
            }
        }
    }
    const Identity& environment = evidence.campaign.environment;
    const int threads = evidence.campaign.plan.threads;
    return fmt::format("{}{}{}, {} thread{}", fmt::join(gpus, ", "), gpus.empty() ? "" : "; ",
                       environment.contains("cpu") ? environment.at("cpu") : "unknown CPU", threads,
                       threads == 1 ? "" : "s");
}

std::string mediansCaption(const Evidence& evidence) {
    return fmt::format("Median of process medians, with their min–max range, which is not a "
                       "confidence interval. Untraced wall time on {}.",
                       hardwareOf(evidence));
}

std::string ratiosCaption(const Evidence& evidence) {
    return fmt::format("Ratios of medians of process medians from the same blocks; 1 or more is a "
                       "loss. Descriptive, not a verdict. Measured on {}.",
                       hardwareOf(evidence));
}

std::string throughputCaption(const Evidence& evidence) {
    return fmt::format("From medians of process medians. Traffic model: the matrix (8n² bytes, or "
                       "12·nnz + 4n) and 16n a matvec; 64n an iteration, or 80n with Jacobi. Data "
                       "kept in caches, in registers or in a compact layout can put a row above "
                       "the copy bandwidth. Measured on {}.",
                       hardwareOf(evidence));
}

std::string lifecycleCaption(const Evidence& evidence) {
    return fmt::format(
        "Calls per solve, from separate traced processes; set-up, warm-ups, the gate "
        "and the harness's fences are not counted. Captured on {}.",
        hardwareOf(evidence));
}

std::vector<std::string> candidateNotes(const Evidence& evidence) {
    std::set<std::pair<std::string, Scope>> ran;
    for (const Block& block : evidence.blocks) {
        for (const CaseRun& run : block.cases) {
            for (const Measurement& measurement : run.measurements) {
                ran.emplace(measurement.candidate, block.configuration.scope);
            }
        }
    }
    // Candidates that share a caveat share its line.
    std::vector<std::pair<std::string, std::vector<std::string>>> byText;
    for (const Candidate& candidate : evidence.campaign.candidates) {
        for (const Caveat& caveat : candidate.caveats) {
            if (std::ranges::none_of(ran, [&](const auto& entry) {
                    return entry.first == candidate.name &&
                           caveat.scope.value_or(entry.second) == entry.second;
                })) {
                continue;
            }
            auto line = std::ranges::find(byText, caveat.text,
                                          [](const auto& entry) { return entry.first; });
            if (line == byText.end()) {
                line = byText.insert(line, {caveat.text, {}});
            }
            line->second.push_back(candidate.name);
        }
    }
    std::vector<std::string> notes;
    notes.reserve(byText.size());
    for (const auto& [text, names] : byText) {
        notes.push_back(fmt::format("{}: {}", fmt::join(names, ", "), text));
    }
    return notes;
}

} // namespace solverscope
