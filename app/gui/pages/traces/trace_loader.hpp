#pragma once

#include "app/gui/jobs/latest_job.hpp"
#include "app/gui/traces/trace_stack.hpp"

namespace solverscope {

/// Reads and indexes traces in the background.
class TraceLoader : public LatestJob {
    Q_OBJECT

public:
    /// Loads at most `room` of them. Those that are `open` already are not read again.
    void load(const std::vector<TraceSource>& sources, const TraceStack& open, std::size_t room);

signals:
    void loaded(const std::vector<solverscope::StackedTrace>& traces, const QStringList& errors);
};

} // namespace solverscope
