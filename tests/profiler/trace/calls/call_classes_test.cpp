#include "profiler/trace/calls/counts.hpp"
#include "profiler/trace/index/trace_index.hpp"
#include "tests/profiler/trace/traces.hpp"

#include <gmock/gmock.h>

namespace solverscope::test {
namespace {

using enum EventKind;

TEST(UnnamedCalls, CountAsTheWorkThatTheyStarted) {
    for (const char* name : {"INVALID", "", "cudaLaunchOfALaterRelease"}) {
        TraceBuilder b;
        b.add(Range, "step", 0, 25);
        b.add(RuntimeCall, name, 10, 5, 1).add(Kernel, "gemm", 100, 5, 1);
        b.add(RuntimeCall, name, 20, 5, 2).add(Copy, "memcpy", 110, 5, 2);
        b.add(Copy, "memcpy", 115, 5, 2);
        b.add(DriverCall, name, 30, 5, 3).add(Memset, "memset", 120, 5, 3);
        b.add(RuntimeCall, name, 40, 5, 4).add(Kernel, "node", 130, 5, 4);
        setLast(b.trace.events.graphs, 9);
        b.add(RuntimeCall, name, 50, 5, 5).on(1).add(Kernel, "foreign", 140, 5, 5);
        EXPECT_EQ(nonZero(countLifecycle(b.trace)), (NamedCounts{{"launch", 1},
                                                                 {"memcpy", 1},
                                                                 {"memset", 1},
                                                                 {"graph_launch", 1},
                                                                 {"kernels", 3},
                                                                 {"gpu_memcpy", 2},
                                                                 {"gpu_memset", 1}}));
        EXPECT_EQ(nonZero(countInRange(b.trace, "step").counts),
                  (NamedCounts{{"launch", 1}, {"memcpy", 1}, {"kernels", 1}, {"gpu_memcpy", 2}}));
        EXPECT_EQ(TraceIndex(b.trace).activityOf(1), Activity::Launch);
    }
}

TEST(UnnamedCalls, LaunchAGraphIfTheyStartSeveralKernelsAndTheSourceMarksNoGraphs) {
    TraceBuilder b;
    b.add(RuntimeCall, "INVALID", 10, 5, 1).add(Kernel, "a", 20, 5, 1).add(Kernel, "b", 30, 5, 1);
    EXPECT_EQ(nonZero(countLifecycle(b.trace)), (NamedCounts{{"graph_launch", 1}, {"kernels", 2}}));
}

TEST(UnnamedCalls, CountOnceWithTheDriverCallUnderThem) {
    TraceBuilder b;
    b.add(RuntimeCall, "INVALID", 10, 9, 1).add(DriverCall, "cuGraphLaunch", 12, 5, 1);
    b.add(RuntimeCall, "INVALID", 30, 9, 2).add(DriverCall, "INVALID", 32, 5, 2);
    b.add(Kernel, "a", 50, 5, 1).add(Kernel, "b", 60, 5, 2);
    EXPECT_EQ(nonZero(countLifecycle(b.trace)),
              (NamedCounts{{"launch", 1}, {"graph_launch", 1}, {"kernels", 2}}));
    EXPECT_THAT(healthCodes(b.trace), testing::IsEmpty());
}

} // namespace
} // namespace solverscope::test
