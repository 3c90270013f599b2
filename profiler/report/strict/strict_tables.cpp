#include "profiler/report/strict/strict_tables.hpp"

#include "profiler/analysis/medians.hpp"
#include "profiler/analysis/strict/noise.hpp"
#include "profiler/report/tables/cells.hpp"
#include "profiler/report/tables/result_tables.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace solverscope {
namespace metric {
namespace {

constexpr Metric kA{"a_ms", "A", "ms", Significant, "The baseline's median over all its rounds."};
constexpr Metric kAMin{"a_min_ms", "A min", "", Significant, "A's lowest process median, in ms."};
constexpr Metric kAMax{"a_max_ms", "A max", "", Significant, "A's highest process median, in ms."};
constexpr Metric kB{"b_ms", "B", "ms", Significant,
                    "The current side's median over all its rounds."};
constexpr Metric kBMin{"b_min_ms", "B min", "", Significant, "B's lowest process median, in ms."};
constexpr Metric kBMax{"b_max_ms", "B max", "", Significant, "B's highest process median, in ms."};
constexpr Metric kACpu{"a_cpu_ms", "A CPU", "ms", Significant,
                       "The median CPU time of A's command."};
constexpr Metric kBCpu{"b_cpu_ms", "B CPU", "ms", Significant,
                       "The median CPU time of B's command."};
constexpr Metric kAPeak{"a_peak_mb", "A peak", "MB", Significant, "The most memory that A held."};
constexpr Metric kBPeak{"b_peak_mb", "B peak", "MB", Significant, "The most memory that B held."};
constexpr Metric kBaselineVariant{"baseline", "Baseline", "", Text, "The variant that side A ran."};
constexpr Metric kChange{"ratio", "B/A", "", Significant, "Above 1, the current side is slower."};
constexpr Metric kLow{"low", "Low", "", Significant, "The lower end of the interval on B/A."};
constexpr Metric kHigh{"high", "High", "", Significant, "The upper end of the interval on B/A."};
constexpr Metric kVerdict{"verdict", "Verdict", "", Text, "Whether B/A is within the budget."};
constexpr Metric kDecides{"decides", "Decides", "", Flag, "Whether the row sets the exit code."};
constexpr Metric kBlocks{"blocks", "Blocks", "", Text, "The blocks with samples, in A and in B."};
constexpr Metric kGateOutcome{"gate", "Gate", "", Text,
                              "Passed or failed; ungated if nothing has checked the answers."};
constexpr Metric kControlDrift{"controls", "Controls", "", Text,
                               "B/A of the controls on the same case and configuration."};
constexpr Metric kRowNote{"note", "Note", "", Text,
                          "Why the comparison failed or has no interval, and what was left out."};
constexpr Metric kProcessNoise{"process_noise_percent", "Between processes", "%", Significant,
                               "The standard deviation of the logarithms of the process medians."};
constexpr Metric kNoiseFloor{
    "noise_floor_percent", "Noise floor", "%", Significant,
    "How far from 1 the interval reaches although both sides are the same."};
constexpr Metric kBlocksNeeded{
    "blocks_needed", "Blocks needed", "", Integer,
    "Roughly the blocks per side for identical code to be within the budget in 80% of runs."};

} // namespace
} // namespace metric

namespace {

Cell comparedWork(const StrictRow& row) {
    const auto of = [](const SideEstimate& side) {
        return side.solve ? workText(side.solve->work) : "–";
    };
    if (!row.a.solve && !row.b.solve) {
        return {};
    }
    return of(row.a) == of(row.b) ? of(row.a) : of(row.a) + " → " + of(row.b);
}

Cell controlDrift(const Comparison& comparison, const StrictRow& row) {
    std::vector<std::string> drifts;
    for (const std::size_t place : row.controls) {
        const StrictRow& control = comparison.rows[place];
        drifts.push_back(fmt::format("{} {} {}", control.key.candidate, ratioText(control),
                                     verdictText(control.verdict, comparison.rules.maxRegression)));
    }
    return sentences(drifts);
}

Cell rowNote(const StrictRow& row) {
    std::vector<std::string> notes = row.reasons;
    if (row.contendedBlocks() > 0) {
        notes.push_back(counted(row.contendedBlocks(), "contended block"));
    }
    return sentences(notes);
}

Cell gateOutcome(const StrictRow& row, const std::optional<GatedSolve>& solve) {
    const auto check = std::max(row.a.outputCheck, row.b.outputCheck);
    if (!row.gated) {
        return std::string("ungated");
    }
    if (!solve && check <= OutputCheck::Unchecked) {
        return {};
    }
    return std::string((solve ? solve->gate.passed : check == OutputCheck::Passed) ? "passed"
                                                                                   : "failed");
}

TableRow strictTableRow(const Comparison& comparison, const StrictRow& row) {
    std::optional<GatedSolve> solve = row.a.solve;
    if (row.b.solve) {
        keepWorstSolve(solve, *row.b.solve);
    }
    const auto end = [&](double Interval::* which) {
        return row.interval ? Cell(*row.interval.*which) : Cell();
    };
    const auto gate = [&](double GateResult::* part) {
        return solve ? Cell(solve->gate.*part) : Cell();
    };
    const std::vector<Cell> cells = afterKeyCells(
        row.key,
        {toCell(row.baseline),
         toCell(row.ratio),
         end(&Interval::low),
         end(&Interval::high),
         verdictText(row.verdict, comparison.rules.maxRegression),
         comparison.rules.gateOn.empty() ? Cell() : Cell(row.decides),
         spreadCell(row.a.timeMs, &Spread::median),
         spreadCell(row.a.timeMs, &Spread::min),
         spreadCell(row.a.timeMs, &Spread::max),
         spreadCell(row.b.timeMs, &Spread::median),
         spreadCell(row.b.timeMs, &Spread::min),
         spreadCell(row.b.timeMs, &Spread::max),
         toCell(row.a.cpuMs),
         toCell(row.b.cpuMs),
         megabytesCell(row.a.peakBytes),
         megabytesCell(row.b.peakBytes),
         fmt::format("{}+{}", row.a.processMediansMs.size(), row.b.processMediansMs.size()),
         comparedWork(row),
         gate(&GateResult::residual),
         gate(&GateResult::threshold),
         gateOutcome(row, solve),
         controlDrift(comparison, row),
         rowNote(row)});
    return {cells, row.verdict == Verdict::Failed       ? RowMark::Failed
                   : row.verdict == Verdict::Regression ? RowMark::Loss
                                                        : RowMark::None};
}

} // namespace

std::string judgedTimeText(const VerdictRules& rules) {
    return rules.phase == JudgedPhase::Setup   ? "the set-up"
           : rules.phase == JudgedPhase::Solve ? "one solve"
                                               : "the set-up and " + counted(rules.solves, "solve");
}

std::string strictCaption(const Comparison& comparison) {
    const VerdictRules& rules = comparison.rules;
    const bool usual = rules.basis == Basis::EqualWork && rules.phase == JudgedPhase::Solve;
    const std::string basis =
        fmt::format("Each time is that of {}, at equal {}. ", judgedTimeText(rules),
                    rules.basis == Basis::EqualWork ? "work" : "true residual");
    const bool widened = std::ranges::any_of(comparison.rows, [](const StrictRow& row) {
        return row.confidence != BootstrapOptions{}.confidence;
    });
    return fmt::format(
        "{}Each median pools all rounds; min–max is the range of the process medians. {}{}. '{}' "
        "means no material regression, and does not prove a speed-up. Measured on {}.",
        usual ? "" : basis,
        comparison.paired ? "B/A is the median ratio of neighbouring blocks, and its 95% interval "
                            "holds whenever the measuring stops"
                          : "A hierarchical bootstrap gives the 95% intervals on B/A",
        widened ? ", widened to hold for all deciding rows at once" : "",
        verdictText(Verdict::Within, rules.maxRegression), comparison.hardware);
}

std::string ratioText(const StrictRow& row) {
    const auto figure = [](const Cell& value) { return displayText(value, Notation::Significant); };
    return figure(toCell(row.ratio)) +
           (row.interval
                ? fmt::format(" [{}, {}]", figure(row.interval->low), figure(row.interval->high))
                : "");
}

Table strictTable(const Comparison& comparison) {
    using namespace metric;
    Table table{.name = "strict",
                .title = "Strict A/B rows",
                .caption = strictCaption(comparison),
                .columns = afterKeyColumns({kBaselineVariant,
                                            kChange,
                                            kLow,
                                            kHigh,
                                            kVerdict,
                                            kDecides,
                                            kA,
                                            kAMin,
                                            kAMax,
                                            kB,
                                            kBMin,
                                            kBMax,
                                            kACpu,
                                            kBCpu,
                                            kAPeak,
                                            kBPeak,
                                            kBlocks,
                                            kWork,
                                            kResidual,
                                            kThreshold,
                                            kGateOutcome,
                                            kControlDrift,
                                            kRowNote}),
                .whenEmpty =
                    "No verdicts: they come from 'solverscope ab' and 'solverscope compare'."};
    for (const StrictRow& row : comparison.rows) {
        table.rows.push_back(strictTableRow(comparison, row));
    }
    return table;
}

Table controlsTable(const Comparison& comparison) {
    Comparison controls = comparison;
    std::erase_if(controls.rows, [](const StrictRow& row) { return row.role != Role::Control; });
    Table table = strictTable(controls);
    table.name = "controls";
    table.title = "How the controls moved";
    table.caption += " A control that moves shows that the machine changed. No ratio is corrected.";
    table.whenEmpty = "No control ran in an A/B.";
    return table;
}

Table pooledTable(const Comparison& comparison) {
    Table table = strictTable(comparison);
    table.name = "pooled";
    table.title = "The confirmation pooled with the original";
    table.caption += " The original blocks prompted the confirmation, so they are a biased sample.";
    table.whenEmpty = "Nothing to pool: this is not a confirmation.";
    return table;
}

Table noiseTable(const Comparison& comparison) {
    using namespace metric;
    Table table{.name = "noise",
                .title = "This machine's noise",
                .caption =
                    fmt::format("Both sides ran the same code, so every true ratio is 1. The "
                                "blocks needed for a {} budget assume log-normal noise "
                                "between processes. Measured on {}.",
                                percentText(comparison.rules.maxRegression), comparison.hardware),
                .columns = afterKeyColumns({kProcessNoise, kNoiseFloor, kBlocksNeeded}),
                .whenEmpty = "No noise figures: they come from 'solverscope ab --self-test'."};
    for (const StrictRow& row : comparison.rows) {
        if (const auto noise = noiseOf(row, comparison.rules.maxRegression)) {
            table.rows.push_back(
                {afterKeyCells(row.key, {100 * noise->betweenProcesses, 100 * noise->floor,
                                         noise->blocksNeeded})});
        }
    }
    return table;
}

} // namespace solverscope
