#pragma once

#include "profiler/model/ab_design.hpp"
#include "profiler/model/candidate.hpp"
#include "profiler/model/lifecycle.hpp"
#include "profiler/model/time_part.hpp"
#include "solverscope/hierarchy.hpp"
#include "solverscope/result.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace solverscope {

/// What a candidate says about one solve. What it does not report is empty.
struct Work {
    std::optional<Status> status;
    std::optional<std::int64_t> iterations;
    std::optional<std::int64_t> matvecs;
    std::optional<std::string> reason; ///< A library's own words for how the solve ended.

    [[nodiscard]] const char* statusText() const {
        return status ? nameOf(*status) : "not reported";
    }
    bool operator==(const Work&) const = default;
};

/// What the gate found, from the returned x alone.
struct GateResult {
    bool passed = false;
    double residual = 0; ///< NaN if it is not finite.
    double threshold = 0;
};

struct GatedSolve {
    Work work;
    GateResult gate;
};

/// What a check command said about the output of a command's runs.
enum class OutputCheck { Unchecked, Passed, Rejected };

/// The gates around a timing or a capture, and whatever cut it short.
struct Validation {
    std::optional<GatedSolve> before;
    std::optional<GatedSolve> after;
    std::optional<std::string> error; ///< The worker crashed, hung, refused or replied wrongly.
    std::optional<OutputCheck> outputCheck; ///< Set for a command, which has no gated solves.

    /// Whether it ran to its end, whatever the gate then said.
    [[nodiscard]] bool finished() const { return !error && (outputCheck || (before && after)); }
    [[nodiscard]] bool gateFailed() const {
        return (before && !before->gate.passed) || (after && !after->gate.passed) ||
               outputCheck == OutputCheck::Rejected;
    }
    [[nodiscard]] bool accepted() const { return finished() && !gateFailed(); }
};

/// One candidate on one case, in one process.
struct Measurement {
    std::string candidate;
    Validation validation;
    std::vector<std::int64_t> nanoseconds; ///< One per round, for all its repetitions together.
    History history; ///< From the first gated call, in the first pass of a plan that asks for it.
    std::vector<std::int64_t> setupNanoseconds; ///< One per set-up, where that is timed.
    /// What the solver's own tolerances were multiplied by, so that it just passed the gate.
    double toleranceFactor = 1;
    std::optional<std::int64_t> peakBytes;
    std::optional<std::string> preconditioner; ///< What ran, if the worker said so.
    std::vector<std::int64_t> cpuNanoseconds;  ///< Of a command: one per run, user and system.
    std::optional<Hierarchy> hierarchy;        ///< Of its multigrid, if the worker gave it.
};

struct CaseRun {
    std::string caseName;
    std::string inputHash;
    SolveOptions options;
    int repetitions = 1;
    std::vector<Measurement> measurements;
    std::vector<std::vector<int>> order; ///< Per round, indexes of `measurements` as they ran.
};

/// An attempt at a block that was measured again because other load disturbed it.
struct DisturbedAttempt {
    std::string started; ///< UTC, ISO 8601.
    std::vector<std::string> contention;
    std::vector<CaseRun> cases;
};

/// One configuration, measured in fresh worker processes.
struct Block {
    int index = 0; ///< Its place in the campaign's schedule.
    Configuration configuration;
    std::string started; ///< UTC, ISO 8601.
    std::vector<CaseRun> cases;
    std::vector<WorkerIdentity> workers;
    std::vector<std::string> notes;
    std::optional<Side> side;                ///< In an A/B.
    std::vector<std::string> contention;     ///< What else the CPUs or the GPU were doing.
    std::vector<DisturbedAttempt> disturbed; ///< The other attempts. They enter no estimate.
    std::optional<double> seconds;           ///< How long it took in all, in a paired A/B.
};

/// One traced row. The counts are totals over the repetitions.
struct Capture {
    std::string caseName;
    std::string inputHash;
    std::string candidate;
    Configuration configuration;
    Validation validation;
    std::int64_t repetitions = 0;
    LifecycleCounts totals;
    TraceHealth health;
    std::optional<std::string> traceFile; ///< Relative to the evidence folder.
    Identity identity;
    std::optional<Side> side;    ///< In an A/B.
    std::vector<TimePart> parts; ///< In an A/B: where the time of all the repetitions went.
};

template <>
struct EnumNames<OutputCheck> {
    static constexpr auto kKind = "output check";
    static constexpr std::array kNames{"unchecked", "passed", "rejected"};
};

} // namespace solverscope
