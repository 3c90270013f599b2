#include "profiler/trace/calls/counts.hpp"
#include "tests/profiler/collector/capture.hpp"
#include "tests/profiler/trace/traces.hpp"

#include <gmock/gmock.h>

#include <csignal>
#include <iostream>
#include <tuple>

namespace solverscope::test {
namespace {

using testing::Contains;
using testing::Field;
using testing::IsEmpty;

/// Runs known_calls.cu, and lists what was recorded if the test fails.
class KnownCalls : public testing::Test {
protected:
    void SetUp() override {
        static const bool noGpu = captureProgram("known_calls", "killed").status == 77;
        if (noGpu) {
            GTEST_SKIP() << "no CUDA device";
        }
    }

    void TearDown() override {
        if (HasFailure()) {
            std::cout << listing(trace);
        }
    }

    int capture(const char* scenario, RecordedExtras extras = {}) {
        CapturedRun run = captureProgram("known_calls", scenario, extras);
        trace = std::move(run.trace);
        return run.status;
    }

    void expectRange(const char* name, std::int64_t occurrences, const NamedCounts& counts) const {
        const RangeCounts found = countInRange(trace, name);
        EXPECT_EQ(found.occurrences, occurrences) << name;
        EXPECT_EQ(nonZero(found.counts), counts) << name;
    }

    void expectExactCounts(std::int64_t extraLaunches = 0) const {
        EXPECT_THAT(healthCodes(trace), IsEmpty());
        expectRange("allocate", 1, {{"malloc", 4}, {"free", 4}});
        expectRange("transfer", 1,
                    {{"memcpy", 3}, {"memset", 2}, {"gpu_memcpy", 3}, {"gpu_memset", 2}});
        expectRange("launch", 1, {{"launch", 3}, {"kernels", 3}});
        expectRange("synchronise", 1, {{"event_sync", 1}, {"stream_sync", 1}, {"device_sync", 1}});
        expectRange("graph", 3, {{"graph_launch", 3}, {"kernels", 6}});
        expectRange("driver", 1, {{"launch", 1}, {"kernels", 1}, {"stream_sync", 1}});
        // Outside the ranges: a malloc, a free, a launch, a device sync, and two captured launches.
        EXPECT_EQ(nonZero(countLifecycle(trace)), (NamedCounts{{"malloc", 5},
                                                               {"free", 5},
                                                               {"memcpy", 3},
                                                               {"memset", 2},
                                                               {"stream_sync", 2},
                                                               {"device_sync", 2},
                                                               {"event_sync", 1},
                                                               {"launch", 7 + extraLaunches},
                                                               {"graph_launch", 3},
                                                               {"kernels", 11 + extraLaunches},
                                                               {"gpu_memcpy", 3},
                                                               {"gpu_memset", 2}}));
    }

    Trace trace;
};

TEST_F(KnownCalls, AreCountedExactly) {
    ASSERT_EQ(capture("plain"), 0);
    expectExactCounts();
    EXPECT_THAT(trace.strings.texts(), testing::Not(Contains("cudaStreamQuery")));
}

TEST_F(KnownCalls, CountTheSameWithEveryApiRecorded) {
    ASSERT_EQ(capture("plain", {.everyCall = true}), 0);
    expectExactCounts();
    EXPECT_THAT(trace.strings.texts(), Contains("cudaStreamQuery"));
}

TEST_F(KnownCalls, CarryNamesSizesDirectionsAndGraphs) {
    ASSERT_EQ(capture("plain"), 0);
    std::vector<std::tuple<CopyDirection, MemoryKind, std::int64_t>> copies;
    for (const Event& copy : eventsOf(trace, EventKind::Copy)) {
        copies.emplace_back(copy.direction, copy.source, copy.bytes);
    }
    EXPECT_THAT(copies, testing::ElementsAre(
                            std::tuple(CopyDirection::HostToDevice, MemoryKind::Pageable, 4096),
                            std::tuple(CopyDirection::DeviceToDevice, MemoryKind::Device, 2048),
                            std::tuple(CopyDirection::DeviceToHost, MemoryKind::Device, 1024)));
    EXPECT_THAT(
        eventsOf(trace, EventKind::Allocation),
        Contains(AllOf(Field(&Event::bytes, 3 * 4096), Field(&Event::address, testing::Ne(0U)),
                       Field(&Event::destination, MemoryKind::Device))));
    EXPECT_THAT(eventsOf(trace, EventKind::Kernel),
                Contains(Field(&Event::graph, testing::Ne(0U))).Times(6));
    EXPECT_THAT(trace.strings.texts(), Contains("increment(int*)"));
}

TEST_F(KnownCalls, LieInARangeOpenedBeforeCudaStarted) {
    ASSERT_EQ(capture("nvtx_first"), 0);
    expectExactCounts();
    // Another thread makes three launches, inside a range of its own.
    NamedCounts expected = nonZero(countLifecycle(trace));
    expected["launch"] -= 3;
    expected["kernels"] -= 3;
    expectRange("whole", 1, expected);
}

TEST_F(KnownCalls, AreAllKeptOverManyBuffers) {
    ASSERT_EQ(capture("long"), 0);
    expectExactCounts(200'000);
}

TEST_F(KnownCalls, InAGraphLoopAreAllCountedOrElseFlagged) {
    ASSERT_EQ(capture("loop"), 0);
    const LifecycleCounts counts = countInRange(trace, "loop").counts;
    std::cout << "Passes recorded: " << counts[Lifecycle::Kernels].value_or(-1) << " of 75\n";
    EXPECT_EQ(counts[Lifecycle::GraphLaunch], 3);
    if (counts[Lifecycle::Kernels] == 75) {
        EXPECT_THAT(healthCodes(trace), IsEmpty());
    } else {
        EXPECT_THAT(healthCodes(trace), Contains("graph_loops"));
    }
}

TEST_F(KnownCalls, SurviveADeviceReset) {
    ASSERT_EQ(capture("reset"), 0);
    expectExactCounts();
}

TEST_F(KnownCalls, SurviveAForkedChildThatExits) {
    ASSERT_EQ(capture("fork"), 0);
    expectExactCounts();
}

TEST_F(KnownCalls, AreFlaggedWhenTheProgramIsKilled) {
    ASSERT_EQ(capture("killed"), 128 + SIGKILL);
    EXPECT_THAT(healthCodes(trace), Contains("no_end_marker"));
}

TEST_F(KnownCalls, AreFlaggedWhenAnotherProfilerTakesTheBuffers) {
    ASSERT_EQ(capture("taken_over"), 0);
    EXPECT_THAT(healthCodes(trace), Contains("buffers_taken_over"));
}

} // namespace
} // namespace solverscope::test
