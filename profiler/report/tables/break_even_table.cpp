#include "profiler/report/tables/break_even_table.hpp"

#include "profiler/report/tables/captions.hpp"
#include "profiler/report/tables/cells.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace solverscope {
namespace metric {
namespace {

constexpr Metric kOneSolve{"solve_ms", "Solve", "ms", Significant,
                           "The median time of one solve, once the solver is prepared."};
constexpr Metric kRepaidAfter{
    "repaid_after", "Repaid after", "solves", Integer,
    "The fewest solves for which it beats the row that is the fastest for one solve."};
constexpr Metric kWinsFrom{"wins_from", "Wins from", "solves", Integer,
                           "The fewest solves for which it is the fastest row of its case."};

} // namespace
} // namespace metric

namespace {

std::string nthSolveText(std::int64_t n) {
    constexpr std::array kOrdinals{"first", "second",  "third",  "fourth", "fifth",
                                   "sixth", "seventh", "eighth", "ninth",  "tenth"};
    return n <= std::ssize(kOrdinals)
               ? fmt::format("the {} solve", kOrdinals.at(static_cast<std::size_t>(n - 1)))
               : fmt::format("solve {}", n);
}

std::string caseSentence(const BreakEven& one) {
    return fmt::format("On {}, with the set-up counted, {}.", one.caseName, breakEvenText(one));
}

} // namespace

std::string breakEvenCaption(const Evidence& evidence) {
    return withHardware(evidence,
                        "A total is the median set-up plus a number of median solves, in "
                        "the prepared scope. It describes this run, and is not a verdict.");
}

std::string breakEvenText(const BreakEven& lines) {
    const std::vector<const CostLine*> winners = lines.winners();
    if (winners.size() == 1) {
        return winners[0]->name + " wins for any number of solves";
    }
    const std::int64_t lead = *winners[1]->winsFrom - 1;
    std::string text = fmt::format("{} wins for {}", winners[0]->name,
                                   lead == 1 ? "one solve" : fmt::format("up to {} solves", lead));
    for (std::size_t i = 1; i < winners.size(); ++i) {
        text += fmt::format(", {}{} wins from {}", i + 1 == winners.size() ? "and " : "",
                            winners[i]->name, nthSolveText(*winners[i]->winsFrom));
    }
    return text;
}

Table breakEvenTable(const Evidence& evidence) {
    using namespace metric;
    Table table{.name = "break-even",
                .title = "Break-even",
                .caption = breakEvenCaption(evidence),
                .columns =
                    afterKeyColumns({kSetup, kOneSolve, kSetupAndSolve, kRepaidAfter, kWinsFrom}),
                .whenEmpty = "No set-up was timed. That happens in the prepared scope."};
    const std::vector<MedianRow> rows = medianRows(evidence);
    for (const BreakEven& one : breakEvens(rows)) {
        for (const CostLine& line : one.lines) {
            table.rows.push_back(
                {afterKeyCells(line.key, {line.setupMs, line.solveMs, line.totalMs(1),
                                          toCell(line.repaidAfter), toCell(line.winsFrom)})});
        }
        if (one.lines.size() > 1) {
            table.notes.push_back(caseSentence(one));
        }
    }
    std::set<std::string> untimed;
    for (const MedianRow& row : rows) {
        if (row.key.configuration.scope == Scope::Prepared && row.setupKind == SetupKind::Untimed) {
            untimed.insert(row.key.candidate);
        }
    }
    if (!untimed.empty() && !table.rows.empty()) {
        table.notes.push_back(fmt::format("Left out, because the set-up is not timed: {}.",
                                          fmt::join(untimed, ", ")));
    }
    return table;
}

std::vector<std::string> breakEvenHeadlines(const Evidence& evidence,
                                            const std::vector<MedianRow>& rows) {
    std::vector<std::string> sentences;
    const bool mixed = std::ranges::any_of(evidence.campaign.candidates, [](const Candidate& c) {
        return c.variantOf || c.ownPreconditioner;
    });
    for (const BreakEven& one : breakEvens(rows)) {
        if (mixed && one.lines.size() > 1) {
            sentences.push_back(caseSentence(one));
        }
    }
    return sentences;
}

} // namespace solverscope
