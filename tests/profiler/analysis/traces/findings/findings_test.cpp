#include "tests/profiler/analysis/traces/program.hpp"

#include "profiler/analysis/traces/account/cause_texts.hpp"
#include "profiler/trace/record/losses.hpp"

#include <gmock/gmock.h>

#include <array>
#include <map>

namespace solverscope::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

constexpr std::int64_t kLongKernelNs = 1'000'000;

/// Those that a pattern of calls gives, or that could save over 5% of the time.
std::vector<std::string> findingCodes(const TraceStats& stats) {
    std::vector<std::string> codes;
    for (const Finding& finding : stats.findings.value()) {
        const bool fromAccountAlone =
            finding.code == "gpu_bound" ||
            (finding.cause && finding.message.starts_with(textOf(*finding.cause).what));
        if (!fromAccountAlone || finding.savingNs > 0.05 * static_cast<double>(*stats.elapsedNs)) {
            codes.push_back(finding.code);
        }
    }
    return codes;
}

/// How many of the first finding's events have each name.
std::map<std::string, int> highlighted(MadeUpProgram& p, const TraceStats& stats) {
    std::map<std::string, int> names;
    for (const EventIndex i : stats.findings->at(0).events) {
        ++names[p.trace().eventName(i)];
    }
    return names;
}

TEST(Findings, ACleanProgramHasNone) {
    MadeUpProgram p;
    const auto block = p.allocate(1 << 20);
    p.copy(CopyDirection::HostToDevice, 1 << 20, MemoryKind::Pinned);
    p.withHandle(false, [&] {
        p.repeat("solve", 20, [&] {
            p.repeat("iteration", 30, [&] { p.launch(20'000); });
            p.copy(CopyDirection::DeviceToHost, 1 << 16, MemoryKind::Pinned);
            p.wait();
        });
    });
    p.wait("cudaDeviceSynchronize");
    p.release(block);
    EXPECT_THAT(findingCodes(p.stats()), IsEmpty());
    EXPECT_THAT(findingCodes(p.stats(NamedRange{"solve"}, 30)), IsEmpty());
    EXPECT_EQ(p.stats().handles.count, 1);
}

TEST(Findings, NameTheRangeThatAllocates) {
    for (const char* range : {"step", ""}) {
        MadeUpProgram p;
        p.repeat(range, 6, [&] {
            const auto block = p.allocate(64);
            p.launch(kLongKernelNs);
            p.release(block);
        });
        const TraceStats stats = p.stats();
        ASSERT_THAT(findingCodes(stats), ElementsAre("repeated_allocation"));
        EXPECT_THAT(stats.findings->at(0).message,
                    HasSubstr(*range != 0 ? "each of the 6 occurrences of 'step'" : "6 cycles"));
        EXPECT_EQ(stats.findings->at(0).timeNs, 6 * 30'000);
        EXPECT_EQ(highlighted(p, stats),
                  (std::map<std::string, int>{{"cudaFree", 6}, {"cudaMalloc", 6}}));
    }
}

TEST(Findings, SpareWarmUpsAndPools) {
    MadeUpProgram p;
    std::vector<std::uint64_t> blocks;
    p.repeat("step", 8, [&] {
        if (blocks.size() < 2) {
            blocks.push_back(p.allocate(64));
        }
        const auto pooled = p.allocate(64, "cudaMallocAsync");
        p.launch(kLongKernelNs);
        p.release(pooled, "cudaFreeAsync");
    });
    for (const auto block : blocks) {
        p.release(block);
    }
    EXPECT_THAT(findingCodes(p.stats()), IsEmpty());
}

TEST(Findings, PutAHandlesCallsDownToTheHandle) {
    for (const bool named : {false, true}) {
        MadeUpProgram p;
        p.repeat("solve", 4, [&] {
            p.withHandle(named, [&] {
                p.launch(1000);
                p.wait();
            });
        });
        const TraceStats stats = p.stats(NamedRange{"solve"});
        ASSERT_EQ(findingCodes(stats).at(0), "repeated_handle_creation");
        EXPECT_THAT(findingCodes(stats),
                    testing::Each(testing::Not(testing::ContainsRegex("allocation|device_syncs"))));
        EXPECT_EQ(stats.handles.count, 4);
        EXPECT_EQ(stats.inferredHandles, named ? 0 : 4);
        using Names = std::map<std::string, int>;
        EXPECT_EQ(
            highlighted(p, stats),
            (named ? Names{{"cublasCreate", 4}, {"cublasDestroy", 4}}
                   : Names{{"cudaDeviceSynchronize", 16}, {"cudaFree", 16}, {"cudaMalloc", 12}}));
    }
}

TEST(Findings, InferHandlesOfEitherSizeOneInsideTheOther) {
    MadeUpProgram p;
    p.withHandle(false, [&] { p.withHandle(false, [&] { p.launch(1000); }, 2); });
    const TraceStats stats = p.stats();
    EXPECT_EQ(stats.inferredHandles, 2);
    EXPECT_EQ(stats.handleCalls.at(Lifecycle::Malloc).count, 5);
    EXPECT_EQ(stats.handleCalls.at(Lifecycle::DeviceSync).count, 7);
}

TEST(Findings, TakeNestedRangesForNoRepetition) {
    MadeUpProgram p;
    p.repeat("step", 1, [&] {
        p.repeat("step", 1, [&] { p.repeat("", 2, [&] { p.release(p.allocate(8)); }); });
    });
    EXPECT_THAT(findingCodes(p.stats()), IsEmpty());
}

TEST(Findings, TakeNoOrdinaryCleanUpForAHandle) {
    MadeUpProgram p;
    p.repeat("solve", 6, [&] {
        p.call("cudaStreamCreate");
        const std::array blocks{p.allocate(8), p.allocate(8), p.allocate(8), p.allocate(8)};
        p.repeat("", 4, [&] {
            p.launch(kLongKernelNs);
            p.wait("cudaDeviceSynchronize");
        });
        for (const auto block : blocks) {
            p.release(block);
        }
    });
    EXPECT_THAT(findingCodes(p.stats()), UnorderedElementsAre("repeated_allocation", "device_syncs",
                                                              "repeated_object_creation"));
}

TEST(Findings, CountRoundTripsAndTheirIdleTime) {
    MadeUpProgram p;
    p.repeat("solve", 1, [&] {
        p.repeat("", 10, [&] {
            p.launch(8000);
            p.wait();
            p.wait();
        });
    });
    const TraceStats stats = p.stats(NamedRange{"solve"}, 5);
    ASSERT_THAT(findingCodes(stats), ElementsAre("host_round_trips"));
    EXPECT_THAT(stats.findings->at(0).message, HasSubstr("10 round trips (2 per iteration)"));
    EXPECT_EQ(stats.roundTrips.timeNs, 9 * (3000 + 3000 + 6000));
    EXPECT_THAT(findingCodes(p.stats()), ElementsAre("host_round_trips"));
    // However few they are for each iteration, they take most of the time.
    EXPECT_THAT(findingCodes(p.stats(NamedRange{"solve"}, 100)), ElementsAre("host_round_trips"));
}

TEST(Findings, DoNotBlameASolveForItsOneWait) {
    MadeUpProgram p;
    p.repeat("solve", 10, [&] {
        p.launch(100'000);
        p.wait();
    });
    EXPECT_THAT(findingCodes(p.stats(NamedRange{"solve"}, 70)),
                testing::Not(testing::Contains("host_round_trips")));
    EXPECT_THAT(findingCodes(p.stats(NamedRange{"solve"})), testing::Contains("host_round_trips"));
}

TEST(Findings, KnowThatAPageableDownloadWaits) {
    for (const MemoryKind host : {MemoryKind::Pageable, MemoryKind::Pinned}) {
        MadeUpProgram p;
        p.repeat("", 16, [&] {
            p.launch(kLongKernelNs);
            p.copy(CopyDirection::DeviceToHost, 8, host);
        });
        EXPECT_EQ(p.stats().roundTrips.count, host == MemoryKind::Pageable ? 16 : 0);
        ASSERT_THAT(findingCodes(p.stats()), ElementsAre("tiny_copies"));
        EXPECT_THAT(p.stats().findings->at(0).message, HasSubstr("16 copies"));
    }
}

TEST(Findings, SeeLaunchBoundKernelsButNotAFullQueue) {
    const auto codes = [](std::int64_t kernelNs, const char* api) {
        MadeUpProgram p;
        p.repeat("", 50, [&] { p.launch(kernelNs, "work", api); });
        return findingCodes(p.stats());
    };
    EXPECT_THAT(codes(1000, "cudaLaunchKernel"), ElementsAre("launch_bound"));
    EXPECT_THAT(codes(7000, "cudaLaunchKernel"), IsEmpty());
    EXPECT_THAT(codes(1000, "cudaGraphLaunch"), ElementsAre("launch_bound"));
}

TEST(Findings, SeeLargePageableCopies) {
    MadeUpProgram p;
    p.copy(CopyDirection::HostToDevice, 3 << 20, MemoryKind::Pageable);
    ASSERT_THAT(findingCodes(p.stats()), ElementsAre("pageable_copies"));
    EXPECT_THAT(p.stats().findings->at(0).message, HasSubstr("3.00 MiB"));
}

TEST(Findings, ClaimALeakOnlyOfACompleteTrace) {
    MadeUpProgram p;
    p.repeat("step", 3, [&] { p.allocate(1024, "cudaMallocAsync"); });
    ASSERT_THAT(findingCodes(p.stats()), ElementsAre("leak"));
    EXPECT_THAT(p.stats().findings->at(0).message,
                testing::AllOf(HasSubstr("3.00 KiB in 3 blocks"), HasSubstr("'step'")));
    p.trace().addLoss(loss::kNoEndMarker, 1);
    EXPECT_THAT(findingCodes(p.stats()), IsEmpty());
}

} // namespace
} // namespace solverscope::test
