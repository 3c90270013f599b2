#include "profiler/trace/formats/nsys/nsys_nvtx.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace solverscope {
namespace {

/// Values of ENUM_NSYS_EVENT_TYPE.
enum NvtxType : std::uint8_t {
    NvtxMark = 34,
    NvtxThreadName = 39,
    NvtxPushPop = 59,
    NvtxStartEnd = 60,
    NvtxTextMark = 65,
    NvtxTextPushPop = 70,
    NvtxTextStartEnd = 71,
    NvtxDomainName = 75,
};

/// As in a capture, a range that was never closed lasts to its process's last record.
void closeRanges(Trace& trace, const std::vector<std::size_t>& unclosed) {
    std::map<ProcessId, std::int64_t> lastNs;
    for (std::size_t i = 0; i < trace.events.size() && !unclosed.empty(); ++i) {
        if (trace.events.timed(i)) {
            auto& last = lastNs.try_emplace(trace.eventProcess(i), -kTimeLimitNs).first->second;
            last = std::max(last, trace.events.endNs(i));
        }
    }
    for (const std::size_t i : unclosed) {
        trace.events.durationsNs[i] = std::min(
            lastNs[trace.eventProcess(i)] + 1 - trace.events.startsNs[i], kTimeLimitNs - 1);
    }
}

} // namespace

void readNvtx(NsysDatabase& nsys) {
    const auto scanNvtx = [&](const auto& visit) {
        nsys.file.scan(kNsysNvtxTable,
                       {"start", "end", "globalTid", "eventType", "domainId", "text", "textId"},
                       [&](const SqliteRow& row) {
                           const auto text = row.text(5) ? row.text(5) : nsys.textAt(row, 6);
                           visit(row,
                                 row.number(3).value_or(row.number(1) ? NvtxPushPop : NvtxMark),
                                 std::pair(row.number(2).value_or(0) >> kNsysIdBits, row.number(4)),
                                 text.value_or(""));
                       });
    };
    using Domain = std::pair<std::int64_t, std::optional<std::int64_t>>;
    std::map<Domain, std::string> prefixes;
    scanNvtx([&](const SqliteRow& row, std::int64_t type, Domain domain, std::string_view text) {
        if (type == NvtxDomainName && domain.second > 0) {
            prefixes[domain] = fmt::format("{}:", text);
        } else if (type == NvtxThreadName) {
            nsys.assembler.nameThread(domain.first, row.number(2).value_or(0) & kNsysIdMask, text);
        }
    });
    std::vector<std::size_t> unclosed;
    scanNvtx([&](const SqliteRow& row, std::int64_t type, Domain domain, std::string_view text) {
        const bool mark = type == NvtxMark || type == NvtxTextMark;
        if (!mark && type != NvtxPushPop && type != NvtxStartEnd && type != NvtxTextPushPop &&
            type != NvtxTextStartEnd) {
            return;
        }
        const bool hasEnd = !mark && row.number(1);
        Event event = nsysSpan(mark ? EventKind::Mark : EventKind::Range, row.number(0),
                               row.number(hasEnd ? 1 : 0));
        event.track = nsys.threadOf(row.number(2));
        if (!mark && !hasEnd && event.durationNs == 0) {
            unclosed.push_back(nsys.assembler.trace.events.size());
        }
        nsys.add(event, prefixes[domain] + std::string(text), kNsysNvtxTable);
    });
    closeRanges(nsys.assembler.trace, unclosed);
}

} // namespace solverscope
