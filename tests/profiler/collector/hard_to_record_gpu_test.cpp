#include "profiler/analysis/traces/trace_stats.hpp"
#include "profiler/trace/calls/counts.hpp"
#include "tests/profiler/collector/capture.hpp"
#include "tests/profiler/trace/traces.hpp"

#include <gmock/gmock.h>

#include <csignal>

namespace solverscope::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

#define CAPTURE_OR_SKIP(name, scenario)                                                            \
    const CapturedRun name = captureProgram("hard_to_record", scenario);                           \
    if ((name).status == 77) {                                                                     \
        GTEST_SKIP() << "no CUDA device that can do this";                                         \
    }                                                                                              \
    SCOPED_TRACE(listing((name).trace))

std::int64_t bytesCopied(const Trace& trace, CopyDirection direction) {
    std::int64_t bytes = 0;
    for (const Event& copy : eventsOf(trace, EventKind::Copy)) {
        bytes += copy.direction == direction ? copy.bytes : 0;
    }
    return bytes;
}

bool claimsLeak(const Trace& trace) {
    return std::ranges::count(*traceStats(LinkedTrace(trace), {}).findings, "leak",
                              &Finding::code) > 0;
}

TEST(HardToRecord, WorkThatTheDeviceLaunchesIsFlagged) {
    for (const char* scenario : {"child_kernel", "device_graph"}) {
        CAPTURE_OR_SKIP(run, scenario);
        EXPECT_THAT(healthCodes(run.trace), ElementsAre("device_launches"));
    }
}

TEST(HardToRecord, AGraphOfHostNodesIsHealthy) {
    CAPTURE_OR_SKIP(run, "host_graph");
    EXPECT_THAT(healthCodes(run.trace), IsEmpty());
    EXPECT_EQ(countLifecycle(run.trace)[Lifecycle::GraphLaunch], 2);
    EXPECT_EQ(eventsOf(run.trace, EventKind::Mark).size(), 1U);
}

TEST(HardToRecord, MigrationsAreTransfers) {
    CAPTURE_OR_SKIP(run, "migration");
    if (!run.trace.losses.contains("unrecorded_migrations")) {
        EXPECT_THAT(healthCodes(run.trace), IsEmpty());
        EXPECT_EQ(bytesCopied(run.trace, CopyDirection::HostToDevice), 4 << 20);
    }
}

TEST(HardToRecord, EachCopyOfABatchCounts) {
    CAPTURE_OR_SKIP(run, "batch");
    EXPECT_THAT(healthCodes(run.trace), IsEmpty());
    EXPECT_EQ(countLifecycle(run.trace)[Lifecycle::Memcpy], 1);
    EXPECT_EQ(eventsOf(run.trace, EventKind::Copy).size(), 3U);
    EXPECT_EQ(bytesCopied(run.trace, CopyDirection::HostToDevice), 3 << 20);
}

TEST(HardToRecord, RangesWithWideNamesHoldTheirWork) {
    CAPTURE_OR_SKIP(run, "wide_names");
    for (const char* name : {"started", "Größe", "wide:attributes"}) {
        EXPECT_EQ(countInRange(run.trace, name).counts[Lifecycle::Kernels], 1) << name;
    }
}

TEST(HardToRecord, OnlyABlockThatNothingFreesIsALeak) {
    for (const auto& [scenario, leaks] :
         {std::pair{"resets", false}, {"graph_memory", false}, {"leak", true}}) {
        CAPTURE_OR_SKIP(run, scenario);
        EXPECT_THAT(healthCodes(run.trace), IsEmpty());
        EXPECT_EQ(claimsLeak(run.trace), leaks) << scenario;
    }
}

TEST(HardToRecord, AnAbruptEndLosesNoFinishedWork) {
    for (const auto& [scenario, status] :
         {std::pair{"terminated", 128 + SIGTERM}, {"no_handlers", 0}}) {
        CAPTURE_OR_SKIP(run, scenario);
        EXPECT_EQ(run.status, status);
        EXPECT_EQ(countLifecycle(run.trace)[Lifecycle::Kernels], 20);
        EXPECT_THAT(healthCodes(run.trace), IsEmpty());
        EXPECT_TRUE(run.trace.metadata.contains("gpu_0"));
    }
}

} // namespace
} // namespace solverscope::test
