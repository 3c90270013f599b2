#include "profiler/report/tables/captions.hpp"

#include "profiler/report/tables/cells.hpp"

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
    return fmt::format(
        "{}{}{}, {}", fmt::join(gpus, ", "), gpus.empty() ? "" : "; ",
        environment.contains("cpu") ? environment.at("cpu") : "unknown CPU",
        counted(evidence.campaign.plan.threads, evidence.campaign.commands ? "CPU" : "thread"));
}

const char* unitOfWork(const Evidence& evidence) {
    return evidence.campaign.commands ? "run" : "solve";
}

const char* whyNoSolverRows(const Evidence& evidence) {
    return evidence.campaign.commands ? "This needs a linear system, and these are commands."
                                      : "No block has finished.";
}

std::string withHardware(const Evidence& evidence, std::string_view caption) {
    return fmt::format("{} Measured on {}.", caption, hardwareOf(evidence));
}

std::string mediansCaption(const Evidence& evidence) {
    return withHardware(evidence, "Each untraced wall time is the median of the process medians. "
                                  "Min–max is their range, not a confidence interval.");
}

std::string ratiosCaption(const Evidence& evidence) {
    return withHardware(
        evidence, "Each ratio divides the candidate's median by the reference's, over the same "
                  "blocks. A ratio of 1 or more is a loss, but not a verdict.");
}

std::string throughputCaption(const Evidence& evidence) {
    return withHardware(
        evidence,
        "Bandwidth is modelled bytes over the median time. A matvec moves the matrix (8n², or "
        "12·nnz + 4n) and 16n bytes; an iteration moves 64n, or 80n with Jacobi. A row can exceed "
        "the copy bandwidth if its data stays in caches or registers, or is stored compactly.");
}

std::string rooflineCaption(const Evidence& evidence) {
    return withHardware(
        evidence,
        "Operations and bytes are modelled, not counted. The roof is the measured copy "
        "bandwidth times the intensity, and a row passes it if its data stays on the chip.");
}

std::string lifecycleCaption(const Evidence& evidence) {
    if (evidence.campaign.commands) {
        return withHardware(evidence, "A separate traced run counts the calls of what was timed.");
    }
    return withHardware(evidence,
                        "Separate traced processes count the calls of each solve, without set-up, "
                        "warm-ups, the gate or SolverScope's own fences.");
}

std::vector<std::string> candidateNotes(const Evidence& evidence) {
    std::set<std::pair<std::string, Scope>> ran;
    for (const PlacedMeasurement& placed : measurementsOf(evidence)) {
        ran.emplace(placed.key.candidate, placed.key.configuration.scope);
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
    if (const auto& commands = evidence.campaign.commands; commands && commands->range) {
        notes.push_back(fmt::format("Only the NVTX range '{}' is timed.", *commands->range));
    }
    for (const Candidate& candidate : evidence.campaign.candidates) {
        if (candidate.variantOf &&
            (candidate.name != candidate.variantOf || !candidate.chosen.empty())) {
            notes.push_back(fmt::format("{} is {} with {}.", candidate.name, *candidate.variantOf,
                                        candidate.chosen.empty() ? "its default settings"
                                                                 : settingsText(candidate.chosen)));
        }
    }
    for (const auto& [text, names] : byText) {
        notes.push_back(fmt::format("{}: {}", fmt::join(names, ", "), text));
    }
    return notes;
}

} // namespace solverscope
