#pragma once

#include "app/gui/traces/trace_source.hpp"
#include "profiler/analysis/traces/linked_trace.hpp"
#include "widgets/timeline/timeline.hpp"

#include <QDateTime>

#include <functional>
#include <stop_token>

namespace solverscope {

/// A trace with its indexes, which point into it. It never changes, so threads share it.
struct LoadedTrace {
    LoadedTrace(TraceSource from, Trace content, const std::stop_token& stop);
    LoadedTrace(const LoadedTrace&) = delete;
    LoadedTrace& operator=(const LoadedTrace&) = delete;

    TraceSource source; ///< Its label is never empty.
    Trace trace;
    LinkedTrace linked;
    TraceIndex index;
    std::vector<CurveTrack> curves;
    QString sha256; ///< Of the file.
    QDateTime modified;

    /// Whether loading that source would give this again.
    [[nodiscard]] bool isStill(const TraceSource& wanted) const;
};

/// Reports fractions from 0 to 1. Throws an Error that names the file, and also after a stop
/// request.
std::shared_ptr<const LoadedTrace> loadTrace(TraceSource source, const std::stop_token& stop = {},
                                             const std::function<void(double)>& progress = {});

/// What was traced; empty if the label says so already.
QString subjectBesideLabel(const LoadedTrace& loaded);

/// The counters and the memory in use, indexed.
std::vector<CurveTrack> curveTracks(const LinkedTrace& linked);

} // namespace solverscope
