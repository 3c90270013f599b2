#pragma once

// The traces that are open, and how they are aligned.

#include "app/gui/traces/loaded_trace.hpp"
#include "profiler/analysis/traces/diff/trace_diff.hpp"

namespace solverscope {

struct StackedTrace {
    std::shared_ptr<const LoadedTrace> loaded;
    std::optional<std::int64_t> originNs; ///< Its own time to start at, instead of the repetition.
    std::shared_ptr<const Recolouring> recolouring; ///< If kernels are coloured by their names.
};

/// An occurrence of an NVTX range, from 1. Without a range, traces start at their first events.
struct Repetition {
    std::optional<std::string> range;
    int number = 1;

    bool operator==(const Repetition&) const = default;
};

struct TraceStack {
    std::vector<StackedTrace> traces;
    Repetition repetition;
    std::optional<TimeSlice> window; ///< On the shared scale. It is counted instead of the range.
};

/// Each range that some trace has, and the most occurrences that one has of it.
std::map<std::string, int> repetitionCounts(const TraceStack& stack);

bool isInEveryTrace(const TraceStack& stack, const Repetition& repetition);

/// The range that a capture was made to measure, or else PyTorch's steps, if every trace has it.
Repetition defaultRepetition(const TraceStack& stack);

/// "A", "B" and so on, as in the diff.
QString traceLetter(std::size_t position);

std::vector<TimelineTrace> timelineTraces(const TraceStack& stack);

/// The longest of the aligned repetitions, with the work that it launched. Empty without any.
std::optional<TimeSlice> repetitionSlice(const TraceStack& stack);

/// The trace's own time that lies at 0 on the shared scale.
std::int64_t originOf(const StackedTrace& trace, const Repetition& repetition);

/// The part of the trace that is counted.
TraceSelection selectionOf(const TraceStack& stack, const StackedTrace& trace);

} // namespace solverscope
