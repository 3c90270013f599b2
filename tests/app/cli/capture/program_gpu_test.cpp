#include "tests/app/cli/capture/captured.hpp"

#include <csignal>
#include <future>

namespace solverscope::test {
namespace {

using testing::Contains;
using testing::IsEmpty;

#define CAPTURE_TORCH_OR_SKIP(name, scenario)                                                      \
    SKIP_UNLESS_AVAILABLE("cuda-native");                                                          \
    const Captured name(Words{"--"} + torchProgram(scenario));                                     \
    if ((name).outcome.exitCode == 77)                                                             \
    GTEST_SKIP() << "no PyTorch with CUDA"

TEST(GpuProgramCapture, CountsWhatTorchProfilerCountsInASeparateRun) {
    SKIP_UNLESS_AVAILABLE("cuda-native");
    auto separateRun = std::async(std::launch::async, runProgram, torchProgram("mixed-profiled"));
    CAPTURE_TORCH_OR_SKIP(ours, "mixed");
    const Outcome theirs = separateRun.get();
    EXPECT_EQ(ours.outcome.exitCode, 0);
    EXPECT_THAT(ours.problems(), IsEmpty());
    ASSERT_EQ(theirs.exitCode, 0) << theirs.err;
    CountsByName counts = ours.counts("work");
    std::cout << "Ours: " << testing::PrintToString(counts) << "\ntorch.profiler: " << theirs.out;
    const JsonValue expected = theirs.json();
    for (const char* what : {"launch", "memcpy", "stream_sync", "device_sync", "event_sync",
                             "kernels", "gpu_memcpy"}) {
        EXPECT_GT(counts[what], 0) << what;
        EXPECT_EQ(counts[what], expected.value(what, 0)) << what;
    }
}

TEST(GpuProgramCapture, FollowsAProgramThatForks) {
    CAPTURE_TORCH_OR_SKIP(run, "forks");
    std::cout << run.outcome.err;
    EXPECT_EQ(run.outcome.exitCode, run.problems().empty() ? 0 : 1);
    if (run.problems().empty()) {
        EXPECT_EQ(run.trace.processes.size(), 2U);
        EXPECT_EQ(run.counts("add"),
                  (CountsByName{{"launch", 230}, {"kernels", 230}, {"device_sync", 3}}));
    } else {
        // Importing PyTorch may start NVTX, after which a forked child cannot be recorded.
        EXPECT_THAT(run.problems(), testing::ElementsAre("forked_process"));
        EXPECT_EQ(run.counts("add")["kernels"], 200);
    }
}

TEST(GpuProgramCapture, KeepsTheFinishedWorkOfAKilledProgramAndFlagsIt) {
    CAPTURE_TORCH_OR_SKIP(run, "killed");
    std::cout << run.outcome.err;
    EXPECT_EQ(run.outcome.exitCode, 128 + SIGKILL);
    EXPECT_THAT(run.problems(), Contains("no_end_marker"));
    EXPECT_EQ(run.counts("add")["kernels"], 1000);
}

TEST(GpuProgramCapture, GivesEachGraphReplayItsKernels) {
    CAPTURE_TORCH_OR_SKIP(run, "replays");
    EXPECT_EQ(run.outcome.exitCode, 0);
    EXPECT_THAT(run.problems(), IsEmpty());
    CountsByName counts = run.counts("replay");
    EXPECT_EQ(counts["graph_launch"], 5);
    // A replay may also launch kernels that advance the random generator.
    EXPECT_EQ(counts["kernels"] - counts["launch"], 15);
}

TEST(GpuProgramCapture, StepsAsideWhenTheProgramStartsTorchProfiler) {
    CAPTURE_TORCH_OR_SKIP(run, "profiles-itself");
    EXPECT_EQ(run.outcome.exitCode, 1);
    EXPECT_EQ(run.outcome.out, "100 kernels, 100 launches\n");
    EXPECT_THAT(run.problems(), testing::ElementsAre("other_profiler"));
    EXPECT_EQ(run.counts("add")["kernels"], 100);
}

TEST(GpuProgramCapture, KeepsAllOfForkedMultiprocessingChildrenAndOfAnInterruptedProgram) {
    CAPTURE_TORCH_OR_SKIP(run, "pool-then-interrupt");
    EXPECT_EQ(run.outcome.exitCode, 128 + SIGINT);
    EXPECT_THAT(run.problems(), IsEmpty());
    EXPECT_EQ(run.counts("add")["kernels"], 150);
    EXPECT_THAT(cli({"trace", "stats", run.file, "--json"}).out,
                testing::Not(testing::HasSubstr("\"leak\"")));
}

TEST(GpuProgramCapture, CountsTheRangesOfAutogradsThreadInTheStep) {
    CAPTURE_TORCH_OR_SKIP(run, "backward");
    EXPECT_GT(run.counts("step")["kernels"], 40);
}

TEST(GpuProgramCapture, KeepsOnlyTheWindowThatIsAskedFor) {
    SKIP_UNLESS_AVAILABLE("cuda-native");
    for (const Words& window : {Words{"--profiler-api"}, Words{"--range", "transfer"}}) {
        const Captured run(window + Words{"--", testProgram("known_calls"), "window"});
        EXPECT_EQ(run.outcome.exitCode, 0);
        EXPECT_THAT(run.problems(), IsEmpty()) << window.front();
        EXPECT_EQ(
            run.counts(),
            (CountsByName{{"memcpy", 3}, {"memset", 2}, {"gpu_memcpy", 3}, {"gpu_memset", 2}}))
            << window.front();
    }
}

} // namespace
} // namespace solverscope::test
