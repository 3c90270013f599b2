#include "profiler/trace/calls/counts.hpp"
#include "tests/profiler/trace/traces.hpp"

#include <gmock/gmock.h>

namespace solverscope::test {
namespace {

using enum EventKind;

/// The first thread launches once in "step", and the second at 20, 40 and 60.
class TwoThreads : public testing::Test {
protected:
    TwoThreads() {
        b.add(Range, "step", 0, 100);
        for (const std::uint32_t timeNs : {41U, 20U, 40U, 60U}) {
            b.on(0, timeNs == 41 ? 0 : 1).add(RuntimeCall, "cudaLaunchKernel", timeNs, 2, timeNs);
            b.add(Kernel, "axpy", 200 + timeNs, 1, timeNs);
        }
    }

    std::optional<std::int64_t> kernelsIn(const char* range) {
        return countInRange(b.trace, range).counts[Lifecycle::Kernels];
    }

    TraceBuilder b;
};

TEST_F(TwoThreads, AThreadBelongsExceptWhileItIsInARangeOfItsOwn) {
    EXPECT_EQ(kernelsIn("step"), 4);
    b.add(Range, "load", 30, 20);
    EXPECT_EQ(kernelsIn("step"), 3);
    EXPECT_EQ(kernelsIn("load"), 1);
    b.add(Range, "thread", -50, 500);
    EXPECT_EQ(kernelsIn("step"), 1);
    b.add(Range, "step", 35, 30);
    EXPECT_EQ(kernelsIn("step"), 3);
}

TEST_F(TwoThreads, TheRangesOfLibrariesAreNotAThreadsOwn) {
    b.add(Range, "nccl:all_reduce", 15, 10).add(Range, "NCCL:ncclAllReduce", 35, 10);
    b.add(Range, "MmBackward0, seq = 4, op_id = 9", 55, 10);
    EXPECT_EQ(kernelsIn("step"), 4);
    EXPECT_EQ(kernelsIn("nccl:all_reduce"), 1);
}

TEST_F(TwoThreads, NorAreThoseOfTheBackwardPass) {
    b.add(HostOperation, "autograd::engine::evaluate_function: MmBackward0", 10, 40);
    b.add(Range, "hook", 15, 10).add(Range, "hook", 55, 10);
    EXPECT_EQ(kernelsIn("step"), 3);
    b.trace.tracks[1].name = b.trace.strings.intern("thread 101 (pt_autograd_0)");
    EXPECT_EQ(kernelsIn("step"), 4);
}

} // namespace
} // namespace solverscope::test
