#include "profiler/trace/health/health.hpp"

#include "profiler/trace/record/losses.hpp"
#include "tests/profiler/trace/traces.hpp"

#include <gmock/gmock.h>

namespace solverscope::test {
namespace {

using enum EventKind;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Health : public testing::Test {
protected:
    Health() { b.add(RuntimeCall, "cudaLaunchKernel", 10, 5, 1).add(Kernel, "axpy", 20, 5, 1); }

    TraceBuilder b;
};

TEST_F(Health, AGoodTraceIsHealthy) {
    EXPECT_TRUE(assessHealth(b.trace).healthy());
}

TEST_F(Health, EveryLossIsReportedWithItsNumbers) {
    for (const char* counter :
         {loss::kDroppedRecords, loss::kNoEndMarker, loss::kOtherProfiler, loss::kBuffersTakenOver,
          loss::kCuptiVersion, loss::kCuptiError, loss::kForkedProcess, loss::kBrokenRanges,
          loss::kGraphLoops, loss::kMissingWindow, "a_counter_of_a_later_release"}) {
        Trace trace = b.trace;
        trace.addLoss(counter, 40, "first");
        trace.addLoss(counter, 2, "second");
        ASSERT_THAT(healthCodes(trace), ElementsAre(counter));
        EXPECT_THAT(assessHealth(trace).problems[0].message, HasSubstr("42 (first)"));
    }
}

TEST_F(Health, UntimedWorkIsReported) {
    b.add(Copy, "memcpy", 0, kUnknown, 2);
    EXPECT_THAT(healthCodes(b.trace), ElementsAre("untimed_records"));
}

TEST_F(Health, AKernelOfAnotherProcessDoesNotAnswerALaunch) {
    b.on(1).add(RuntimeCall, "cudaLaunchKernel", 10, 5, 1);
    EXPECT_THAT(healthCodes(b.trace), ElementsAre("launches_without_kernels"));
}

TEST_F(Health, AGraphLaunchNeedsWorkToo) {
    b.add(RuntimeCall, "cudaGraphLaunch", 30, 5, 2);
    EXPECT_THAT(healthCodes(b.trace), ElementsAre("launches_without_kernels"));
    b.add(Memset, "memset", 40, 5, 2);
    EXPECT_THAT(healthCodes(b.trace), IsEmpty());
}

TEST_F(Health, AGraphThatIsKnownToHaveNoWorkNeedsNone) {
    b.add(RuntimeCall, "cudaGraphLaunch", 30, 5, 2)
        .add(Mark, "graph without device work", 31, 0, 2);
    EXPECT_THAT(healthCodes(b.trace), IsEmpty());
    b.add(RuntimeCall, "cudaGraphLaunch", 40, 5, 3);
    EXPECT_THAT(healthCodes(b.trace), ElementsAre("launches_without_kernels"));
}

TEST_F(Health, TheDriverCallUnderALaunchMayOwnTheKernel) {
    b.add(RuntimeCall, "cudaLaunchKernel", 30, 9, 2).add(DriverCall, "cuLaunchKernel", 32, 5, 3);
    b.add(Kernel, "axpy", 50, 5, 3);
    EXPECT_THAT(healthCodes(b.trace), IsEmpty());
}

TEST_F(Health, AFailedLaunchNeedsNoKernel) {
    b.add(RuntimeCall, "cudaLaunchKernel", 30, 5, 2);
    setLast(b.trace.events.failed, 1);
    EXPECT_THAT(healthCodes(b.trace), IsEmpty());
}

TEST_F(Health, OnlyAFinishedStreamCaptureExcusesItsLaunches) {
    b.add(RuntimeCall, "cudaStreamBeginCapture", 30, 5, 2);
    b.add(RuntimeCall, "cudaLaunchKernel", 40, 5, 3);
    EXPECT_THAT(healthCodes(b.trace), ElementsAre("launches_without_kernels"));
    b.add(RuntimeCall, "cudaStreamEndCapture", 50, 5, 4);
    EXPECT_THAT(healthCodes(b.trace), IsEmpty());
    b.add(RuntimeCall, "cudaLaunchKernel", 60, 5, 5);
    EXPECT_THAT(healthCodes(b.trace), ElementsAre("launches_without_kernels"));
}

TEST_F(Health, ASourceThatCannotShowKernelsIsNotBlamedForThem) {
    b.add(RuntimeCall, "cudaLaunchKernel", 30, 5, 2).trace.coverage.kernels = false;
    EXPECT_THAT(healthCodes(b.trace), IsEmpty());
}

TEST_F(Health, AnImportWithoutCudaIsNotBlamedOnOurCollector) {
    Trace trace = TraceBuilder().add(Range, "step", 10, 5).trace;
    EXPECT_THAT(assessHealth(trace).problems.at(0).message, testing::HasSubstr("collector"));
    trace.metadata[kImportedFromKey] = "chrome_json";
    EXPECT_THAT(assessHealth(trace).problems.at(0).message, testing::HasSubstr("--trace=cuda"));
}

TEST_F(Health, RangesAloneAreNoCudaUse) {
    EXPECT_THAT(healthCodes(TraceBuilder().add(Range, "step", 10, 5).trace),
                ElementsAre("no_cuda"));
}

} // namespace
} // namespace solverscope::test
