#include "widgets/timeline/timeline_figure.hpp"

#include "solverscope/error.hpp"
#include "widgets/chart/plot_painter.hpp"
#include "widgets/timeline/timeline_painter.hpp"

#include <algorithm>

namespace solverscope {

namespace {

FigureBody timelineBody(const Timeline& timeline, int width) {
    const TimelineLayout layout = layOutTimeline(timeline, width / 3);
    const Strip axis{legendHeight(timeline, layout, width) + 2, axisHeight(layout)};
    const auto paint = [timeline, layout, axis, width](PlotPainter& plots) {
        QPainter& painter = plots.painter();
        painter.setRenderHint(QPainter::Antialiasing, false);
        const TimeScale scale{timeline.view, layout.gutter, width - layout.gutter};
        const TimelinePainter frame{painter, timeline, layout, scale, plots.theme()};
        frame.paintLegend({0, 0, width, axis.top});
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
    return {{width, axis.bottom() + layout.height}, paint};
}

} // namespace

Figure timelineFigure(const Timeline& timeline, const QString& title, const QString& smallPrint) {
    constexpr int kWidth = 1080;
    if (std::ranges::none_of(timeline.traces,
                             [](const auto& trace) { return trace.index->extent().has_value(); })) {
        throw Error("nothing to export: no event has a time, as in a summary. Try 'lifecycle'");
    }
    return {title, smallPrint, [timeline](std::optional<QSize> room) {
                return timelineBody(timeline, room ? room->width() : kWidth);
            }};
}

} // namespace solverscope
