#include "profiler/trace/index/event_subset.hpp"
#include "profiler/trace/index/level_index.hpp"
#include "solverscope/error.hpp"
#include "tests/profiler/trace/traces.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <random>

namespace solverscope::test {
namespace {

using enum EventKind;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

/// Epoch nanoseconds, which a double cannot hold.
constexpr std::int64_t kEpochNs = 1'700'000'000'123'456'789;

/// Unsorted, and crowded with overlaps, ties and events of no length; every other seed adds one far
/// away, which puts all the rest into one bucket.
Trace tangledTrace(unsigned seed) {
    std::mt19937 random(seed);
    constexpr std::array kKinds{RuntimeCall, DriverCall, Kernel, Copy, Range, Mark, Allocation};
    constexpr std::array kNames{"cudaLaunchKernel", "cudaMalloc", "cudaStreamSynchronize", "spmv"};
    TraceBuilder builder;
    for (unsigned i = 0; i < 1 + seed * 12; ++i) {
        builder.on(random() % 2, random() % 8 / 7);
        const auto durationNs = static_cast<std::int64_t>(random() % (i % 9 == 0 ? 300 : 9)) - 1;
        builder.add(kKinds[random() % kKinds.size()], kNames[random() % kNames.size()],
                    kEpochNs + static_cast<std::int64_t>(random() % 500), durationNs,
                    random() % 20);
    }
    if (seed % 2 == 0) {
        builder.add(Kernel, "late", kEpochNs + 5'000'000'000, 3);
    }
    return builder.trace;
}

TEST(PackedTimes, KeepsTimesWhateverTheirDistances) {
    std::mt19937_64 random(1);
    std::vector<std::int64_t> times{-kEpochNs};
    for (int i = 0; i < 5000; ++i) {
        const int bits = i % 300 == 0 ? 50 : 24 + i / 1000;
        times.push_back(times.back() + static_cast<std::int64_t>(random() >> (64 - bits)));
    }
    const PackedTimes packed(times);
    for (std::size_t i = 0; i < times.size(); ++i) {
        ASSERT_EQ(packed[i], times[i]) << i;
    }
}

/// Ascending, with repeats, and reaching past both ends of the crowd.
std::vector<std::int64_t> randomEdges(std::mt19937& random) {
    std::vector<std::int64_t> edges(1 + random() % 60);
    std::ranges::generate(edges, [&] { return kEpochNs - 50 + std::int64_t(random() % 900); });
    std::ranges::sort(edges);
    return edges;
}

std::vector<EventIndex> eventsInLane(const TraceIndex& index, std::size_t lane) {
    std::vector<EventIndex> events;
    for (EventIndex i = 0; i < index.trace().events.size(); ++i) {
        if (index.laneOf(i) == lane) {
            events.push_back(i);
        }
    }
    std::ranges::sort(events, {},
                      [&](EventIndex i) { return std::pair(index.sliceOf(i).startNs, i); });
    return events;
}

ColumnLoad loadByScan(const TraceIndex& index, std::span<const EventIndex> events,
                      Activity activity, TimeSlice column) {
    ColumnLoad load;
    for (const EventIndex event : events) {
        if (const auto [start, end] = index.sliceOf(event); index.activityOf(event) == activity) {
            load.busyNs += std::max<std::int64_t>(0, std::min(end, column.endNs) -
                                                         std::max(start, column.startNs));
            load.first += start < column.startNs ? 1 : 0;
            load.started += start >= column.startNs && start < column.endNs ? 1 : 0;
        }
    }
    return load;
}

void expectColumnsOfScan(const TraceIndex& index, const LaneIndex& lane,
                         std::span<const EventIndex> events, std::mt19937& random) {
    const std::vector<std::int64_t> edges = randomEdges(random);
    std::size_t held = 0;
    for (const IntervalIndex& part : lane.parts) {
        held += part.events().size();
        const std::vector<ColumnLoad> loads = part.columns(edges);
        ASSERT_EQ(loads.size(), edges.size() - 1);
        for (std::size_t i = 0; i < loads.size(); ++i) {
            const TimeSlice column{edges[i], edges[i + 1]};
            ASSERT_EQ(loads[i], loadByScan(index, events, part.activity(), column));
        }
    }
    EXPECT_EQ(held, events.size());
}

TEST(TraceIndex, LanesHideNothingAndNeverOverlap) {
    for (unsigned seed = 0; seed < 40; ++seed) {
        const Trace trace = tangledTrace(seed);
        const TraceIndex index(trace);
        for (EventIndex i = 0; i < trace.events.size(); ++i) {
            ASSERT_EQ(index.laneOf(i).has_value(),
                      trace.events.timed(i) && trace.events.kinds[i] != Allocation);
        }
        EXPECT_EQ(index.untimedCount(), std::ranges::count(trace.events.durationsNs, kUnknown));
        for (const TrackRow& row : index.rows()) {
            for (std::size_t lane = row.firstLane; lane < row.firstLane + row.laneCount; ++lane) {
                std::int64_t freeFromNs = 0;
                for (const EventIndex event : eventsInLane(index, lane)) {
                    ASSERT_EQ(trace.events.tracks[event], row.track);
                    ASSERT_GE(trace.events.startsNs[event], freeFromNs) << "seed " << seed;
                    freeFromNs = trace.events.endNs(event);
                }
            }
        }
    }
}

TEST(TraceIndex, ColumnsOfLanesAndSubsetsMatchAScan) {
    for (unsigned seed = 0; seed < 40; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        const Trace trace = tangledTrace(seed);
        const TraceIndex index(trace);
        const EventSubset found = subsetOf(index, eventsNamed(trace, "CUDAMall"));
        for (std::size_t lane = 0; lane < index.lanes().size(); ++lane) {
            std::vector<EventIndex> events = eventsInLane(index, lane);
            expectColumnsOfScan(index, index.lanes()[lane], events, random);
            std::erase_if(events, [&](EventIndex i) { return trace.eventName(i) != "cudaMalloc"; });
            expectColumnsOfScan(index, found.lanes[lane], events, random);
        }
    }
}

TEST(TraceIndex, NearestEventsAndNeighboursMatchAScan) {
    const Trace trace = tangledTrace(30);
    const TraceIndex index(trace);
    for (std::size_t l = 0; l < index.lanes().size(); ++l) {
        const LaneIndex& lane = index.lanes()[l];
        const std::vector<EventIndex> events = eventsInLane(index, l);
        for (std::size_t i = 0; i < events.size(); ++i) {
            const std::int64_t startNs = trace.events.startsNs[events[i]];
            ASSERT_EQ(lane.neighbour(events[i], startNs, false),
                      i > 0 ? std::optional(events[i - 1]) : std::nullopt);
            ASSERT_EQ(lane.neighbour(events[i], startNs, true),
                      i + 1 < events.size() ? std::optional(events[i + 1]) : std::nullopt);
        }
        for (std::int64_t timeNs = kEpochNs - 9; timeNs < kEpochNs + 520; timeNs += 3) {
            const auto distance = [&](EventIndex event) {
                const auto [start, end] = index.sliceOf(event);
                return timeNs <= start
                           ? start - timeNs
                           : std::max<std::int64_t>(0, timeNs - std::max(start, end - 1));
            };
            const std::int64_t least = distance(std::ranges::min(events, {}, distance));
            const std::optional<EventIndex> near = lane.eventNear(timeNs, 4);
            ASSERT_EQ(near ? distance(*near) : -1, least <= 4 ? least : -1);
        }
    }
}

TEST(TraceIndex, NestsRangesAndLinksWithinAProcess) {
    TraceBuilder builder;
    builder.add(Range, "step", 50, 10).add(Range, "step", 0, 10).add(Range, "solve", 0, 100);
    builder.add(RuntimeCall, "cudaGraphLaunch", 1, 2, 7).add(RuntimeCall, "cudaFree", 4, 1);
    builder.add(Kernel, "second", 20, 1, 7).add(Kernel, "first", 10, 1, 7).add(Kernel, "k", 30, 1);
    builder.on(1).add(Kernel, "of another process", 10, 1, 7);
    const TraceIndex index(builder.trace);

    EXPECT_EQ(index.laneOf(2), 0);
    EXPECT_EQ(index.laneOf(0), 1);
    EXPECT_EQ(index.laneOf(1), 1);
    EXPECT_THAT(index.ranges().at("step"), ElementsAre(1, 0));
    EXPECT_EQ(index.extent(), TimeSlice(0, 100));
    EXPECT_EQ(index.activityOf(3), Activity::Launch);
    EXPECT_THAT(index.linkedTo(3), ElementsAre(6, 5));
    EXPECT_THAT(index.linkedTo(5), ElementsAre(3));
    EXPECT_EQ(index.withLaunchedWork({0, 10}), TimeSlice(0, 21));
    EXPECT_EQ(index.withLaunchedWork({2, 10}), TimeSlice(2, 10));
    EXPECT_THAT(index.linkedTo(4), IsEmpty());
    EXPECT_THAT(index.linkedTo(8), IsEmpty());
}

TEST(TraceIndex, RefusesTimesThatWouldOverflow) {
    TraceBuilder builder;
    builder.add(Kernel, "k", 1 - kTimeLimitNs, 1).add(Kernel, "k", 5, kTimeLimitNs - 1);
    EXPECT_THROW(TraceIndex{builder.trace}, Error);
    const Trace empty;
    EXPECT_EQ(TraceIndex(empty).extent(), std::nullopt);
}

TEST(LevelIndex, ExtremesMatchAScan) {
    for (unsigned seed = 0; seed < 200; ++seed) {
        std::mt19937 random(seed);
        const std::vector<std::int64_t> times = randomEdges(random);
        std::vector<std::int64_t> levels(times.size());
        std::ranges::generate(levels, [&] { return random() % 1000; });
        const LevelIndex curve(times, levels);
        EXPECT_EQ(curve.extremes().high, std::ranges::max(levels));

        std::vector<std::int64_t> edges = randomEdges(random);
        edges.resize(std::min<std::size_t>(edges.size(), 2 + seed % 9));
        edges.push_back(kEpochNs + 850);
        const std::vector<LevelRange> columns = curve.columns(edges);
        for (std::size_t c = 0; c + 1 < edges.size(); ++c) {
            LevelRange scan;
            for (std::size_t i = 0; i < times.size() && times[i] < edges[c + 1]; ++i) {
                scan = times[i] < edges[c] ? LevelRange{levels[i], levels[i]}
                                           : LevelRange{std::min(scan.low, levels[i]),
                                                        std::max(scan.high, levels[i])};
            }
            ASSERT_EQ(columns.at(c), scan) << "seed " << seed;
        }
    }
}

} // namespace
} // namespace solverscope::test
