#include "profiler/trace/calls/calls.hpp"
#include "tests/profiler/trace/formats/imports.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <random>

namespace solverscope::test {
namespace {

/// A PyTorch trace of several processes. Each kernel is named after the thread that launched it.
class MergedFile : public testing::Test {
protected:
    void call(int pid, int id, int ts, const char* name = "cudaLaunchKernel", int tid = 0) {
        events.push_back(fmt::format(
            R"({{"ph":"X","cat":"cuda_runtime","name":"{}","pid":{},"tid":{},"ts":{},"dur":2,)"
            R"("args":{{"correlation":{}}}}})",
            name, pid, tid == 0 ? pid : tid, ts, id));
    }

    void kernel(int tid, int id, int ts, int device, std::optional<int> pid = {}) {
        events.push_back(
            fmt::format(R"({{"ph":"X","cat":"kernel","name":"{}","pid":{},"tid":7,"ts":{},"dur":1,)"
                        R"("args":{{"device":{},"correlation":{}}}}})",
                        tid, pid.value_or(device), ts, device, id));
    }

    void flow(int id, int pid, int fromTs, int device, int toTs) {
        constexpr const char* kEnd =
            R"({{"ph":"{}","cat":"ac2g","id":{},"pid":{},"tid":{},"ts":{}}})";
        events.push_back(fmt::format(kEnd, 's', id, pid, pid, fromTs));
        events.push_back(fmt::format(kEnd, 'f', id, device, 7, toTs));
    }

    /// For each kernel in order of name and start: "KERNEL by THREAD", or "by none".
    static std::vector<std::string> launchers(const Trace& trace) {
        const CallLinks links = linkCalls(trace);
        std::vector<std::string> found;
        for (EventIndex i = 0; i < trace.events.size(); ++i) {
            if (const EventIndex call = links.owners[i]; isDeviceWork(trace.events.kinds[i])) {
                found.push_back(
                    trace.eventName(i) + " by " +
                    (call == kNoCall
                         ? "none"
                         : std::to_string(
                               trace.tracks[static_cast<std::size_t>(trace.events.tracks[call])]
                                   .id)));
            }
        }
        std::ranges::sort(found);
        return found;
    }

    void expectInAnyOrder(const std::vector<std::string>& expected, const HealthCodes& codes = {}) {
        std::mt19937 random(1);
        for (int order = 0; order < 12; ++order) {
            std::ranges::shuffle(events, random);
            const std::string text = fmt::format(" [{}]", fmt::join(events, ",\n"));
            const Trace trace = openBytes(order % 2 == 0 ? text : gzipped(text));
            ASSERT_EQ(launchers(trace), expected) << text;
            ASSERT_EQ(healthCodes(trace), codes) << text;
        }
    }

    std::vector<std::string> events;
};

TEST_F(MergedFile, TimesTellTheCallsApart) {
    for (const int pid : {10, 20, 30}) {
        call(pid, 1, pid);
        kernel(pid, 1, pid + 5, 0);
    }
    expectInAnyOrder({"10 by 10", "20 by 20", "30 by 30"});
}

TEST_F(MergedFile, ADeviceIsKnownByItsOtherWorkEvenWhereTheClocksAreSkewed) {
    call(10, 1, 100);
    call(20, 1, 110);
    kernel(10, 1, 500, 0);
    kernel(20, 1, 107, 1);
    call(10, 2, 600);
    kernel(10, 2, 700, 0);
    expectInAnyOrder({"10 by 10", "10 by 10", "20 by 20"});
}

TEST_F(MergedFile, WorkIsAmbiguousUntilAFlowOfItsOwnLeadsToIt) {
    call(10, 1, 100);
    call(20, 1, 110);
    kernel(10, 1, 600, 0);
    kernel(20, 1, 500, 1);
    flow(1, 10, 100, 0, 600);
    flow(1, 20, 110, 1, 500);
    expectInAnyOrder({"10 by 20", "20 by 10"}, {"ambiguous_launches"});
    flow(2, 10, 101, 0, 600);
    expectInAnyOrder({"10 by 10", "20 by 20"});
}

TEST_F(MergedFile, WorkThatIsListedUnderAProcessIsItsOwn) {
    call(10, 1, 100);
    call(20, 1, 110);
    kernel(10, 1, 600, 0, 10);
    kernel(20, 1, 500, 0, 20);
    expectInAnyOrder({"10 by 10", "20 by 20"});
}

TEST_F(MergedFile, ASharedDeviceIsNotGivenToTheOneProcessThatIsKnownOnIt) {
    call(10, 1, 100);
    call(20, 1, 110);
    kernel(10, 1, 500, 0);
    kernel(20, 1, 600, 0);
    call(10, 2, 700);
    kernel(10, 2, 800, 0);
    expectInAnyOrder({"10 by 10", "10 by 10", "20 by 20"}, {"ambiguous_launches"});
}

TEST_F(MergedFile, AKernelNeedsACallThatCanLaunchIt) {
    call(10, 1, 100, "cudaMalloc");
    call(30, 1, 105, "cudaGetDevice");
    call(20, 1, 110);
    kernel(20, 1, 500, 0);
    expectInAnyOrder({"20 by 20"});
}

TEST_F(MergedFile, WorkFromBeforeTheRecordingTakesNoCallOfAnotherProcess) {
    call(10, 1, 100);
    kernel(10, 1, 500, 0);
    kernel(20, 1, 400, 1);
    call(20, 2, 600);
    kernel(20, 2, 700, 1);
    expectInAnyOrder({"10 by 10", "20 by 20", "20 by none"});
}

TEST_F(MergedFile, AGraphEndsBeforeTheDeviceSyncThatFollowsIt) {
    for (const int pid : {1000, 2000}) {
        call(pid, 1, pid, "cudaGraphLaunch");
        kernel(pid, 1, pid + 3, 0);
        kernel(pid, 1, pid + 5, 0);
        call(pid, 2, pid + 9, "cudaDeviceSynchronize");
    }
    expectInAnyOrder({"1000 by 1000", "1000 by 1000", "2000 by 2000", "2000 by 2000"});
}

TEST_F(MergedFile, ProcessesWithOnePidKeepTheirCalls) {
    for (const int tid : {10, 20}) {
        call(5, 1, tid, "cudaLaunchKernel", tid);
        kernel(tid, 1, tid + 5, tid / 10);
    }
    expectInAnyOrder({"10 by 10", "20 by 20"});
    EXPECT_EQ(importedCounts(openBytes(fmt::format("[{}]", fmt::join(events, ",")))).at("launch"),
              2);
}

TEST(MergedCsv, SettlesIdsAsTheJsonDoes) {
    const Trace trace =
        openBytes("Start,Duration,Name,CorrID,Pid,Tid\n"
                  "100,1,cudaLaunchKernel,4,50,50\n900000,1,cudaLaunchKernel,4,60,60\n"
                  "Start,Duration,CorrId,Strm,Name\n200,1,4,7,a\n900100,1,4,7,b\n");
    EXPECT_THAT(linkCalls(trace).owners, testing::ElementsAre(0, 0, 2, 2));
    EXPECT_EQ(healthCodes(trace), HealthCodes{});
}

} // namespace
} // namespace solverscope::test
