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
    if (validation.error || !validation.after || measurement.nanoseconds.empty()) {
        return;
    }
    row.samples += std::ssize(measurement.nanoseconds);
    row.processMediansMs[block] = median(samplesMs(run, measurement));
}

void conclude(MedianRow& row) {
    if (const auto medians = std::views::values(row.processMediansMs); !medians.empty()) {
        row.timeMs = spread({medians.begin(), medians.end()});
        row.gatePassed = row.solve->gate.passed;
    }
}

} // namespace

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
        const auto row =
            byKey.try_emplace(key, MedianRow{key, candidate.device, candidate.role}).first;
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

} // namespace solverscope
