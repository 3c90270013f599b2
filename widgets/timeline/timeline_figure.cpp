#include "widgets/timeline/timeline_figure.hpp"

#include "solverscope/error.hpp"
#include "widgets/chart/plot_painter.hpp"
#include "widgets/timeline/timeline_painter.hpp"

#include <algorithm>

namespace solverscope {

Figure timelineFigure(const Timeline& timeline, const QString& title, const QString& smallPrint) {
    constexpr int kWidth = 1080;
    if (std::ranges::none_of(timeline.traces,
                             [](const auto& trace) { return trace.index->extent().has_value(); })) {
        throw Error("nothing to export: no event has a time, as in a summary. Try 'lifecycle'");
    }
    const TimelineLayout layout = layOutTimeline(timeline);
    const Strip axis{layout.line + 2, axisHeight(layout)};
    const auto paintBody = [timeline, layout, axis](PlotPainter& plots) {
        QPainter& painter = plots.painter();
        painter.setRenderHint(QPainter::Antialiasing, false);
        const TimeScale scale{timeline.view, layout.gutter, kWidth - layout.gutter};
        const TimelinePainter frame{painter, timeline, layout, scale, plots.theme()};
        frame.paintLegend({scale.left, 0, scale.width, layout.line});
        frame.paintAxis(axis);
        frame.paintRange(axis, true);
        painter.translate(0, axis.bottom());
        LabelCache labels;
        frame.paintTraces({0, layout.height}, labels);
        frame.paintRange({0, layout.height}, false);
        if (timeline.selected) {
            frame.paintMarked(*timeline.selected, true);
        }
    };
    return {title, smallPrint, {kWidth, axis.bottom() + layout.height}, paintBody};
}

} // namespace solverscope
