#include "profiler/report/tables/ranking_tables.hpp"

#include "profiler/json/codec.hpp"
#include "profiler/report/render/render.hpp"
#include "profiler/report/tables/captions.hpp"
#include "profiler/report/tables/cells.hpp"
#include "profiler/report/tables/headlines.hpp"
#include "profiler/system/shell_words.hpp"

#include <fmt/core.h>

#include <sstream>

namespace solverscope {
namespace metric {
namespace {

constexpr Metric kVariantName{"variant", "Variant", "", Text, "The candidate and its settings."};
constexpr Metric kStanding{
    "standing", "Standing", "", Text,
    "Confirmed in fresh processes, screened in one short trial, stopped early, or failed."};
constexpr Metric kRankedSolve{"solve_ms", "Solve", "ms", Significant, "The time of one solve."};
constexpr Metric kRankedTotal{"total_ms", "Total", "ms", Significant,
                              "The set-up and the number of solves that was asked for."};
constexpr Metric kOverWinner{"over_winner", "Over winner", "", Significant,
                             "The total divided by the winner's."};
constexpr Metric kRecipeLine{"line", "In your own program", "", Text, "A line of code or options."};

} // namespace
} // namespace metric

namespace {

std::string solvesText(const Evidence& evidence) {
    const int solves = evidence.campaign.tuning.value_or(Tuning{}).solves;
    return solves == 1 ? "the set-up and one solve"
                       : fmt::format("the set-up and {} solves", solves);
}

TableRow rankingRow(const RankedVariant& ranked, const RankedVariant* winner) {
    const Screening& s = ranked.screening;
    const bool passed = s.finished() && s.solve && s.solve->gate.passed;
    return {{s.variant.name, toCell(ranked.standing), toCell(s.setupMs), toCell(s.solveMs),
             spreadCell(ranked.totalMs, &Spread::median),
             ranked.totalMs ? Cell(ranked.totalMs->median / winner->totalMs->median) : Cell(),
             s.solve ? toCell(s.solve->work.iterations) : Cell(), megabytesCell(ranked.peakBytes),
             // A variant that was stopped may never have reached the gate.
             s.stopped ? Cell() : Cell(passed), toCell(s.problem)},
            ranked.standing == Standing::Failed ? RowMark::Failed : RowMark::None};
}

std::string recipeOf(const Evidence& evidence) {
    const std::vector<RankedVariant> ranking = rankingOf(evidence);
    const RankedVariant* winner = winnerOf(ranking);
    return winner == nullptr ? "" : winner->screening.recipe;
}

} // namespace

Table rankingTable(const Evidence& evidence) {
    using namespace metric;
    Table table{
        .name = "ranking",
        .title = "Ranking",
        .caption = withHardware(
            evidence,
            fmt::format("The total is {}. A confirmed time is the median over fresh processes. A "
                        "screened time comes from one short trial.",
                        solvesText(evidence))),
        .columns = {kVariantName, kStanding, kSetup, kRankedSolve, kRankedTotal, kOverWinner,
                    kIterations, kPeakMemory, kGate, kProblem},
        .whenEmpty = "No ranking: it comes from 'solverscope tune'."};
    const std::vector<RankedVariant> ranking = rankingOf(evidence);
    for (const RankedVariant& ranked : ranking) {
        table.rows.push_back(rankingRow(ranked, winnerOf(ranking)));
    }
    return table;
}

Table recipeTable(const Evidence& evidence) {
    Table table{.name = "recipe",
                .title = "How to use the winner",
                .caption =
                    "The winner's worker wrote these lines from the settings that it ran with.",
                .columns = {metric::kRecipeLine},
                .whenEmpty = "No recipe: it comes from 'solverscope tune'."};
    std::istringstream lines(recipeOf(evidence));
    for (std::string line; std::getline(lines, line);) {
        table.rows.push_back({{line}});
    }
    return table;
}

std::vector<std::string> rankingHeadlines(const Evidence& evidence) {
    const std::vector<RankedVariant> ranking = rankingOf(evidence);
    const RankedVariant* winner = winnerOf(ranking);
    if (winner == nullptr) {
        return {"No variant finished and passed the gate."};
    }
    const Variant& variant = winner->screening.variant;
    std::vector<std::string> sentences{
        fmt::format("The fastest of {} for {} is {}, with {} ms.",
                    counted(std::ssize(ranking), "variant"), solvesText(evidence), variant.name,
                    displayText(winner->totalMs->median, Notation::Significant))};
    if (winner->standing != Standing::Confirmed) {
        sentences.emplace_back(
            "The winner was not confirmed, so its time is from one short trial.");
    }
    if (ranking.size() > 1 && ranking[1].totalMs) {
        const Spread& second = *ranking[1].totalMs;
        sentences.push_back(
            fmt::format("It is {} than {}{}.", speedText(winner->totalMs->median / second.median),
                        ranking[1].screening.variant.name,
                        second.min <= winner->totalMs->max
                            ? ", but their ranges overlap, so either may be the faster"
                            : ""));
    }
    sentences.push_back(
        fmt::format("The option --variant {} runs it again.", joinWords({variantText(variant)})));
    if (winner->toleranceFactor) {
        sentences.push_back(fmt::format(
            "It stops by a rule of its own. On this system, it meets the threshold when its "
            "tolerance is multiplied by {:.3g}.",
            *winner->toleranceFactor));
    }
    return sentences;
}

std::string tuningJson(const Evidence& evidence, const std::vector<std::string>& headlines) {
    const std::vector<RankedVariant> ranking = rankingOf(evidence);
    const RankedVariant* winner = winnerOf(ranking);
    JsonValue body{
        {"winner", winner != nullptr ? JsonValue(winner->screening.variant.name) : JsonValue()},
        {"solves", evidence.campaign.tuning.value_or(Tuning{}).solves},
        {"recipe", recipeOf(evidence)},
        {"headlines", headlines}};
    const JsonValue table = parseJson(render(rankingTable(evidence), OutputFormat::Json));
    for (const char* field : {"caption", "columns", "rows"}) {
        body[field] = table[field];
    }
    for (std::size_t i = 0; i < ranking.size(); ++i) {
        body["rows"][i]["spec"] = variantText(ranking[i].screening.variant);
    }
    return dumpJson(versioned("solverscope-tuning", 1, body), 1) + "\n";
}

} // namespace solverscope
