#pragma once

#include "profiler/trace/attributes.hpp"
#include "profiler/trace/record/event.hpp"
#include "profiler/trace/sparse_column.hpp"
#include "profiler/trace/string_pool.hpp"

#include <map>
#include <string>
#include <vector>

namespace solverscope {

/// The fields of Event, one column each and all of one length. An event takes 35 bytes, and
/// more for each sparse field that it sets.
struct EventColumns {
    std::vector<EventKind> kinds;
    std::vector<StringId> names;
    std::vector<TrackId> tracks;
    std::vector<std::int64_t> startsNs;
    std::vector<std::int64_t> durationsNs;
    std::vector<std::uint32_t> correlations;
    SparseColumn<std::uint32_t> graphs;
    SparseColumn<std::int64_t, kUnknown> bytes;
    SparseColumn<std::uint64_t> addresses;
    SparseColumn<CopyDirection> directions;
    SparseColumn<MemoryKind> sources;
    SparseColumn<MemoryKind> destinations;
    SparseColumn<std::uint8_t> failed;
    std::vector<AttributesId> attributes;

    [[nodiscard]] std::size_t size() const { return kinds.size(); }
    [[nodiscard]] bool empty() const { return kinds.empty(); }
    [[nodiscard]] bool timed(std::size_t i) const { return durationsNs[i] != kUnknown; }
    [[nodiscard]] std::int64_t endNs(std::size_t i) const { return startsNs[i] + durationsNs[i]; }
    Event operator[](std::size_t i) const;

    void add(const Event& event);
    void reserve(std::size_t count);

    void keepOnly(const std::vector<bool>& kept);

    /// Events that start together keep their order. Spare capacity is released.
    void sortByStart();

    bool operator==(const EventColumns&) const = default;
};

/// Two processes may have had the same pid; they are told apart by ProcessId.
struct TracedProcess {
    std::int64_t pid = 0;
    StringId name{};

    bool operator==(const TracedProcess&) const = default;
};

struct Track {
    ProcessId process{};
    TrackKind kind = TrackKind::Thread;
    std::int64_t device = kUnknown;
    std::int64_t id = 0; ///< Thread or stream.
    StringId name{};

    bool operator==(const Track&) const = default;
};

/// Events that a source gives only as a total. They are in addition to the trace's columns.
struct EventSummary {
    EventKind kind = EventKind::RuntimeCall;
    StringId name{};
    std::int64_t count = 0;
    std::int64_t totalNs = kUnknown;
    std::int64_t minNs = kUnknown;
    std::int64_t maxNs = kUnknown;
    std::int64_t totalBytes = kUnknown;

    bool operator==(const EventSummary&) const = default;
};

/// What the source is able to say. Anything else is unknown, not absent.
struct Coverage {
    bool hostCalls = true;
    bool kernels = true;
    bool copies = true;
    bool memsets = true;
    bool allocations = true;
    bool ranges = true;

    bool operator==(const Coverage&) const = default;
};

struct DataLoss {
    std::int64_t count = 0;
    std::string detail; ///< About the first occurrence; may be empty.

    bool operator==(const DataLoss&) const = default;
};

/// The samples of one counter on one GPU. A value covers the time from its own to the next.
struct CounterSeries {
    std::int64_t device = 0;
    Counter counter = Counter::DramRead;
    std::vector<std::int64_t> timesNs; ///< Ascending.
    std::vector<std::int64_t> values;

    bool operator==(const CounterSeries&) const = default;
};

/// By Counter.
inline constexpr auto kCounterKeys = std::to_array<std::string_view>(
    {"dram_read_bytes", "dram_written_bytes", "sm_active_per_10000"});

/// In the metadata of a trace that another tool recorded: its format.
inline constexpr const char* kImportedFromKey = "imported_from";

using EventIndex = std::uint32_t;

struct Trace {
    EventColumns events;
    StringPool strings;
    std::vector<TracedProcess> processes;
    std::vector<Track> tracks;
    std::vector<EventSummary> summaries;
    AttributeTable attributes;
    std::vector<CounterSeries> counters;
    Coverage coverage;
    std::map<std::string, DataLoss> losses; ///< By counter name: see record/losses.hpp.
    std::map<std::string, std::string> metadata;

    ProcessId addProcess(std::int64_t pid, std::string_view name);
    TrackId addTrack(const Track& track);
    void addLoss(std::string_view counter, std::int64_t count, std::string_view detail = {});

    /// Returns false, and adds nothing, unless the sample is later than the last of its series.
    bool addSample(std::int64_t device, Counter counter, std::int64_t timeNs, std::int64_t value);

    [[nodiscard]] const std::string& eventName(std::size_t i) const {
        return strings[events.names[i]];
    }
    [[nodiscard]] ProcessId eventProcess(std::size_t i) const {
        return tracks[static_cast<std::size_t>(events.tracks[i])].process;
    }

    bool operator==(const Trace&) const = default;
};

} // namespace solverscope
