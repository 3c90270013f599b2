#include "tests/profiler/analysis/traces/program.hpp"
#include "tests/profiler/trace/traces.hpp"

#include <gmock/gmock.h>

#include <random>

namespace solverscope::test {
namespace {

using testing::HasSubstr;

double allPartsNs(const TimeAccount& account) {
    double ns = account.computeNs + account.otherWorkNs;
    for (const LostTime& loss : account.losses) {
        ns += loss.ns;
    }
    return ns;
}

/// Calls and work of two processes at random times, which need not even make sense.
Trace scatteredTrace(unsigned seed) {
    std::mt19937 random(seed);
    const auto below = [&](unsigned limit) { return static_cast<std::int64_t>(random() % limit); };
    constexpr std::array kCalls{"cudaLaunchKernel", "cudaMalloc", "cudaStreamSynchronize",
                                "cudaMemcpyAsync", "cudaGetDevice"};
    const std::int64_t unitNs = seed % 2 == 0 ? 1000 : 50'000;
    TraceBuilder b;
    for (std::uint32_t id = 1; id < 80; ++id) {
        const std::int64_t atNs = below(1000) * unitNs;
        b.on(random() % 2, random() % 2);
        b.add(EventKind::RuntimeCall, kCalls.at(random() % kCalls.size()), atNs, below(20) * unitNs,
              id);
        if (id % 3 != 0) {
            b.add(id % 7 == 0 ? EventKind::Copy : EventKind::Kernel, id % 5 == 0 ? "ncclAll" : "k",
                  atNs + below(50) * unitNs, (1 + below(20)) * unitNs, id % 11 == 0 ? 0 : id);
            setLast(b.trace.events.directions,
                    id % 7 == 0 ? CopyDirection::HostToDevice : CopyDirection::Unknown);
        } else {
            b.add(id % 2 == 0 ? EventKind::Range : EventKind::HostOperation, "span", atNs,
                  below(90) * unitNs);
        }
    }
    b.trace.events.sortByStart();
    return std::move(b.trace);
}

TEST(TimeAccount, AddsUpToTheElapsedTimeAndCountsNoInstantForTwoFindings) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        const Trace trace = scatteredTrace(seed);
        const LinkedTrace linked(trace);
        for (const TraceSelection& selection : std::array<TraceSelection, 3>{
                 WholeTrace{}, NamedRange{"span"}, TimeWindow{200'000, 30'000'000}}) {
            const TraceStats stats = traceStats(linked, selection);
            if (!stats.account) {
                continue;
            }
            const auto elapsedNs = static_cast<double>(*stats.elapsedNs);
            ASSERT_NEAR(allPartsNs(*stats.account), elapsedNs, 1) << seed;
            const DeviceTime& time = stats.devices->front();
            ASSERT_EQ(time.computeNs + time.communicationNs - time.overlapNs + time.transferNs +
                          time.otherNs + time.idleNs,
                      stats.elapsedNs)
                << seed;
            double savingsNs = 0;
            for (const Finding& finding : *stats.findings) {
                savingsNs += *finding.savingNs;
            }
            ASSERT_LE(savingsNs, elapsedNs - stats.account->computeNs + 1) << seed;
        }
    }
}

TEST(TimeAccount, PutsAGapDownToWhatTheLaunchingThreadDid) {
    for (const auto& [range, cause] : {std::pair("enumerate(DataLoader)", LossCause::DataLoader),
                                       std::pair("log", LossCause::HostWork)}) {
        MadeUpProgram p;
        p.repeat("", 4, [&] {
            p.launch(1'000'000);
            p.repeat(range, 1, [&] { p.work(10'000'000); });
        });
        p.launch(1'000'000);
        const TraceStats stats = p.stats();
        EXPECT_EQ((*stats.account)[cause].ns, 4 * 9'000'000);
        EXPECT_EQ(stats.account->longestGaps.front().cause, cause);
        EXPECT_EQ(stats.findings->at(0).code, nameOf(cause));
        EXPECT_THAT(stats.findings->at(0).place, HasSubstr(range));
    }
}

TEST(TimeAccount, TellsAWaitForAnotherStreamFromTheDevicesOwnDelay) {
    for (const bool otherStream : {false, true}) {
        TraceBuilder b;
        b.add(EventKind::RuntimeCall, "cudaLaunchKernel", 0, 10, 1)
            .add(EventKind::RuntimeCall, "cudaLaunchKernel", 10, 10, 2)
            .add(EventKind::Kernel, "first", 10, 90, 1)
            .add(EventKind::Kernel, "second", 150, 50, 2);
        if (otherStream) {
            b.trace.events.tracks.back() =
                b.trace.addTrack({ProcessId{0}, TrackKind::Stream, 0, 8});
        }
        const TraceStats stats = traceStats(LinkedTrace(b.trace), WholeTrace{});
        EXPECT_EQ(
            (*stats.account)[otherStream ? LossCause::StreamWaits : LossCause::DeviceDelay].ns, 50);
    }
}

TEST(TimeAccount, DoesNotTakeALongDelayForTheUsualOne) {
    TraceBuilder b;
    b.add(EventKind::RuntimeCall, "cudaGraphLaunch", 0, 10, 1)
        .add(EventKind::Kernel, "first", 10, 90, 1)
        .add(EventKind::Kernel, "last", 60'000'100, 50, 1);
    const TraceStats stats = traceStats(LinkedTrace(b.trace), WholeTrace{});
    EXPECT_EQ(stats.findings->at(0).code, "late_starts");
    EXPECT_EQ(stats.findings->at(0).savingNs, 60'000'000);
}

TEST(TimeAccount, SaysThatABusyGpuIsBusyAndNamesItsKernels) {
    MadeUpProgram p;
    p.repeat("", 20, [&] {
        p.launch(900'000, "large");
        p.launch(100'000, "small");
    });
    const TraceStats stats = p.stats();
    ASSERT_EQ(stats.findings->size(), 1U);
    EXPECT_EQ(stats.findings->at(0).code, "gpu_bound");
    EXPECT_THAT(stats.findings->at(0).message, HasSubstr("large (18.0 ms) and small (2.00 ms)"));
}

TEST(TimeAccount, AGpuThatIsBusyWithElementwiseKernelsShouldFuseThem) {
    MadeUpProgram p;
    p.repeat("", 20, [&] {
        p.launch(600'000, "vectorized_elementwise_kernel");
        p.launch(400'000, "sgemm");
    });
    const Finding busy = p.stats().findings->at(0);
    EXPECT_THAT(busy.message, HasSubstr("Elementwise kernels take 60%"));
    EXPECT_THAT(busy.remedy, HasSubstr("Fuse"));
}

TEST(TimeAccount, AGpuIsAlsoBusyWithWorkFromBeforeTheRange) {
    TraceBuilder b;
    b.add(EventKind::Range, "step", 0, 1000).add(EventKind::Kernel, "earlier", 0, 300);
    b.add(EventKind::HostOperation, "aten::mm", 5, 20);
    b.add(EventKind::RuntimeCall, "cudaLaunchKernel", 10, 10, 1);
    b.add(EventKind::Kernel, "own", 300, 650, 1);
    const TraceStats stats = traceStats(LinkedTrace(b.trace), NamedRange{"step"});
    const auto busy = std::ranges::find(*stats.findings, "gpu_bound", &Finding::code);
    ASSERT_NE(busy, stats.findings->end());
    EXPECT_THAT(busy->message, HasSubstr("65% of the time, and 30% goes to"));
}

TEST(TimeAccount, DoesNotRankTheStartUpOfAWholeProgram) {
    MadeUpProgram p;
    p.call("cudaFree");
    p.work(500'000'000);
    p.repeat("", 200, [&] { p.launch(1000); });
    EXPECT_EQ(p.stats().findings->at(0).code, "host_work");
    p.trace().metadata["program"] = "program";
    EXPECT_EQ(p.stats().findings->at(0).code, "launch_bound");
    EXPECT_GT((*p.stats().account)[LossCause::StartUp].ns, 500'000'000);
}

} // namespace
} // namespace solverscope::test
