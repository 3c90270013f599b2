#pragma once

#include "widgets/style/theme.hpp"
#include "widgets/timeline/canvas.hpp"
#include "widgets/timeline/time_scale.hpp"
#include "widgets/timeline/timeline_layout.hpp"

#include <QStaticText>

#include <map>
#include <tuple>

namespace solverscope {

/// Names cut to a width and laid out, which would cost more than all the rest of a frame. They
/// hold for as long as the traces and the font do.
using LabelCache = std::map<std::tuple<const Trace*, StringId, int>, QStaticText>;

enum class Emphasis { Normal, Faded, Found };

/// Paints the lanes of one trace column by column, and so never visits an event that is too narrow
/// to see. The busier a column, the stronger its colour; activities share its height by their time.
class LanePainter {
public:
    LanePainter(QPainter& painter, const TimelineTrace& trace, const TimeScale& scale,
                Strip exposed, const Theme& theme, LabelCache& labels);

    void paintLane(const LaneIndex& lane, Strip strip, Emphasis emphasis);

    /// Solid up to the least level in a column, and pale up to the greatest.
    void paintCurve(const CurveTrack& curve, Strip strip);

private:
    using Loads = std::vector<std::vector<ColumnLoad>>; ///< By part, and then by column.

    void shade(const LaneIndex& lane, const Loads& loads, Strip strip, Emphasis emphasis);
    void markWideEvents(const IntervalIndex& part, std::span<const ColumnLoad> loads, Strip strip,
                        Emphasis emphasis);
    void drawName(EventIndex event, double left, double right, Strip strip);

    QPainter& m_painter;
    const TimelineTrace& m_trace;
    TimeScale m_scale; ///< On the trace's own clock.
    const Theme& m_theme;
    LabelCache& m_labels;
    Canvas m_canvas;
    std::vector<std::int64_t> m_edges;
    QFontMetricsF m_metrics;
};

} // namespace solverscope
