#include "profiler/capture/capture_window.hpp"

#include "profiler/trace/calls/counts.hpp"
#include "tests/profiler/trace/traces.hpp"

#include <gmock/gmock.h>

#include <random>

namespace solverscope::test {
namespace {

using enum EventKind;

TEST(CaptureWindow, KeepsExactlyTheLaunchesInsideWithTheirLateKernels) {
    std::mt19937 random(6);
    for (int round = 0; round < 20; ++round) {
        TraceBuilder b;
        std::int64_t expected = 0;
        for (unsigned process = 0; process < 2; ++process) {
            for (std::uint32_t step = 1; step <= 40; ++step) {
                const std::int64_t startNs = 100L * step;
                b.on(process, random() % 2)
                    .add(RuntimeCall, "cudaLaunchKernel", startNs + 10, 5, step);
                b.add(Kernel, "axpy", startNs + 20 + static_cast<std::int64_t>(random() % 900), 5,
                      step);
                if (random() % 3 == 0) {
                    b.on(process).add(Range, "step", startNs, 50);
                    ++expected;
                }
            }
        }
        b.trace.events.sortByStart();
        keepInsideRange(b.trace, "step");
        EXPECT_EQ(nonZero(countLifecycle(b.trace)),
                  (NamedCounts{{"launch", expected}, {"kernels", expected}}));
        EXPECT_THAT(healthCodes(b.trace), testing::IsEmpty());
    }
}

TEST(CaptureWindow, DropsWhatAnotherThreadDoesInsideItsOwnRange) {
    TraceBuilder b;
    b.add(Range, "few", 0, 100).add(RuntimeCall, "cudaMalloc", 10, 5, 1);
    b.on(0, 1).add(RuntimeCall, "cudaFree", 20, 5, 2).add(Range, "many", 30, 20);
    b.add(RuntimeCall, "cudaLaunchKernel", 40, 5, 3).add(Kernel, "axpy", 50, 5, 3);
    keepInsideRange(b.trace, "few");
    EXPECT_EQ(nonZero(countLifecycle(b.trace)), (NamedCounts{{"malloc", 1}, {"free", 1}}));
    EXPECT_THAT(rangeNames(b.trace), testing::ElementsAre("few"));
}

TEST(CaptureWindow, ProfilerCallsDoNotNestAndTheLastWindowMayStayOpen) {
    TraceBuilder b;
    std::uint32_t id = 0;
    for (const char* call :
         {"cudaProfilerStop", "cudaMalloc", "cudaProfilerStart", "cuProfilerStart", "cudaMemset",
          "cudaProfilerStop", "cudaFree", "cuProfilerStart", "cudaMemcpy"}) {
        ++id;
        b.add(RuntimeCall, call, 10L * id, 5, id);
    }
    keepWhileProfiling(b.trace);
    EXPECT_EQ(nonZero(countLifecycle(b.trace)), (NamedCounts{{"memset", 1}, {"memcpy", 1}}));
}

TEST(CaptureWindow, MakesNoLeakAndHidesNoGap) {
    TraceBuilder b;
    b.add(RuntimeCall, "cudaMemcpy", 0, kUnknown, 9).add(Range, "step", 10, 20);
    b.add(RuntimeCall, "cudaMalloc", 12, 5, 1).add(Allocation, "allocation", 14, 0, 1);
    b.add(RuntimeCall, "cudaFree", 40, 5, 2).add(Release, "release", 42, 0, 2);
    b.add(RuntimeCall, "cudaMalloc", 50, 5, 3).add(Allocation, "allocation", 52, 0, 3);
    b.add(RuntimeCall, "cudaFree", 60, 5, 4).add(Release, "release", 62, 0, 4);
    keepInsideRange(b.trace, "step");
    EXPECT_EQ(eventsOf(b.trace, Allocation).size(), 1U);
    EXPECT_EQ(eventsOf(b.trace, Release).size(), 1U);
    EXPECT_EQ(countLifecycle(b.trace)[Lifecycle::Free], 0);
    EXPECT_THAT(healthCodes(b.trace), testing::ElementsAre("untimed_records"));
}

} // namespace
} // namespace solverscope::test
