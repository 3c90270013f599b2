#include "profiler/analysis/traces/trace_stats.hpp"

#include "profiler/analysis/traces/wording.hpp"
#include "profiler/trace/calls/counts.hpp"
#include "solverscope/error.hpp"
#include "tests/profiler/analysis/traces/program.hpp"
#include "tests/profiler/trace/traces.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <limits>
#include <random>

namespace solverscope::test {
namespace {

constexpr std::int64_t kTicks = 400;

/// Two processes with a device each, on a clock so short that every tick can be looked at. An
/// event's address says when its call started, and a block's when it is released.
struct RandomTrace {
    explicit RandomTrace(unsigned seed) : random(seed) {
        TraceBuilder b;
        b.trace.tracks[5].device = below(2);
        for (std::int64_t n = 1 + below(5); n > 0; --n) {
            b.on(below(2)).add(EventKind::Range, "step", below(250), below(60));
        }
        for (std::uint32_t id = 1; id <= 40; ++id) {
            const std::int64_t startNs = below(250);
            b.on(id % 2, below(2))
                .add(EventKind::RuntimeCall, "cudaLaunchKernel", startNs, 1, id / 2 + 1);
            for (std::int64_t n = 1 + below(2); n > 0; --n) {
                b.add(EventKind::Kernel, "kernel", startNs + below(60), below(12), id / 2 + 1);
                setLast(b.trace.events.addresses, static_cast<std::uint64_t>(startNs));
            }
        }
        trace = b.trace;
        trace.events.sortByStart();
    }

    unsigned below(unsigned limit) { return static_cast<unsigned>(random() % limit); }

    [[nodiscard]] bool inStep(ProcessId process, std::int64_t tick) const {
        for (std::size_t i = 0; i < trace.events.size(); ++i) {
            if (trace.events.kinds[i] == EventKind::Range && trace.eventProcess(i) == process &&
                trace.events.startsNs[i] <= tick && tick < trace.events.endNs(i)) {
                return true;
            }
        }
        return false;
    }

    std::mt19937 random;
    Trace trace;
};

using Ticks = std::array<bool, kTicks>;

void mark(Ticks& ticks, std::int64_t fromNs, std::int64_t toNs) {
    std::fill(ticks.begin() + fromNs, ticks.begin() + std::max(fromNs, toNs), true);
}

template <class Chosen>
std::vector<DeviceTime> timesByTick(const Trace& trace, const Ticks& lasts, const Chosen& chosen) {
    std::map<std::int64_t, std::pair<Ticks, Ticks>> devices;
    for (const Event& kernel : eventsOf(trace, EventKind::Kernel)) {
        const Track& track = trace.tracks[static_cast<std::size_t>(kernel.track)];
        auto& [own, other] = devices[track.device];
        mark(chosen(kernel, track) ? own : other, kernel.startNs,
             kernel.startNs + kernel.durationNs);
    }
    std::vector<DeviceTime> times;
    for (const auto& [device, ticks] : devices) {
        DeviceTime& time = times.emplace_back(DeviceTime{device});
        for (std::size_t t = 0; t < lasts.size(); ++t) {
            (ticks.first[t]    ? time.busyNs
             : ticks.second[t] ? time.otherNs
                               : time.idleNs) += lasts[t];
        }
        time.computeNs = time.busyNs;
    }
    return times;
}

TEST(TraceWindows, MatchBruteForceAndAddUp) {
    for (unsigned seed = 0; seed < 100; ++seed) {
        RandomTrace r(seed);
        const LinkedTrace linked(r.trace);
        const std::int64_t from = r.below(200);
        const std::int64_t to = from + r.below(150);
        Ticks lasts{};
        mark(lasts, from, to);
        const TraceStats inside = traceStats(linked, TimeWindow{from, to});
        ASSERT_EQ(inside.devices, timesByTick(r.trace, lasts, [](auto&&...) { return true; }))
            << seed;
        ASSERT_EQ(inside.summary.totals[Lifecycle::Kernels],
                  std::ranges::count_if(eventsOf(r.trace, EventKind::Kernel), [&](const Event& e) {
                      return from <= e.startNs && e.startNs < to;
                  }));

        const TraceStats before =
            traceStats(linked, TimeWindow{std::numeric_limits<std::int64_t>::min(), from});
        const TraceStats after = traceStats(linked, TimeWindow{to, kTicks});
        const TraceStats whole = traceStats(linked, WholeTrace{});
        const auto sum = [&](const auto& of) { return *of(before) + *of(inside) + *of(after); };
        const auto launches = [](const TraceStats& s) {
            return s.summary.totals[Lifecycle::Launch];
        };
        const auto busy = [](const TraceStats& s) { return s.deviceTotal(&DeviceTime::busyNs); };
        ASSERT_EQ(sum(launches), launches(whole)) << seed;
        ASSERT_EQ(sum(busy), busy(whole)) << seed;
    }
}

TEST(TraceRanges, OwnTheWorkTheyLaunchAsBruteForceSays) {
    for (unsigned seed = 0; seed < 100; ++seed) {
        RandomTrace r(seed);
        const auto chosen = [&](const Event& kernel, const Track& track) {
            return r.inStep(track.process, static_cast<std::int64_t>(kernel.address));
        };
        Ticks lasts{};
        for (const Event& range : eventsOf(r.trace, EventKind::Range)) {
            mark(lasts, range.startNs, range.startNs + range.durationNs);
        }
        std::int64_t kernelNs = 0;
        for (const Event& kernel : eventsOf(r.trace, EventKind::Kernel)) {
            if (chosen(kernel, r.trace.tracks[static_cast<std::size_t>(kernel.track)])) {
                mark(lasts, static_cast<std::int64_t>(kernel.address),
                     kernel.startNs + kernel.durationNs);
                kernelNs += kernel.durationNs;
            }
        }
        const TraceStats stats = traceStats(LinkedTrace(r.trace), NamedRange{"step"});
        ASSERT_EQ(stats.devices, timesByTick(r.trace, lasts, chosen)) << seed;
        ASSERT_EQ(stats.elapsedNs, std::ranges::count(lasts, true)) << seed;
        ASSERT_EQ(stats.tallies.kernels.empty() ? 0 : stats.tallies.kernels[0].totalNs, kernelNs);
        ASSERT_EQ(stats.summary.totals, countInRange(r.trace, "step").counts) << seed;
    }
}

TEST(TraceMemory, MatchesBruteForce) {
    for (unsigned seed = 0; seed < 100; ++seed) {
        std::mt19937 random(seed);
        const auto below = [&](unsigned limit) { return static_cast<unsigned>(random() % limit); };
        const std::int64_t from = 1 + below(60);
        const std::int64_t to = from + 1 + below(60);
        Trace trace = TraceBuilder().trace;
        // Both processes use the same few addresses; some releases are of nothing known.
        std::map<std::pair<unsigned, unsigned>, std::pair<std::int64_t, std::int64_t>> live;
        MemoryCurve expected;
        for (std::int64_t tick = 0; tick < 125; ++tick) {
            const std::pair key(below(2), 1 + below(6));
            const bool release = tick > 0 && (live.contains(key) || below(4) == 0);
            const bool pinned = tick > 0 && !release && below(5) == 0;
            const std::int64_t bytes = 1 + below(1000);
            trace.events.add({.kind = release ? EventKind::Release : EventKind::Allocation,
                              .track = TrackId{3 * key.first + 2},
                              .startNs = tick,
                              .durationNs = 0,
                              .bytes = release ? kUnknown : bytes,
                              .address = key.second,
                              .destination = pinned ? MemoryKind::Pinned : MemoryKind::Device});
            if (release) {
                live.erase(key);
            } else if (!pinned) {
                live[key] = {tick, bytes};
                expected.allocatedBytes += from <= tick && tick < to ? bytes : 0;
            }
            std::int64_t level = 0;
            for (const auto& block : live) {
                level += block.second.second;
            }
            expected.startBytes = tick < from ? level : expected.startBytes;
            if (tick >= from - 1 && tick < to) {
                expected.peakBytes = std::max(expected.peakBytes, level);
            }
        }
        for (const auto& [key, block] : live) {
            expected.neverFreedBytes += from <= block.first && block.first < to ? block.second : 0;
        }
        const MemoryCurve found =
            traceStats(LinkedTrace(trace), TimeWindow{from, to}).memory->at(0);
        const auto figures = [](const MemoryCurve& c) {
            return std::array{c.startBytes, c.peakBytes, c.allocatedBytes, c.neverFreedBytes};
        };
        ASSERT_EQ(figures(found), figures(expected)) << seed;
    }
}

TEST(TraceStats, SummariseByNameAndDirectionPerRepetitionAndIteration) {
    MadeUpProgram p;
    p.copy(CopyDirection::HostToDevice, 5000, MemoryKind::Pinned);
    for (const char* step : {"ProfilerStep#8", "ProfilerStep#9"}) {
        p.repeat(step, 1, [&] {
            p.launch(100, "short", "cudaLaunchKernel_v7000");
            p.launch(900, "short");
            p.launch(4000, "long");
            p.copy(CopyDirection::DeviceToHost, 8, MemoryKind::Pinned);
        });
    }
    p.trace().metadata = {{kMeasuredRangeKey, "ProfilerStep"}, {"iterations", "3"}};
    const TraceStats stats = p.stats(defaultSelection(p.trace()));
    EXPECT_THAT(stats.tallies.kernels, testing::ElementsAre(Tally{"long", 2, 2, 8000, 4000, 4000},
                                                            Tally{"short", 4, 4, 2000, 100, 900}));
    EXPECT_EQ(stats.tallies.calls.at(0), (Tally{"cudaLaunchKernel", 6, 6, 30000, 5000, 5000}));
    EXPECT_THAT(stats.tallies.transfers,
                testing::ElementsAre(Tally{"device to host", 2, 2, 2000, 1000, 1000, 16}));
    EXPECT_EQ(stats.perRepetition(6), 3);
    EXPECT_EQ(stats.perIteration(6), 1);
    EXPECT_EQ(p.stats().iterations, std::nullopt);
    EXPECT_EQ(p.stats().copiedBytes(), 5016);
    EXPECT_EQ(p.stats(NamedRange{"ProfilerStep#9"}).summary.repetitions, 1);
}

TEST(TraceStats, OfASummaryHaveCountsAndNoTimeline) {
    Trace trace;
    trace.coverage = {.kernels = false, .copies = false, .memsets = false, .allocations = false};
    trace.summaries = {{EventKind::RuntimeCall, trace.strings.intern("cudaMalloc"), 5, 700}};
    const TraceStats stats = traceStats(LinkedTrace(trace), WholeTrace{});
    EXPECT_EQ(stats.summary.totals, countLifecycle(trace));
    EXPECT_THAT(stats.tallies.calls, testing::ElementsAre(Tally{"cudaMalloc", 5, 5, 700}));
    EXPECT_FALSE(stats.elapsedNs || stats.devices || stats.memory || stats.findings ||
                 stats.roundTrips.count || stats.copiedBytes());
    EXPECT_EQ(traceStats(LinkedTrace(trace), TimeWindow{0, 9}).summary.totals, LifecycleCounts{});
}

TEST(TraceStats, OfAMissingRangeAreUnknownAndUnhealthy) {
    MadeUpProgram p;
    p.repeat("step", 1, [&] { p.launch(10); });
    const TraceStats stats = p.stats(NamedRange{"other"});
    EXPECT_EQ(stats.summary.totals, LifecycleCounts{});
    EXPECT_THAT(stats.summary.health.problems.at(0).message, testing::HasSubstr("it has step"));
}

TEST(TraceStats, OfNothingTimedHaveNoElapsedTime) {
    TraceBuilder b;
    b.add(EventKind::Range, "step", 0, kUnknown).add(EventKind::Kernel, "late", 0, kUnknown);
    const LinkedTrace linked(b.trace);
    EXPECT_EQ(traceStats(linked, WholeTrace{}).elapsedNs, std::nullopt);
    EXPECT_THAT(traceStats(linked, WholeTrace{}).tallies.kernels,
                testing::ElementsAre(Tally{"late", 1}));
    EXPECT_EQ(traceStats(linked, NamedRange{"step"}).summary.totals, LifecycleCounts{});
}

TEST(TraceStats, DoNotWrapAroundOrTakeEventsOutOfOrder) {
    TraceBuilder b;
    for (int i = 0; i < 3; ++i) {
        b.add(EventKind::Kernel, "endless", i, kTimeLimitNs - 1);
    }
    EXPECT_EQ(traceStats(LinkedTrace(b.trace), WholeTrace{}).tallies.kernels.at(0).totalNs,
              std::numeric_limits<std::int64_t>::max());
    b.add(EventKind::Kernel, "early", 0, 1);
    EXPECT_THROW(LinkedTrace{b.trace}, Error);
}

TEST(Wording, KeepsThreeDigitsAndWholeCharacters) {
    EXPECT_EQ(wording::duration(999'600), "1.00 ms");
    EXPECT_EQ(wording::size(1536), "1.50 KiB");
    EXPECT_EQ(wording::shortName("void a::(anonymous namespace)::k<b::T>(int, f(x))", 9), "k<T>");
    EXPECT_EQ(wording::shortName("ääääää", 4), "äää…");
    EXPECT_EQ(wording::shortName("行列行列", 6), "行列…");
}

} // namespace
} // namespace solverscope::test
