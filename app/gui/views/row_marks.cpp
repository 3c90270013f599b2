#include "app/gui/views/row_marks.hpp"

#include "profiler/report/tables/result_tables.hpp"
#include "widgets/style/text.hpp"

#include <algorithm>

namespace solverscope {
namespace {

QStringList rowFacts(const MedianRow& row) {
    const QStringList samples{QString("Samples: %1, from %2 process%3")
                                  .arg(row.samples)
                                  .arg(row.processMediansMs.size())
                                  .arg(row.processMediansMs.size() == 1 ? "" : "es")};
    return samples + (row.solve ? solveFacts(*row.solve) : QStringList()) + toQt(row.problems);
}

bool mixesPreconditioners(const Campaign& campaign, Device device) {
    return std::ranges::any_of(campaign.candidates, [device](const Candidate& candidate) {
        return candidate.device == device && !candidate.unavailable && candidate.ownPreconditioner;
    });
}

Configuration headingConfiguration(const Campaign& campaign, Device device, const RowKey& key) {
    Configuration shared = key.configuration;
    const Candidate* candidate = campaign.findCandidate(key.candidate);
    if ((candidate != nullptr && candidate->ownPreconditioner) ||
        (campaign.plan.preconditioners.size() == 1 && mixesPreconditioners(campaign, device))) {
        shared.preconditioner = "own preconditioners";
    }
    return shared;
}

QString deviceHeading(Device device, const std::string& settings) {
    return QString(nameOf(device)).toUpper() + " · " + toQt(settings);
}

} // namespace

QString settingHeading(const Campaign& campaign, Device device, const RowKey& key) {
    return deviceHeading(device, labelWithoutScope(headingConfiguration(campaign, device, key)));
}

QStringList preconditionerNotes(const Campaign& campaign) {
    const std::vector<std::string>& planned = campaign.plan.preconditioners;
    QStringList pairs;
    for (const Candidate& candidate : campaign.candidates) {
        if (!candidate.unavailable && mixesPreconditioners(campaign, candidate.device) &&
            (candidate.ownPreconditioner || planned.size() == 1)) {
            pairs << toQt(
                candidate.name + " has " +
                (candidate.ownPreconditioner ? *candidate.ownPreconditioner : planned.front()));
        }
    }
    return pairs.isEmpty() ? pairs : QStringList("Preconditioners: " + pairs.join(", ") + ".");
}

RowStep stepOf(const Campaign& campaign, Device device, const RowKey& key) {
    if (!key.configured) {
        return {"Commands", campaign.commands->range ? "timed range" : "whole run"};
    }
    const std::optional<Mode> mode = key.configuration.mode;
    if (!mode || campaign.plan.scopes.size() > 1 || campaign.plan.modes.size() < 2) {
        return {settingHeading(campaign, device, key), nameOf(key.configuration.scope)};
    }
    Configuration shared = headingConfiguration(campaign, device, key);
    shared.mode.reset();
    return {deviceHeading(device, label(shared)), nameOf(*mode)};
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
            .label = row.outputCheck                        ? "✕ failed"
                     : row.solve && !row.solve->gate.passed ? "✕ failed the gate"
                                                            : "✕ lost its worker",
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

std::vector<ChartMark> setupMarks(const MedianRow& row) {
    std::vector<ChartMark> marks;
    const std::optional<double> setup = row.costBeforeSolving();
    if (!row.gatePassed || !setup || row.key.configuration.scope != Scope::Prepared) {
        return marks;
    }
    const auto add = [&](const QString& phase, double value) -> ChartMark& {
        ChartMark& mark = marks.emplace_back(medianMark(row));
        mark.row = phase;
        mark.value = value;
        mark.range.reset();
        mark.label = figureText(value) + (row.problems.empty() ? "" : " ?");
        addDetails(mark, {capitalised(phase) + ": " + figureText(value) + " ms"});
        return mark;
    };
    if (row.setupMs) {
        add("set-up", *setup).range = {row.setupMs->min, row.setupMs->max};
    }
    add("set-up + solve", *setup + row.timeMs->median);
    return marks;
}

bool timesSetup(const std::vector<MedianRow>& rows) {
    return std::ranges::any_of(rows, [](const MedianRow& row) { return row.setupMs.has_value(); });
}

QString phaseStep(const QString& step, const QString& phase) {
    return step == nameOf(Scope::Prepared) ? phase : step + ": " + phase;
}

void addDetails(ChartMark& mark, const QStringList& lines) {
    const QStringList before = mark.details.split('\n');
    mark.details = (before.first(1) + lines + before.sliced(1)).join('\n');
}

} // namespace solverscope
