#pragma once

#include "profiler/analysis/estimators.hpp"
#include "profiler/analysis/row_key.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace solverscope {

/// The descriptive estimate of one candidate on one case in one configuration.
struct MedianRow {
    RowKey key;
    Device device = Device::Cpu;
    Role role = Role::Native;
    /// By block index. A process that crashed or hung gives none.
    std::map<int, double> processMediansMs;
    /// The median of those, with their range. Empty if there is none.
    std::optional<Spread> timeMs;
    std::int64_t samples = 0;
    /// The gated solve that keepWorstSolve chose.
    std::optional<GatedSolve> solve;
    /// True if some process was accepted and no gate failed in any. Only then is there a ratio.
    bool gatePassed = false;
    /// Every distinct reason for which a process was not accepted.
    std::vector<std::string> problems;
    History history; ///< Empty unless one was recorded.
    SetupKind setupKind = SetupKind::Untimed;
    std::vector<double> processSetupsMs;
    std::optional<Spread> setupMs; ///< The median of those, with their range.
    std::optional<std::int64_t> peakBytes;
    std::optional<double> toleranceFactor;  ///< Empty if the solver got the plan's tolerances.
    std::vector<std::string> references;    ///< The candidate's.
    std::optional<OutputCheck> outputCheck; ///< Of a command: the worst of its runs.
    std::vector<double> cpuMs;              ///< Of a command: one for each run.
    std::optional<Hierarchy> hierarchy;     ///< Of the first process that gave one.

    /// What has to be spent before the first solve, in ms. Empty if that is not known.
    [[nodiscard]] std::optional<double> costBeforeSolving() const;
};

std::vector<double> inMilliseconds(const std::vector<std::int64_t>& nanoseconds);

/// The time of one solve in each round.
std::vector<double> samplesMs(const CaseRun& run, const Measurement& measurement);

/// Keeps the first failed solve, or else the one with the largest residual.
void keepWorstSolve(std::optional<GatedSolve>& shown, const GatedSolve& solve);

/// All rows, failed ones included, in ReadingOrder. Take an A/B's sides apart first.
std::vector<MedianRow> medianRows(const Evidence& evidence);

/// The same for what needs a linear system, and so none in an A/B of commands.
std::vector<MedianRow> solverRows(const Evidence& evidence);

} // namespace solverscope
