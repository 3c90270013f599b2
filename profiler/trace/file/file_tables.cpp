#include "profiler/trace/file/file_tables.hpp"

#include "profiler/trace/memory_bound.hpp"

#include <array>
#include <limits>
#include <span>

namespace solverscope {
namespace {

constexpr std::array kCoverageFields{&Coverage::hostCalls,   &Coverage::kernels,
                                     &Coverage::copies,      &Coverage::memsets,
                                     &Coverage::allocations, &Coverage::ranges};

constexpr std::array kSummaryAmounts{&EventSummary::totalNs, &EventSummary::minNs,
                                     &EventSummary::maxNs, &EventSummary::totalBytes};

/// The size of a table's row in memory, without its texts.
constexpr std::uint64_t kMostBytesPerRow = 128;

template <class Rows, class PutRow>
void putTable(VarintWriter& out, const Rows& rows, const PutRow& putRow) {
    out.put(rows.size());
    for (const auto& row : rows) {
        putRow(row);
    }
}

/// The stated size is not reserved, so a false one just runs into the end of the data.
template <class GetRow>
void getTable(VarintReader& in, const GetRow& getRow) {
    for (std::uint32_t rows = in.get32(); rows > 0; --rows) {
        requireTraceMemory(kMostBytesPerRow);
        getRow();
    }
}

void decodeStrings(VarintReader& in, StringPool& strings) {
    std::uint32_t expected = 0;
    getTable(in, [&] {
        if (strings.intern(in.getText()) != StringId{expected++}) {
            throw DecodeError("a name is listed twice");
        }
    });
}

void decodeSummaries(VarintReader& in, Trace& trace) {
    // The counts together are limited, so that their sums cannot overflow.
    std::int64_t room = std::numeric_limits<std::int64_t>::max() / 2;
    getTable(in, [&] {
        EventSummary summary{in.getUpTo(kLastEventKind),
                             in.getIndex<StringId>(trace.strings.size()), in.getUpTo(room)};
        room -= summary.count;
        for (const auto amount : kSummaryAmounts) {
            summary.*amount = in.getOptional();
        }
        trace.summaries.push_back(summary);
    });
}

constexpr std::array kFrameTexts{&StackFrame::function, &StackFrame::file, &StackFrame::module,
                                 &StackFrame::buildId};

} // namespace

void encodeAttributes(const AttributeTable& table, VarintWriter& out) {
    out.put(Attribute::Count);
    for (std::size_t i = 0; i < Attribute::Count; ++i) {
        out.putText(kAttributeKeys[i]);
        out.putText(kAttributeUnits[i]);
    }
    putTable(out, table.texts.texts(), [&](const std::string& text) { out.putText(text); });
    putTable(out, std::span(table.frames()).subspan(1), [&](const StackFrame& frame) {
        out.put(frame.caller);
        for (const auto text : kFrameTexts) {
            out.put(frame.*text);
        }
        out.put(frame.line);
        out.put(frame.offset);
        out.put(frame.own);
    });
    putTable(out, std::span(table.sets()).subspan(1), [&](const AttributeSet& set) {
        out.put(set.stack);
        for (const StringId value : set.values) {
            out.put(value);
        }
    });
}

void decodeAttributes(VarintReader& in, AttributeTable& table) {
    bool known = in.get() == Attribute::Count;
    for (std::size_t i = 0; known && i < Attribute::Count; ++i) {
        known = in.getText() == kAttributeKeys[i] && in.getText() == kAttributeUnits[i];
    }
    if (!known) {
        throw DecodeError("it lists other attributes than its version has");
    }
    decodeStrings(in, table.texts);
    const auto getStack = [&] { return in.getIndex<StackId>(table.frames().size()); };
    getTable(in, [&] {
        StackFrame frame{getStack()};
        for (const auto text : kFrameTexts) {
            frame.*text = in.getIndex<StringId>(table.texts.size());
        }
        frame.line = in.get32();
        frame.offset = in.get();
        frame.own = in.getUpTo(true);
        table.addFrame(frame);
    });
    std::uint32_t expected = 1;
    getTable(in, [&] {
        AttributeSet set{.stack = getStack()};
        for (StringId& value : set.values) {
            value = in.getIndex<StringId>(table.texts.size());
        }
        if (table.intern(set) != AttributesId{expected++}) {
            throw DecodeError("a set of attributes is listed twice");
        }
    });
}

void encodeTables(const Trace& trace, VarintWriter& out) {
    for (const auto field : kCoverageFields) {
        out.put(trace.coverage.*field);
    }
    putTable(out, trace.metadata, [&](const auto& entry) {
        out.putText(entry.first);
        out.putText(entry.second);
    });
    putTable(out, trace.losses, [&](const auto& entry) {
        out.putText(entry.first);
        out.put(entry.second.count);
        out.putText(entry.second.detail);
    });
    putTable(out, trace.strings.texts(), [&](const std::string& text) { out.putText(text); });
    putTable(out, trace.processes, [&](const TracedProcess& process) {
        out.putSigned(process.pid);
        out.put(process.name);
    });
    putTable(out, trace.tracks, [&](const Track& track) {
        out.put(track.process);
        out.put(track.kind);
        out.putSigned(track.device);
        out.putSigned(track.id);
        out.put(track.name);
    });
    putTable(out, trace.summaries, [&](const EventSummary& summary) {
        out.put(summary.kind);
        out.put(summary.name);
        out.put(summary.count);
        for (const auto amount : kSummaryAmounts) {
            out.putOptional(summary.*amount);
        }
    });
}

Trace decodeTables(VarintReader& in) {
    Trace trace;
    for (const auto field : kCoverageFields) {
        trace.coverage.*field = in.getUpTo(true);
    }
    getTable(in, [&] {
        const std::string_view key = in.getText();
        trace.metadata.emplace(key, in.getText());
    });
    getTable(in, [&] {
        const std::string_view counter = in.getText();
        trace.losses.emplace(counter, DataLoss{in.getCount(), std::string(in.getText())});
    });
    decodeStrings(in, trace.strings);
    const auto getName = [&] { return in.getIndex<StringId>(trace.strings.size()); };
    getTable(in, [&] { trace.processes.push_back({in.getSigned(), getName()}); });
    getTable(in, [&] {
        trace.addTrack({in.getIndex<ProcessId>(trace.processes.size()),
                        in.getUpTo(TrackKind::Stream), in.getSigned(), in.getSigned(), getName()});
    });
    decodeSummaries(in, trace);
    return trace;
}

} // namespace solverscope
