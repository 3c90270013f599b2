#include "profiler/report/traces/rank_tables.hpp"

#include "profiler/analysis/traces/wording.hpp"
#include "profiler/report/traces/trace_cells.hpp"
#include "profiler/report/traces/trace_metrics.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace solverscope {
namespace {

std::string stragglerSentence(const RankComparison& comparison) {
    const ComparedRank& slow = comparison.ranks[*comparison.straggler];
    double othersComputeNs = -static_cast<double>(slow.summary.time.computeNs);
    for (const ComparedRank& rank : comparison.ranks) {
        othersComputeNs += static_cast<double>(rank.summary.time.computeNs);
    }
    othersComputeNs /= static_cast<double>(comparison.ranks.size() - 1);
    const auto computeNs = static_cast<double>(slow.summary.time.computeNs);
    return fmt::format(
        "Rank {} is the straggler. It enters {} of {} last, and the others spend {} longer in them "
        "on average. It computes for {} against their {}{}.",
        *slow.summary.rank, slow.timesLast,
        wording::counted(comparison.collectives.size(), "collective"),
        wording::duration(comparison.extraWaitNs), wording::duration(computeNs),
        wording::duration(othersComputeNs),
        computeNs - othersComputeNs >= comparison.extraWaitNs / 2
            ? ", which explains that"
            : ", so look for the cause among its gaps with `solverscope trace stats`");
}

} // namespace

Table ranksTable(const RankComparison& comparison) {
    using namespace metric::trace;
    Table table{.name = "ranks",
                .title = "Ranks",
                .caption = "Times are instrumented, and are those of each rank's busiest GPU.",
                .columns = {kRank, kLabel, kElapsed, kCompute, kCommunication, kOverlap, kIdle,
                            kRankWait, kTimesLast, kClockOffset}};
    const bool matched = !comparison.collectives.empty();
    for (const ComparedRank& rank : comparison.ranks) {
        const RankSummary& summary = rank.summary;
        table.rows.push_back(
            {{*summary.rank, summary.label, microsecondsCell(summary.elapsedNs),
              microsecondsCell(summary.time.computeNs),
              microsecondsCell(summary.time.communicationNs),
              microsecondsCell(summary.time.overlapNs), microsecondsCell(summary.time.idleNs),
              matched ? microsecondsCell(rank.waitNs) : Cell(),
              matched ? Cell(rank.timesLast) : Cell(), microsecondsCell(rank.clockOffsetNs)},
             summary.problems.empty() ? RowMark::None : RowMark::Failed});
    }
    return table;
}

Table collectivesTable(const RankComparison& comparison) {
    using namespace metric::trace;
    Table table{
        .name = "collectives",
        .title = "Collectives",
        .caption = "The longest wait comes first. The start is on the first rank's clock.",
        .columns = {kCollective, kStart, kShortestStay, kLongestWait, kLastRank, kFirstRank},
        .whenEmpty = "No collective is in the trace of every rank."};
    for (const MatchedCollective& collective : comparison.collectives) {
        table.rows.push_back(
            {{collective.name, collective.startNs, microsecondsCell(collective.shortestNs),
              microsecondsCell(collective.longestWaitNs),
              *comparison.ranks[collective.last].summary.rank,
              *comparison.ranks[collective.longestWaiter].summary.rank}});
    }
    std::ranges::stable_sort(table.rows, std::greater(),
                             [](const TableRow& row) { return std::get<double>(row.cells[3]); });
    return table;
}

std::vector<std::string> rankSentences(const RankComparison& comparison) {
    std::vector<std::string> sentences;
    std::int64_t ranksInJob = 0;
    for (const ComparedRank& rank : comparison.ranks) {
        ranksInJob = std::max(ranksInJob, rank.summary.ranksInJob);
        for (const HealthProblem& problem : rank.summary.problems) {
            sentences.push_back(fmt::format("Rank {} is UNHEALTHY, so its figures may be low. {}",
                                            *rank.summary.rank, problem.message));
        }
    }
    if (comparison.numberedByOrder) {
        sentences.emplace_back(
            "The traces do not give each rank a number of its own, so they are numbered in order.");
    }
    if (ranksInJob > std::ssize(comparison.ranks)) {
        sentences.push_back(fmt::format("These are {} of the job's {} ranks, so all of them may be "
                                        "waiting for one that is missing.",
                                        comparison.ranks.size(), ranksInJob));
    }
    if (comparison.unmatched > 0) {
        sentences.push_back(
            fmt::format("The waits leave out up to {} of a rank that another rank did not record.",
                        wording::counted(comparison.unmatched, "collective")));
    }
    sentences.push_back(
        comparison.straggler ? stragglerSentence(comparison)
        : comparison.collectives.empty()
            ? "No straggler can be named, because the ranks share no collective kernel."
            : "No rank is a straggler: they all spend about as long in their collectives.");
    return sentences;
}

} // namespace solverscope
