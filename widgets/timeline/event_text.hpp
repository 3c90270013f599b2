#pragma once

// The words of a timeline. All of them are plain text.

#include "widgets/timeline/timeline.hpp"

#include <QStringList>

namespace solverscope {

/// One for each row. They name the thread or the process only if there are several.
QStringList rowLabels(const TraceIndex& index);

QString rowDetails(const TraceIndex& index, std::size_t row);

/// With the peak, which is the top of the curve's scale.
QString curveLabel(const CurveTrack& curve);
QString levelText(CurveUnit unit, std::int64_t level);

/// What the activity's colour stands for in this trace.
QString activityName(const TimelineTrace& trace, Activity activity);

/// Without its type, namespaces and parameters.
QString bareKernelName(QString name);

/// What an event's box says.
QString eventLabel(const Trace& trace, EventIndex event);

/// Three lines: the full name, when and where, and what it launched or what launched it.
QStringList eventDetails(const TimelineTrace& trace, EventIndex event);

/// How busy a lane is in a stretch of the shared scale. Empty if at most one event starts there.
QString crowdDetails(const TimelineTrace& trace, std::size_t lane, TimeSlice slice);

QString bytesText(std::int64_t bytes);

} // namespace solverscope
