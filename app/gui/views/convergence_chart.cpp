#include "app/gui/views/chart_builder.hpp"
#include "app/gui/views/charts.hpp"
#include "app/gui/views/row_marks.hpp"
#include "profiler/report/tables/captions.hpp"
#include "widgets/style/text.hpp"

#include <algorithm>
#include <cmath>

namespace solverscope {
namespace {

ChartPoint residualPoint(const ResidualPoint& point) {
    const double x = point.iteration;
    switch (point.kind) {
    case ResidualKind::True:
        return {x, point.norm, PointKind::Ring, "True residual"};
    case ResidualKind::Restart:
        return {x, point.norm, PointKind::Restart, "True residual, then a restart"};
    case ResidualKind::Recursive:
        break;
    }
    return {x, point.norm, PointKind::Line, "Recursive residual"};
}

ChartMark residualsMark(const MedianRow& row) {
    ChartMark mark = failureMark(row);
    for (const ResidualPoint& point : row.history) {
        if (point.iteration == 0 && std::isfinite(point.norm)) {
            mark.points.push_back({0, point.norm, PointKind::Line, "First residual"});
        }
        if (std::isfinite(point.norm)) {
            mark.points.push_back(residualPoint(point));
        }
    }
    if (row.solve && row.solve->work.iterations && std::isfinite(row.solve->gate.residual)) {
        mark.points.push_back(
            {static_cast<double>(*row.solve->work.iterations), row.solve->gate.residual,
             row.solve->gate.passed ? PointKind::Marker : PointKind::Cross, "The gate's residual"});
    }
    if (row.gatePassed) {
        mark.state = mark.plotted() ? MarkState::Result : MarkState::Missing;
        mark.label = "passed; iterations not reported";
    }
    return mark;
}

/// Scopes differ in what they keep, and seldom in their arithmetic.
bool sameCourse(const MedianRow& a, const MedianRow& b) {
    RowKey key = b.key;
    key.configuration.scope = a.key.configuration.scope;
    return key == a.key && a.gatePassed && b.gatePassed && a.history == b.history &&
           a.solve->work == b.solve->work && a.solve->gate.residual == b.solve->gate.residual;
}

void addKeys(ChartBuilder& builder, const ChartMark& mark) {
    for (const ChartPoint& point : mark.points) {
        if (point.kind == PointKind::Line) {
            builder.addKey("Line: recursive residual. Ring: true residual.");
        } else if (point.kind == PointKind::Restart) {
            builder.addKey("Ring on a stem: restart.");
        } else if (point.kind == PointKind::Cross) {
            builder.addKey("✕ Failed the gate.");
        }
        if (point.y == 0) {
            builder.addKey("An exact 0 lies on the axis.");
        }
    }
}

} // namespace

Chart convergenceChart(const Evidence& evidence, const ReportOptions& /*options*/) {
    const std::vector<MedianRow> rows = solverRows(evidence);
    const bool histories =
        std::ranges::any_of(rows, [](const MedianRow& row) { return !row.history.empty(); });
    ChartBuilder builder(
        {.title = "Convergence",
         .axisLabel = "iteration",
         .scale = AxisScale::Count,
         .keys = {"Marker: the gate's residual. Dashed: its threshold."},
         .caption = "The solver's own norms from one call outside timing, and the largest true "
                    "residual that the gate computed. Scopes that agree exactly share a curve. "
                    "Computed on " +
                    toQt(hardwareOf(evidence)) + ".",
         .notes =
             {"Candidates that take the same steps share a curve, and take turns in its dashes."},
         .whenEmpty = whyNoSolverRows(evidence),
         .vertical = VerticalAxis{"residual norm", AxisScale::Log, Notation::Scientific}});
    if (!histories) {
        builder.addKey("The way there was not recorded: run with --history.");
    }
    for (auto row = rows.begin(); row != rows.end();) {
        ChartMark mark = residualsMark(*row);
        const auto first = row;
        QStringList scopes;
        for (++row; row != rows.end() && sameCourse(*first, *row); ++row) {
            mark.names.push_back(rowName(row->key));
            scopes << nameOf(row->key.configuration.scope);
        }
        if (!scopes.isEmpty()) {
            addDetails(mark, {"The same in " + scopes.join(" and ")});
        }
        addKeys(builder, mark);
        const QString caseName = toQt(first->key.caseName);
        const double threshold = first->solve ? first->solve->gate.threshold : 0;
        builder.add(
            {settingHeading(evidence.campaign, first->device, first->key), caseName, caseName},
            std::move(mark),
            std::vector(threshold > 0 ? 1 : 0, ChartGuide{Qt::Horizontal, threshold}));
    }
    return builder.finish();
}

} // namespace solverscope
