#include "profiler/trace/calls/counts.hpp"
#include "tests/profiler/collector/capture.hpp"
#include "tests/profiler/trace/traces.hpp"

#include <gmock/gmock.h>

#include <csignal>

#include <dlfcn.h>

namespace solverscope::test {
namespace {

using testing::Contains;

TEST(CollectorLibrary, ExportsItsEntryPointsAndHidesItsCode) {
    void* library = dlopen(collectorLibrary().c_str(), RTLD_NOW);
    ASSERT_NE(library, nullptr) << dlerror();
    EXPECT_NE(dlsym(library, "InitializeInjection"), nullptr);
    EXPECT_NE(dlsym(library, "InitializeInjectionNvtx2"), nullptr);
    EXPECT_EQ(dlsym(library, "_ZN11solverscope9Collector6finishEv"), nullptr);
    EXPECT_EQ(dlsym(library, "__cxa_throw"), nullptr);
    dlclose(library);
}

class SimulatedGoodRun : public testing::TestWithParam<const char*> {};

TEST_P(SimulatedGoodRun, IsCompleteAndHealthy) {
    const auto [status, trace] = captureProgram("simulated_cupti", GetParam());
    ASSERT_EQ(status, 0);
    EXPECT_THAT(healthCodes(trace), testing::IsEmpty());
    EXPECT_EQ(trace.processes.size(), 1U);
    EXPECT_EQ(nonZero(countLifecycle(trace)),
              (NamedCounts{{"launch", 5000}, {"kernels", 5000}, {"free", 1}}));
    EXPECT_EQ(nonZero(countInRange(trace, "step").counts),
              (NamedCounts{{"launch", 5000}, {"kernels", 5000}}));
    EXPECT_THAT(trace.strings.texts(), testing::Not(Contains("cudaGetLastError")));
}

INSTANTIATE_TEST_SUITE_P(Collector, SimulatedGoodRun,
                         testing::Values("plain", "unselective", "fork", "reset", "no_handlers",
                                         "own_handler"),
                         [](const auto& run) { return run.param; });

using Fault = std::pair<const char*, const char*>;

class SimulatedFault : public testing::TestWithParam<Fault> {};

TEST_P(SimulatedFault, IsNamedAndLeavesTheProgramRunning) {
    const auto [scenario, code] = GetParam();
    const auto [status, trace] = captureProgram("simulated_cupti", scenario);
    EXPECT_EQ(status, 0);
    ASSERT_THAT(healthCodes(trace), Contains(code));
    EXPECT_EQ(trace.losses.size(), 1U) << listing(trace);
}

INSTANTIATE_TEST_SUITE_P(
    Collector, SimulatedFault,
    testing::Values(Fault{"busy", "other_profiler"}, Fault{"future", "cupti_version"},
                    Fault{"error", "cupti_error"}, Fault{"dropped", "dropped_records"},
                    Fault{"taken_at_once", "buffers_taken_over"},
                    Fault{"taken_later", "buffers_taken_over"}, Fault{"loop_once", "graph_loops"},
                    Fault{"loop_no_wait", "graph_loops"}, Fault{"loop_wrong_wait", "graph_loops"},
                    Fault{"fork_then_cuda", "forked_process"},
                    Fault{"no_migrations", "unrecorded_migrations"}),
    [](const auto& run) { return run.param.first; });

TEST(Collector, FinishesTheRecordBeforeASignalEndsTheProgram) {
    for (const auto& [scenario, signal] :
         {std::pair{"terminated", SIGTERM}, {"interrupted", SIGINT}}) {
        const auto [status, trace] = captureProgram("simulated_cupti", scenario);
        EXPECT_EQ(status, 128 + signal);
        EXPECT_EQ(countLifecycle(trace)[Lifecycle::Kernels], 5000) << scenario;
        EXPECT_THAT(healthCodes(trace), testing::IsEmpty()) << scenario;
    }
}

TEST(Collector, SavesFinishedWorkWithoutWaitingForAFullBuffer) {
    const Trace trace = captureProgram("simulated_cupti", "killed_when_idle").trace;
    EXPECT_EQ(countLifecycle(trace)[Lifecycle::Kernels], 5000);
    EXPECT_THAT(healthCodes(trace), testing::ElementsAre("no_end_marker"));
}

TEST(Collector, LeavesCuptiAloneWithoutADriver) {
    if (dlopen("libcuda.so.1", RTLD_LAZY) != nullptr) {
        GTEST_SKIP() << "this machine has an NVIDIA driver";
    }
    const auto [status, trace] = captureProgram("simulated_cupti", "no_driver");
    EXPECT_EQ(status, 0);
    EXPECT_TRUE(trace.events.empty());
    EXPECT_EQ(trace.losses.at("cupti_error").detail, "no NVIDIA driver is installed");
}

TEST(Collector, ReleasesTheBlocksOfAContextThatEnds) {
    const Trace trace = captureProgram("simulated_cupti", "context_ends").trace;
    EXPECT_THAT(eventsOf(trace, EventKind::Release),
                testing::ElementsAre(testing::Field(&Event::address, 0x1000)));
}

TEST(Collector, RecordsEveryCallOnRequest) {
    const Trace trace = captureProgram("simulated_cupti", "plain", {.everyCall = true}).trace;
    EXPECT_THAT(trace.strings.texts(), Contains("cudaGetLastError"));
}

TEST(Collector, LeavesAProgramThatUsesNvtxRunningWithoutAGpu) {
    const auto [status, trace] = captureProgram("known_calls", "no_device");
    EXPECT_EQ(status, 77);
    EXPECT_EQ(trace.processes.size(), 1U);
    EXPECT_THAT(healthCodes(trace), testing::Not(testing::IsEmpty()));
}

TEST(Collector, GivesEachLaunchOfAGraphLoopItsPasses) {
    for (const char* scenario : {"loop", "loop_named"}) {
        const Trace trace = captureProgram("simulated_cupti", scenario).trace;
        EXPECT_THAT(healthCodes(trace), testing::IsEmpty()) << scenario;
        std::vector<std::uint32_t> launches;
        for (const Event& kernel : eventsOf(trace, EventKind::Kernel)) {
            if (kernel.graph != 0) {
                launches.push_back(kernel.correlation);
            }
        }
        EXPECT_THAT(launches, testing::ElementsAre(4, 4, 4, 4, 6, 6, 6, 6)) << scenario;
    }
}

TEST(Collector, AShortProgramThatIsKilledLeavesMostOfItsRecords) {
    const Trace trace = captureProgram("simulated_cupti", "killed_early").trace;
    EXPECT_GT(countLifecycle(trace)[Lifecycle::Kernels], 150);
}

TEST(Collector, AKilledProgramLeavesItsFullBuffers) {
    const auto [status, trace] = captureProgram("simulated_cupti", "killed");
    EXPECT_EQ(status, 128 + SIGKILL);
    EXPECT_GT(countLifecycle(trace)[Lifecycle::Kernels], 4000);
    EXPECT_THAT(healthCodes(trace), Contains("no_end_marker"));
}

} // namespace
} // namespace solverscope::test
