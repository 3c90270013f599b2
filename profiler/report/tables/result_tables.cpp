#include "profiler/report/tables/result_tables.hpp"

#include "profiler/analysis/lifecycle_rows.hpp"
#include "profiler/analysis/throughput.hpp"
#include "profiler/report/tables/captions.hpp"
#include "profiler/report/tables/cells.hpp"
#include "profiler/report/tables/headlines.hpp"

#include <fmt/format.h>

namespace solverscope {
namespace {

TableRow medianTableRow(const MedianRow& row) {
    const auto time = [&](double Spread::* part) { return spreadCell(row.timeMs, part); };
    const auto work = [&](auto part) { return row.solve ? toCell(row.solve->work.*part) : Cell(); };
    const auto gate = [&](auto part) { return row.solve ? toCell(row.solve->gate.*part) : Cell(); };
    return {
        afterKeyCells(
            row.key,
            {time(&Spread::median), time(&Spread::min), time(&Spread::max),
             spreadCell(row.setupMs, &Spread::median),
             row.setupMs && row.timeMs ? Cell(row.setupMs->median + row.timeMs->median) : Cell(),
             row.cpuMs.empty() ? Cell() : Cell(median(row.cpuMs)), megabytesCell(row.peakBytes),
             work(&Work::iterations), work(&Work::matvecs), gate(&GateResult::residual),
             gate(&GateResult::threshold), toCell(row.toleranceFactor),
             row.outputCheck == OutputCheck::Unchecked ? Cell() : Cell(row.gatePassed),
             work(&Work::status), work(&Work::reason), toCell(row.processMediansMs.size()),
             row.samples, sentences(row.problems)}),
        row.problems.empty() ? RowMark::None : RowMark::Failed};
}

} // namespace

std::string workText(const Work& work) {
    return displayText(toCell(work.iterations), Notation::Integer) + "/" +
           displayText(toCell(work.matvecs), Notation::Integer);
}

Cell workCell(const MedianRow& row) {
    return row.solve ? Cell(workText(row.solve->work)) : Cell();
}

Table mediansTable(const Evidence& evidence, const std::vector<MedianRow>& rows) {
    using namespace metric;
    Table table{.name = "medians",
                .title = "Medians",
                .caption = mediansCaption(evidence),
                .columns = afterKeyColumns({kMedian, kMin, kMax, kSetup, kSetupAndSolve, kCpuTime,
                                            kPeakMemory, kIterations, kMatvecs, kResidual,
                                            kThreshold, kToleranceFactor, kGate, kStatus,
                                            kEndReason, kProcesses, kSamples, kProblem}),
                .notes = candidateNotes(evidence),
                .whenEmpty = "No block has finished."};
    for (const MedianRow& row : rows) {
        table.rows.push_back(medianTableRow(row));
    }
    return table;
}

Table ratiosTable(const Evidence& evidence, const std::vector<RatioRow>& ratios) {
    using namespace metric;
    Table table{.name = "ratios",
                .title = "Ratios",
                .caption = ratiosCaption(evidence),
                .columns = afterKeyColumns({kReference, kNativeMedian, kReferenceMedian, kRatio,
                                            kRatioMin, kRatioMax, kLoss, kWork, kReferenceWork}),
                .notes = candidateNotes(evidence),
                .whenEmpty = "No ratios: a native candidate and a control, or a --reference, have "
                             "to pass the gate in the same block."};
    for (const RatioRow& row : ratios) {
        table.rows.push_back(
            {afterKeyCells(row.key, {row.reference, row.nativeMs, row.referenceMs, row.ratio,
                                     row.minRatio, row.maxRatio, row.loss(), workText(row.work),
                                     workText(row.referenceWork)}),
             row.loss() ? RowMark::Loss : RowMark::None});
    }
    std::ranges::move(restartSentences(ratios), std::back_inserter(table.notes));
    return table;
}

Table lossesTable(const Evidence& evidence, const std::vector<RatioRow>& ratios) {
    Table table = ratiosTable(evidence, ratios);
    table.name = "losses";
    table.title = "Losses";
    std::erase_if(table.rows, [](const TableRow& row) { return row.mark != RowMark::Loss; });
    if (!ratios.empty()) {
        table.whenEmpty = fmt::format("None of the {} ratios is 1 or more.", ratios.size());
    }
    return table;
}

Table throughputTable(const Evidence& evidence) {
    using namespace metric;
    Table table{.name = "throughput",
                .title = "Time per iteration and bandwidth",
                .caption = throughputCaption(evidence),
                .columns = afterKeyColumns({kMedian, kWork, kPerIteration, kBandwidth,
                                            kCopyBandwidth, kShareOfCopy, kGate}),
                .notes = candidateNotes(evidence),
                .whenEmpty = whyNoSolverRows(evidence)};
    for (const MedianRow& row : solverRows(evidence)) {
        const auto [perIteration, achieved, copy, flops] = throughputOf(evidence.campaign, row);
        table.rows.push_back(
            {afterKeyCells(row.key, {spreadCell(row.timeMs, &Spread::median), workCell(row),
                                     toCell(perIteration), quotientCell(achieved, 1e9, 1),
                                     quotientCell(copy, 1e9, 1), quotientCell(achieved, copy, 1),
                                     row.gatePassed}),
             row.gatePassed ? RowMark::None : RowMark::Failed});
    }
    return table;
}

Table rooflineTable(const Evidence& evidence) {
    using namespace metric;
    Table table{.name = "roofline",
                .title = "Modelled roofline",
                .caption = rooflineCaption(evidence),
                .columns = afterKeyColumns({kIntensity, kFlopRate, kRoof, kShareOfRoof}),
                .whenEmpty =
                    "No row passed the gate with a preconditioner that the model describes."};
    for (const MedianRow& row : solverRows(evidence)) {
        const auto [perIteration, bytes, copy, flops] = throughputOf(evidence.campaign, row);
        if (flops && bytes > 0) {
            table.rows.push_back({afterKeyCells(row.key, {*flops / *bytes, *flops / 1e9,
                                                          quotientCell(copy, 1e9, *flops / *bytes),
                                                          quotientCell(bytes, copy, 1)})});
        }
    }
    return table;
}

Table historyTable(const History& history) {
    Table table{.name = "history",
                .title = "Residual history",
                .caption = "The solver reported these norms in one untimed call.",
                .columns = {metric::kIteration, metric::kResidualKind, metric::kResidualNorm},
                .whenEmpty =
                    "No history was recorded. It needs --history, and a solver that reports one."};
    for (const ResidualPoint& point : history) {
        table.rows.push_back({{toCell(point.iteration), toCell(point.kind), point.norm}});
    }
    return table;
}

Table historiesTable(const Evidence& evidence) {
    Table table = historyTable({});
    table.caption = withHardware(evidence, table.caption);
    table.columns = afterKeyColumns({table.columns[0], table.columns[1], table.columns[2]});
    for (const MedianRow& row : medianRows(evidence)) {
        for (const TableRow& point : historyTable(row.history).rows) {
            table.rows.push_back(
                {afterKeyCells(row.key, {point.cells[0], point.cells[1], point.cells[2]})});
        }
    }
    return table;
}

Table auditTable(const Campaign& campaign, const std::vector<AuditRow>& rows) {
    Table table{
        .name = "audit",
        .title = "Audit",
        .caption = fmt::format("The audit overwrites b, then A, and then loads a new system. Each "
                               "answer must change and pass the gate, but 'prepared' must keep its "
                               "snapshot of A. --seed {} repeats this.",
                               campaign.plan.seed),
        .columns = afterKeyColumns({metric::kAuditPassed, metric::kAuditStep, metric::kProblem})};
    for (const AuditRow& row : rows) {
        const auto& failure = row.failure;
        table.rows.push_back({afterKeyCells({row.caseName, row.candidate, row.configuration},
                                            {!failure, failure ? toCell(failure->step) : Cell(),
                                             failure ? Cell(failure->reason) : Cell()}),
                              failure ? RowMark::Failed : RowMark::None});
    }
    for (const Candidate& candidate : campaign.candidates) {
        if (candidate.unavailable) {
            table.notes.push_back(
                fmt::format("{} was not audited: {}", candidate.name, *candidate.unavailable));
        }
    }
    return table;
}

Table lifecycleTable(const Evidence& evidence) {
    Table table{.name = "lifecycle",
                .title = fmt::format("Lifecycle counts per {}", unitOfWork(evidence)),
                .caption = lifecycleCaption(evidence),
                .columns = afterKeyColumns({metric::kWork}),
                .notes = candidateNotes(evidence),
                .whenEmpty = "No captures: they need a GPU candidate and --capture."};
    for (const Lifecycle what : allValues<Lifecycle>()) {
        table.columns.push_back(metric::lifecycle(what));
    }
    table.columns.insert(table.columns.end(),
                         {metric::kRepetitions, metric::kGate, metric::kHealth, metric::kProblem});
    for (const LifecycleRow& row : lifecycleRows(evidence)) {
        auto cells = afterKeyCells(row.key, {row.work ? Cell(workText(*row.work)) : Cell()});
        for (const Lifecycle what : allValues<Lifecycle>()) {
            cells.push_back(toCell(row.perSolve(what)));
        }
        cells.insert(cells.end(),
                     {row.repetitions,
                      evidence.campaign.commands && !evidence.campaign.commands->checked
                          ? Cell()
                          : Cell(row.gatePassed),
                      std::string(row.healthy ? "healthy" : "unhealthy"), sentences(row.problems)});
        table.rows.push_back({cells, row.problems.empty() ? RowMark::None : RowMark::Failed});
    }
    return table;
}

} // namespace solverscope
