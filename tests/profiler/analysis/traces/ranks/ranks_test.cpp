#include "profiler/analysis/traces/ranks/rank_comparison.hpp"

#include "profiler/analysis/traces/trace_stats.hpp"
#include "tests/profiler/trace/traces.hpp"

#include <gtest/gtest.h>

namespace solverscope::test {
namespace {

/// Its collectives end at irregular times. It enters each `earlyNs` before the last rank does.
RankSummary rankWith(std::int64_t number, std::int64_t earlyNs, std::int64_t clockNs,
                     std::int64_t first = 0) {
    RankSummary rank{.rank = number, .elapsedNs = 1'000'000};
    for (std::int64_t i = first; i < 10; ++i) {
        const std::int64_t endNs = clockNs + 50'000 * i + 3000 * i * i;
        rank.collectives["ncclAllReduce"].push_back({endNs - 1000 - earlyNs, endNs});
    }
    return rank;
}

TEST(Ranks, TheStragglerEntersLastWhateverTheClocksAndTheOrderOfTheFiles) {
    const RankComparison found = compareRanks(
        {rankWith(5, 0, -7'000'000), rankWith(2, 9000, 0), rankWith(9, 5000, 123'456, 2)});
    ASSERT_EQ(found.straggler, 1U);
    EXPECT_EQ(found.ranks[1].summary.rank, 5);
    EXPECT_EQ(found.unmatched, 2);
    EXPECT_EQ(found.ranks[1].timesLast, 8);
    EXPECT_EQ(found.ranks[0].waitNs, 8 * 9000);
    EXPECT_EQ(found.ranks[1].clockOffsetNs, -7'000'000);
    EXPECT_EQ(found.ranks[2].clockOffsetNs, 123'456);
}

TEST(Ranks, NoStragglerIsInvented) {
    EXPECT_FALSE(compareRanks({rankWith(0, 100, 0), rankWith(1, 0, 0)}).straggler);
    EXPECT_FALSE(compareRanks({rankWith(0, 9000, 0), rankWith(1, 0, 0, 10)}).straggler);
    EXPECT_TRUE(compareRanks({rankWith(0, 0, 0), rankWith(0, 0, 0)}).numberedByOrder);
}

TEST(Ranks, CollectivesThatWereLaunchedBeforeTheRecordingComeFirst) {
    TraceBuilder b;
    b.add(EventKind::RuntimeCall, "cudaLaunchKernel", 0, 1, 3)
        .add(EventKind::Kernel, "ncclAllReduce", 100, 10, 1)
        .add(EventKind::Kernel, "ncclAllReduce", 200, 10, 2)
        .add(EventKind::Kernel, "ncclAllReduce", 300, 10, 3);
    const LinkedTrace linked(b.trace);
    EXPECT_EQ(summariseRanks(linked, selectEvents(linked, WholeTrace{}), "")[0].collectives.at(
                  "ncclAllReduce"),
              (std::vector<TimeWindow>{{100, 110}, {200, 210}, {300, 310}}));
}

TEST(Ranks, ACaptureOfSeveralProcessesHasTheStragglerAsAFinding) {
    TraceBuilder b;
    b.trace.tracks.back().device = 1;
    for (std::uint32_t step = 0; step < 5; ++step) {
        for (const unsigned rank : {0U, 1U}) {
            const std::int64_t atNs = 1000L * step;
            const std::int64_t computeNs = rank == 0 ? 300 : 900;
            b.on(rank)
                .add(EventKind::RuntimeCall, "cudaLaunchKernel", 10L * step, 1, 2 * step + 1)
                .add(EventKind::RuntimeCall, "cudaLaunchKernel", 10L * step + 5, 1, 2 * step + 2)
                .add(EventKind::Kernel, "gemm", 100 + atNs, computeNs, 2 * step + 1)
                .add(EventKind::Kernel, "ncclAllReduce", 100 + atNs + computeNs, 1000 - computeNs,
                     2 * step + 2);
        }
    }
    b.trace.events.sortByStart();
    const TraceStats stats = traceStats(LinkedTrace(b.trace), WholeTrace{});
    EXPECT_EQ(stats.findings->at(0).code, "straggler");
    EXPECT_EQ(stats.account->straggler, "rank 1");
    // Half of the GPUs wait 600 ns in each step.
    EXPECT_EQ(stats.findings->at(0).savingNs, 5 * 600 / 2);
}

} // namespace
} // namespace solverscope::test
