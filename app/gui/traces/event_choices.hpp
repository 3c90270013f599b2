#pragma once

// Which events stand behind a finding, a row of a table or a box of a picture.

#include "app/gui/traces/counted_stack.hpp"

namespace solverscope {

struct EventChoice {
    QString title;
    std::optional<std::size_t> trace; ///< Empty for all of them.
    /// It may take long, and runs on another thread.
    std::function<std::vector<EventIndex>(const LoadedTrace&, const TraceStats&)> events;
    /// A stretch of the trace's own time to go to. The events then do not fade the others.
    std::optional<TimeSlice> slice;
    bool needsOneClock = false; ///< The ranks are to be aligned by their collectives first.
};

/// Shows a choice in the timeline.
using Choose = std::function<void(const EventChoice&)>;

EventChoice findingChoice(std::size_t trace, const TraceStats& stats, std::size_t finding);

/// `code` is that of a row of the time account.
EventChoice accountChoice(std::size_t trace, const QString& title, const std::string& code);

EventChoice gapChoice(std::size_t trace, const DeviceGap& gap);
EventChoice stepChoice(std::size_t trace, const TraceStep& step);

/// The kernels of that name whose duration lies within `durationsNs`.
EventChoice kernelChoice(std::optional<std::size_t> trace, const QString& title,
                         const std::string& name, TimeSlice durationsNs = {0, kTimeLimitNs});

/// See workOfFrames().
EventChoice frameChoice(std::vector<std::string> frames, bool fromWork);

/// For a row of one trace's table, or without a trace for one of the diff. Empty if the row stands
/// for no events.
std::optional<EventChoice> rowChoice(const CountedStack& counted, std::optional<std::size_t> trace,
                                     const std::string& table, const TableRow& row);

} // namespace solverscope
