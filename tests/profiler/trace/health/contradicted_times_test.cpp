#include "profiler/trace/health/contradicted_times.hpp"

#include "profiler/trace/health/health.hpp"
#include "tests/profiler/trace/traces.hpp"

#include <gmock/gmock.h>

#include <random>

namespace solverscope::test {
namespace {

using enum EventKind;

constexpr std::int64_t kMillisecond = 1'000'000;

/// A kernel that is launched at 1 ms and runs from 2 ms to 5 ms.
class DeviceTimes : public testing::Test {
protected:
    DeviceTimes() {
        b.add(RuntimeCall, "cudaLaunchKernel", kMillisecond, 5, 1);
        b.add(Kernel, "axpy", 2 * kMillisecond, 3 * kMillisecond, 1);
    }

    std::int64_t contradictions(const AwaitedStreams& awaited = {}) {
        return contradictedTimes(b.trace, linkCalls(b.trace), awaited).count;
    }

    /// An early, short kernel.
    void useStream(std::int64_t device, std::int64_t id) {
        b.add(RuntimeCall, "cudaLaunchKernel", 0, 5, 8).add(Kernel, "axpy", 10, 5, 8);
        b.trace.events.tracks.back() =
            b.trace.addTrack({ProcessId{0}, TrackKind::Stream, device, id});
    }

    TraceBuilder b;
};

TEST_F(DeviceTimes, WorkMayPrecedeItsLaunchOnlyByTheSkew) {
    b.trace.events.startsNs[1] = kMillisecond - kClockSkewNs;
    EXPECT_THAT(healthCodes(b.trace), testing::IsEmpty());
    b.trace.events.startsNs[1] = 0;
    ASSERT_THAT(healthCodes(b.trace), testing::ElementsAre("contradicted_times"));
    EXPECT_THAT(assessHealth(b.trace).problems[0].message,
                testing::HasSubstr("precedes its launch by 1.000 ms"));
}

TEST_F(DeviceTimes, KernelsMayOverlapOnOneStream) {
    b.add(RuntimeCall, "cudaLaunchKernel", kMillisecond + 10, 5, 2);
    b.add(Kernel, "next", 3 * kMillisecond, kMillisecond, 2);
    b.add(RuntimeCall, "cudaStreamSynchronize", 2 * kMillisecond, 3 * kMillisecond, 3);
    EXPECT_THAT(healthCodes(b.trace), testing::IsEmpty());
}

TEST_F(DeviceTimes, AStreamSyncContradictsOnlyIfItMustHaveBeenForABusyStream) {
    b.add(RuntimeCall, "cudaStreamSynchronize", 2 * kMillisecond, 900, 2);
    EXPECT_EQ(contradictions(), 0);
    b.trace.events.durationsNs.back() = kMillisecond;
    EXPECT_EQ(contradictions(), 1);
    useStream(0, 9);
    EXPECT_EQ(contradictions(), 0);
    EXPECT_EQ(contradictions({{correlationKey(b.trace, 2), 9}}), 0);
    EXPECT_EQ(contradictions({{correlationKey(b.trace, 2), 7}}), 1);
}

TEST_F(DeviceTimes, ADeviceSyncWaitsForEveryStreamOfOneDevice) {
    b.add(RuntimeCall, "cudaDeviceSynchronize", 2 * kMillisecond, 900, 2);
    useStream(0, 9);
    EXPECT_EQ(contradictions(), 1);
    b.trace.tracks.back().device = 1;
    EXPECT_EQ(contradictions(), 0);
}

TEST_F(DeviceTimes, OnlyASynchronousDownloadEndsWithinItsCall) {
    for (const char* name : {"cudaMemcpyAsync", "INVALID", "cudaMemcpy"}) {
        EXPECT_EQ(contradictions(), 0) << name;
        const auto id = static_cast<std::uint32_t>(b.trace.events.size());
        b.add(RuntimeCall, name, 6 * kMillisecond + 10L * id, 5, id);
        b.add(Copy, "memcpy", 7 * kMillisecond, 5, id);
        setLast(b.trace.events.directions, CopyDirection::DeviceToHost);
    }
    EXPECT_EQ(contradictions(), 1);
    setLast(b.trace.events.directions, CopyDirection::HostToDevice);
    EXPECT_EQ(contradictions(), 0);
}

TEST(ContradictedTimes, OfDeviceSyncsMatchBruteForce) {
    for (unsigned seed = 0; seed < 50; ++seed) {
        std::mt19937 random(seed);
        const auto below = [&](unsigned limit) { return static_cast<unsigned>(random() % limit); };
        TraceBuilder b;
        std::vector<std::array<std::int64_t, 3>> work;
        std::vector<std::array<std::int64_t, 3>> syncs;
        for (unsigned slot = 0; slot < 40; ++slot) {
            const unsigned id = 1 + slot * 17 % 40;
            const unsigned process = below(2);
            const std::int64_t startNs = id * kClockSkewNs;
            b.on(process, below(2));
            if (below(3) == 0) {
                b.add(RuntimeCall, "cudaDeviceSynchronize", startNs, 9, id);
                syncs.push_back({process, startNs, startNs + 9});
            } else {
                const std::int64_t lengthNs = below(5 * kClockSkewNs);
                b.add(RuntimeCall, "cudaLaunchKernel", startNs, 9, id)
                    .add(Kernel, "k", startNs, lengthNs, id);
                work.push_back({process, startNs, startNs + lengthNs});
            }
        }
        const auto expected = std::ranges::count_if(syncs, [&](const auto& sync) {
            return std::ranges::any_of(work, [&](const auto& kernel) {
                return kernel[0] == sync[0] && kernel[1] < sync[1] &&
                       kernel[2] > sync[2] + kClockSkewNs;
            });
        });
        ASSERT_EQ(contradictedTimes(b.trace, linkCalls(b.trace)).count, expected) << seed;
    }
}

} // namespace
} // namespace solverscope::test
