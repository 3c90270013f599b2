#include "profiler/trace/health/graph_loops.hpp"

#include "profiler/trace/calls/counts.hpp"
#include "profiler/trace/file/trace_file.hpp"
#include "tests/profiler/trace/traces.hpp"
#include "tests/support/files.hpp"

#include <gmock/gmock.h>

namespace solverscope::test {
namespace {

// The file holds 15 equal solves in graph mode, as CUPTI 13.0 recorded them on an H200.
TEST(GraphLoops, EachRealSolveGetsItsOwnPasses) {
    Trace trace = readTrace(sourceDir() / "tests/profiler/trace/health/h200_graph_loop.sstrace");
    trace.losses.clear();
    ASSERT_THAT(healthCodes(trace), testing::ElementsAre("launches_without_kernels"));

    assignLoopWork(trace, 0);
    EXPECT_THAT(healthCodes(trace), testing::IsEmpty());
    std::map<std::uint32_t, std::int64_t> kernelsOfLaunch;
    for (const Event& kernel : eventsOf(trace, EventKind::Kernel)) {
        if (kernel.graph != 0) {
            ++kernelsOfLaunch[kernel.correlation];
        }
    }
    // Three kernels for each iteration, and four for each true residual.
    const std::int64_t iterations = std::stoll(trace.metadata.at("iterations"));
    const std::int64_t residuals = std::stoll(trace.metadata.at("matvecs")) - iterations;
    const std::int64_t perSolve = 3 * iterations + 4 * residuals;
    EXPECT_EQ(kernelsOfLaunch.size(), 15U);
    EXPECT_THAT(kernelsOfLaunch, testing::Each(testing::Pair(testing::Ne(0U), perSolve)));
    EXPECT_EQ(countInRange(trace, "repetition").counts[Lifecycle::Kernels], 10 * (1 + perSolve));
}

} // namespace
} // namespace solverscope::test
