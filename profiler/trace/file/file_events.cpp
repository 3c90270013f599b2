#include "profiler/trace/file/file_events.hpp"

#include <array>
#include <cstring>
#include <span>

namespace solverscope {
namespace {

/// The last correlation id of each kind of event. The device lags behind the host, so an id is
/// closest to the previous one of its own kind.
class PreviousCorrelations {
public:
    std::uint64_t& of(EventKind kind) { return m_ids[static_cast<std::size_t>(kind)]; }

private:
    std::array<std::uint64_t, static_cast<std::size_t>(kLastEventKind) + 1> m_ids{};
};

std::int64_t checkedTime(std::uint64_t bits) {
    const auto timeNs = static_cast<std::int64_t>(bits);
    if (timeNs <= -kTimeLimitNs || timeNs >= kTimeLimitNs) {
        throw DecodeError("a time is out of range");
    }
    return timeNs;
}

std::size_t leadingZeroBytes(std::string_view bytes) {
    constexpr std::uint64_t kZero = 0;
    std::size_t count = 0;
    while (count + sizeof kZero <= bytes.size() &&
           std::memcmp(&bytes[count], &kZero, sizeof kZero) == 0) {
        count += sizeof kZero;
    }
    return count;
}

} // namespace

void encodeEventBlock(const EventColumns& events, std::size_t first, std::size_t count,
                      VarintWriter& out) {
    const auto putColumn = [&](const auto& column, const auto& putValue) {
        for (std::size_t i = first; i < first + count; ++i) {
            putValue(column[i]);
        }
    };
    const auto plain = [&](auto value) { out.put(value); };
    const auto optional = [&](std::int64_t value) { out.putOptional(value); };
    std::uint64_t previousNs = 0;
    PreviousCorrelations previous;
    std::size_t row = first;

    putColumn(events.kinds, plain);
    putColumn(events.names, plain);
    putColumn(events.tracks, plain);
    putColumn(events.startsNs, [&](std::int64_t timeNs) { out.putDelta(timeNs, previousNs); });
    putColumn(events.durationsNs, optional);
    putColumn(events.correlations,
              [&](std::uint32_t id) { out.putDelta(id, previous.of(events.kinds[row++])); });
    putColumn(events.graphs, plain);
    putColumn(events.bytes, optional);
    putColumn(events.addresses, plain);
    putColumn(events.directions, plain);
    putColumn(events.sources, plain);
    putColumn(events.destinations, plain);
    putColumn(events.failed, plain);
    putColumn(events.attributes, plain);
}

[[gnu::flatten]] std::size_t decodeEventBlock(std::string_view block, std::size_t count,
                                              std::uint32_t version, Trace& trace) {
    VarintReader in(block);
    const std::size_t first = trace.events.size();
    const auto getColumn = [&](auto& column, const auto& getValue) {
        column.resize(column.size() + count);
        for (auto& value : std::span(column).last(count)) {
            value = getValue();
        }
    };
    // Most events leave most fields unset, and runs of zeros need no decoding.
    const auto getRare = [&](const auto& getValueOfRow) {
        for (std::size_t row = first; row < first + count;) {
            const std::string_view rest = block.substr(block.size() - in.remaining());
            const std::size_t zeros = leadingZeroBytes(rest.substr(0, first + count - row));
            in = VarintReader(rest.substr(zeros));
            row += zeros;
            if (row < first + count) {
                getValueOfRow(row++);
            }
        }
    };
    const auto getSparse = [&](auto& column, const auto& getValue) {
        getRare([&](std::size_t row) {
            column.resize(row);
            column.append(getValue());
        });
        column.resize(first + count);
    };
    const auto memoryKind = [&] { return in.getUpTo(kLastMemoryKind); };
    EventColumns& events = trace.events;
    std::uint64_t previousNs = 0;
    PreviousCorrelations previous;
    std::size_t correlated = first;
    const std::size_t nameCount = trace.strings.size();
    const std::size_t trackCount = trace.tracks.size();

    getColumn(events.kinds, [&] { return in.getUpTo(kLastEventKind); });
    getColumn(events.names, [&] { return in.getIndex<StringId>(nameCount); });
    getColumn(events.tracks, [&] { return in.getIndex<TrackId>(trackCount); });
    getColumn(events.startsNs, [&] { return checkedTime(in.getDelta(previousNs)); });
    getColumn(events.durationsNs, [&] { return in.getUpTo(kTimeLimitNs) - 1; });
    getColumn(events.correlations, [&] {
        return static_cast<std::uint32_t>(in.getDelta(previous.of(events.kinds[correlated++])));
    });
    getSparse(events.graphs, [&] { return in.get32(); });
    getSparse(events.bytes, [&] { return in.getOptional(); });
    getSparse(events.addresses, [&] { return in.get(); });
    getSparse(events.directions, [&] { return in.getUpTo(kLastCopyDirection); });
    getSparse(events.sources, memoryKind);
    getSparse(events.destinations, memoryKind);
    getSparse(events.failed, [&] { return in.getUpTo(std::uint8_t{1}); });
    events.attributes.resize(events.size());
    if (version >= 2) {
        const std::size_t setCount = trace.attributes.sets().size();
        getRare(
            [&](std::size_t row) { events.attributes[row] = in.getIndex<AttributesId>(setCount); });
    }
    return in.remaining();
}

} // namespace solverscope
