#include "app/gui/views/row_marks.hpp"

#include "profiler/report/tables/result_tables.hpp"
#include "widgets/style/text.hpp"

namespace solverscope {
namespace {

QStringList rowFacts(const MedianRow& row) {
    const QStringList samples{QString("Samples: %1, from %2 process%3")
                                  .arg(row.samples)
                                  .arg(row.processMediansMs.size())
                                  .arg(row.processMediansMs.size() == 1 ? "" : "es")};
    return samples + (row.solve ? solveFacts(*row.solve) : QStringList()) + toQt(row.problems);
}

} // namespace

QString settingHeading(Device device, const Configuration& configuration) {
    return QString(nameOf(device)).toUpper() + " · " + toQt(labelWithoutScope(configuration));
}

RowStep stepOf(const Plan& plan, Device device, Configuration configuration) {
    const std::optional<Mode> mode = configuration.mode;
    if (!mode || plan.scopes.size() > 1 || plan.modes.size() < 2) {
        return {settingHeading(device, configuration), nameOf(configuration.scope)};
    }
    configuration.mode.reset();
    return {QString(nameOf(device)).toUpper() + " · " + toQt(label(configuration)), nameOf(*mode)};
}

QString figureText(double value, Notation notation) {
    return toQt(displayText(value, notation));
}

QStringList solveFacts(const GatedSolve& solve) {
    const GateResult& gate = solve.gate;
    return {"Iterations/matvecs: " + toQt(workText(solve.work)),
            QString("Gate %1: true residual %2, threshold %3")
                .arg(gate.passed ? "passed" : "failed",
                     figureText(gate.residual, Notation::Scientific),
                     figureText(gate.threshold, Notation::Scientific))};
}

ChartMark failureMark(const MedianRow& row) {
    return {.candidate = toQt(row.key.candidate),
            .state = MarkState::Failed,
            .label =
                row.solve && !row.solve->gate.passed ? "✕ failed the gate" : "✕ lost its worker",
            .details = (QStringList(toQt(label(row.key))) + rowFacts(row)).join('\n'),
            .names = {rowName(row.key)}};
}

ChartMark medianMark(const MedianRow& row) {
    ChartMark mark = failureMark(row);
    if (row.gatePassed) {
        const Spread& time = *row.timeMs;
        mark.state = row.problems.empty() ? MarkState::Result : MarkState::Doubtful;
        mark.value = time.median;
        mark.range = {time.min, time.max};
        mark.label = figureText(time.median) + (row.problems.empty() ? "" : " ?");
        addDetails(mark,
                   {QString("Median: %1 ms; processes from %2 to %3 ms")
                        .arg(figureText(time.median), figureText(time.min), figureText(time.max))});
    }
    return mark;
}

void addDetails(ChartMark& mark, const QStringList& lines) {
    const QStringList before = mark.details.split('\n');
    mark.details = (before.first(1) + lines + before.sliced(1)).join('\n');
}

} // namespace solverscope
