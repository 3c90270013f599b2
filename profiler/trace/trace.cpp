#include "profiler/trace/trace.hpp"

#include "profiler/trace/memory_bound.hpp"
#include "solvers/problems/large_array.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <type_traits>
#include <utility>

namespace solverscope {
namespace {

template <class Column>
concept DenseColumn = requires(Column column) { column.data(); };

/// Calls `visit(column, field)` for each column and the member of Event that it stores.
template <class Columns, class Visitor>
void forEachColumn(Columns& columns, const Visitor& visit) {
    visit(columns.kinds, &Event::kind);
    visit(columns.names, &Event::name);
    visit(columns.tracks, &Event::track);
    visit(columns.startsNs, &Event::startNs);
    visit(columns.durationsNs, &Event::durationNs);
    visit(columns.correlations, &Event::correlation);
    visit(columns.graphs, &Event::graph);
    visit(columns.bytes, &Event::bytes);
    visit(columns.addresses, &Event::address);
    visit(columns.directions, &Event::direction);
    visit(columns.sources, &Event::source);
    visit(columns.destinations, &Event::destination);
    visit(columns.failed, &Event::failed);
    visit(columns.attributes, &Event::attributes);
}

template <class T>
std::vector<T> largeVector(std::size_t count) {
    std::vector<T> values;
    reserveLarge(values, count);
    values.resize(count);
    return values;
}

void reserveColumns(EventColumns& events, std::size_t count) {
    forEachColumn(events, [&]<class Column>(Column& column, auto) {
        if constexpr (DenseColumn<Column>) {
            if (count > column.capacity()) {
                Column larger;
                reserveLarge(larger, count);
                larger.insert(larger.end(), column.begin(), column.end());
                column = std::move(larger);
            }
        }
    });
}

void pickEvents(EventColumns& events, const std::vector<EventIndex>& rows) {
    forEachColumn(events, [&]<class Column>(Column& column, auto) {
        if constexpr (DenseColumn<Column>) {
            Column picked = largeVector<typename Column::value_type>(rows.size());
            std::transform(rows.begin(), rows.end(), picked.begin(),
                           [from = column.data()](EventIndex i) { return from[i]; });
            column = std::move(picked);
        } else {
            column = column.picked(rows);
        }
    });
}

/// A process or a track costs the readers and the analyses far more memory than its row.
template <class Row>
void requireRoomForRow(const std::vector<Row>& table) {
    constexpr std::uint64_t kPeakBytesPerRow = 1024;
    if (table.size() == table.capacity()) {
        requireTraceMemory(2 * table.size() * kPeakBytesPerRow);
    }
}

/// A stable radix sort, so that ten times the events take ten times as long. Each key holds the
/// event's position below 32 bits of its start, so a trace of over 4 s takes a second round.
std::vector<EventIndex> orderByStart(const std::vector<std::int64_t>& startsNs) {
    constexpr int kDigitBits = 11;
    const auto [firstNs, lastNs] = std::ranges::minmax(startsNs);
    const auto timeBits = static_cast<int>(std::bit_width(std::uint64_t(lastNs - firstNs)));
    std::vector<std::uint64_t> keys = largeVector<std::uint64_t>(startsNs.size());
    std::vector<std::uint64_t> spare = largeVector<std::uint64_t>(startsNs.size());
    std::iota(keys.begin(), keys.end(), 0);
    for (int low = 0; low < timeBits; low += 32) {
        for (std::uint64_t& key : keys) {
            const auto i = static_cast<EventIndex>(key);
            key = static_cast<std::uint64_t>(startsNs[i] - firstNs) >> low << 32 | i;
        }
        for (int shift = 32; shift < 32 + std::min(timeBits - low, 32); shift += kDigitBits) {
            const auto digit = [=](std::uint64_t key) {
                return key >> shift & ((1U << kDigitBits) - 1);
            };
            std::vector<EventIndex> next(1U << kDigitBits);
            for (const std::uint64_t key : keys) {
                ++next[digit(key)];
            }
            std::exclusive_scan(next.begin(), next.end(), next.begin(), EventIndex{0});
            for (const std::uint64_t key : keys) {
                spare[next[digit(key)]++] = key;
            }
            keys.swap(spare);
        }
    }
    return {keys.begin(), keys.end()};
}

} // namespace

Event EventColumns::operator[](std::size_t i) const {
    Event event;
    forEachColumn(*this, [&](const auto& column, auto field) { event.*field = column[i]; });
    return event;
}

void EventColumns::add(const Event& event) {
    if (size() == kinds.capacity()) {
        // Growing by less than an eighth would copy the events too often.
        reserveColumns(*this, roomForEvents(size(), size() + size() / 8 + 1, 2 * size() + 1));
    }
    forEachColumn(*this, [&]<class Column>(Column& column, auto field) {
        if constexpr (DenseColumn<Column>) {
            column.push_back(event.*field);
        } else {
            column.append(event.*field);
        }
    });
}

void EventColumns::reserve(std::size_t count) {
    reserveColumns(*this, roomForEvents(size(), count, count));
}

void EventColumns::keepOnly(const std::vector<bool>& kept) {
    std::vector<EventIndex> rows;
    for (EventIndex i = 0; i < kept.size(); ++i) {
        if (kept[i]) {
            rows.push_back(i);
        }
    }
    if (rows.size() < size()) {
        pickEvents(*this, rows);
    }
}

void EventColumns::sortByStart() {
    if (!std::is_sorted(startsNs.begin(), startsNs.end())) {
        pickEvents(*this, orderByStart(startsNs));
    }
    forEachColumn(*this, []<class Column>(Column& column, auto) {
        if constexpr (DenseColumn<Column>) {
            column.shrink_to_fit();
        }
    });
}

ProcessId Trace::addProcess(std::int64_t pid, std::string_view name) {
    requireRoomForRow(processes);
    processes.push_back({pid, strings.intern(name)});
    return static_cast<ProcessId>(processes.size() - 1);
}

TrackId Trace::addTrack(const Track& track) {
    requireRoomForRow(tracks);
    tracks.push_back(track);
    return static_cast<TrackId>(tracks.size() - 1);
}

bool Trace::addSample(std::int64_t device, Counter counter, std::int64_t timeNs,
                      std::int64_t value) {
    constexpr std::size_t kMostSeries = 1024;
    constexpr std::uint64_t kPeakBytesPerSample = 64;
    auto series = std::ranges::find_if(counters, [&](const CounterSeries& known) {
        return known.device == device && known.counter == counter;
    });
    if (value < 0 || timeNs <= -kTimeLimitNs || timeNs >= kTimeLimitNs ||
        (series == counters.end() ? counters.size() == kMostSeries
                                  : timeNs <= series->timesNs.back())) {
        return false;
    }
    requireTraceMemory(kPeakBytesPerSample);
    if (series == counters.end()) {
        series = counters.insert(series, {device, counter});
    }
    series->timesNs.push_back(timeNs);
    series->values.push_back(value);
    return true;
}

void Trace::addLoss(std::string_view counter, std::int64_t count, std::string_view detail) {
    DataLoss& entry = losses[std::string(counter)];
    entry.count += count;
    if (entry.detail.empty()) {
        entry.detail = detail;
    }
}

} // namespace solverscope
