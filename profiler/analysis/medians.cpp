#include "profiler/analysis/medians.hpp"

#include <algorithm>
#include <ranges>

namespace solverscope {
namespace {

void addProcess(MedianRow& row, int block, const CaseRun& run, const Measurement& measurement) {
    const Validation& validation = measurement.validation;
    if (row.history.empty()) {
        row.history = measurement.history;
    }
    for (const auto& solve : {validation.before, validation.after}) {
        if (solve) {
            keepWorstSolve(row.solve, *solve);
        }
    }
    if (const auto problem = rejection(validation);
        problem && std::ranges::count(row.problems, *problem) == 0) {
        row.problems.push_back(*problem);
    }
    if (!row.hierarchy) {
        row.hierarchy = measurement.hierarchy;
    }
    row.peakBytes = std::max(row.peakBytes, measurement.peakBytes);
    if (measurement.toleranceFactor != 1) {
        row.toleranceFactor = measurement.toleranceFactor;
    }
    row.outputCheck = std::max(row.outputCheck, validation.outputCheck);
    if (!validation.finished() || measurement.nanoseconds.empty()) {
        return;
    }
    std::ranges::copy(inMilliseconds(measurement.cpuNanoseconds), std::back_inserter(row.cpuMs));
    row.samples += std::ssize(measurement.nanoseconds);
    row.processMediansMs[block] = median(samplesMs(run, measurement));
    if (!measurement.setupNanoseconds.empty()) {
        row.processSetupsMs.push_back(median(inMilliseconds(measurement.setupNanoseconds)));
    }
}

void conclude(MedianRow& row) {
    if (const auto medians = std::views::values(row.processMediansMs); !medians.empty()) {
        row.timeMs = spread({medians.begin(), medians.end()});
        row.gatePassed = row.solve ? row.solve->gate.passed : row.problems.empty();
    }
    if (!row.processSetupsMs.empty()) {
        row.setupMs = spread(row.processSetupsMs);
    }
}

} // namespace

std::optional<double> MedianRow::costBeforeSolving() const {
    if (setupMs) {
        return setupMs->median;
    }
    return setupKind == SetupKind::None ? std::optional(0.0) : std::nullopt;
}

std::vector<double> inMilliseconds(const std::vector<std::int64_t>& nanoseconds) {
    std::vector<double> milliseconds(nanoseconds.size());
    std::ranges::transform(nanoseconds, milliseconds.begin(),
                           [](std::int64_t ns) { return static_cast<double>(ns) / 1e6; });
    return milliseconds;
}

std::vector<double> samplesMs(const CaseRun& run, const Measurement& measurement) {
    std::vector<double> milliseconds;
    milliseconds.reserve(measurement.nanoseconds.size());
    for (const std::int64_t nanoseconds : measurement.nanoseconds) {
        milliseconds.push_back(static_cast<double>(nanoseconds) / run.repetitions / 1e6);
    }
    return milliseconds;
}

void keepWorstSolve(std::optional<GatedSolve>& shown, const GatedSolve& solve) {
    if (!shown || (shown->gate.passed &&
                   (!solve.gate.passed || solve.gate.residual > shown->gate.residual))) {
        shown = solve;
    }
}

std::vector<MedianRow> medianRows(const Evidence& evidence) {
    std::map<RowKey, MedianRow> byKey;
    for (const auto& [key, block, run, measurement] : measurementsOf(evidence)) {
        const Candidate& candidate = *evidence.campaign.findCandidate(key.candidate);
        const auto row = byKey
                             .try_emplace(key, MedianRow{.key = key,
                                                         .device = candidate.device,
                                                         .role = candidate.role,
                                                         .setupKind = candidate.setup,
                                                         .references = candidate.references})
                             .first;
        addProcess(row->second, block.index, run, measurement);
    }
    std::vector<MedianRow> rows;
    for (auto& [key, row] : byKey) {
        conclude(row);
        rows.push_back(std::move(row));
    }
    std::ranges::sort(rows, ReadingOrder{&evidence.campaign}, &MedianRow::key);
    return rows;
}

std::vector<MedianRow> solverRows(const Evidence& evidence) {
    return evidence.campaign.commands ? std::vector<MedianRow>{} : medianRows(evidence);
}

} // namespace solverscope
