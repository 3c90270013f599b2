#include "profiler/trace/calls/calls.hpp"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

namespace solverscope {
namespace {

std::vector<CallRecord> classifiedRecords(const Trace& trace, const CallClasses& classes) {
    std::vector<CallRecord> records;
    records.reserve(classes.size() - static_cast<std::size_t>(
                                         std::count(classes.begin(), classes.end(), std::nullopt)));
    for (EventIndex i = 0; i < classes.size(); ++i) {
        if (classes[i]) {
            records.push_back({correlationKey(trace, i), i, i, *classes[i]});
        }
    }
    return records;
}

/// Sorting is skipped where it can be: the records of one busy thread are in order already.
template <class Rank>
void orderRecordsBy(std::vector<CallRecord>& records, const Rank& rank) {
    const auto before = [&](const CallRecord& a, const CallRecord& b) {
        return std::pair(rank(a), a.event) < std::pair(rank(b), b.event);
    };
    if (!std::is_sorted(records.begin(), records.end(), before)) {
        std::sort(records.begin(), records.end(), before);
    }
}

// A record must lie strictly inside another, because microsecond clocks make adjacent calls touch.
void foldNestedRecords(const Trace& trace, std::vector<CallRecord>& records) {
    const EventColumns& events = trace.events;
    orderRecordsBy(records, [&](const CallRecord& call) { return events.startsNs[call.event]; });
    std::vector<std::optional<EventIndex>> running(trace.tracks.size());
    for (CallRecord& call : records) {
        if (!events.timed(call.event)) {
            continue;
        }
        auto& outer = running[static_cast<std::size_t>(events.tracks[call.event])];
        if (!outer || events.endNs(call.event) > events.endNs(*outer)) {
            outer = call.event;
        } else if (events.startsNs[call.event] > events.startsNs[*outer] &&
                   events.endNs(call.event) < events.endNs(*outer)) {
            call.outermost = *outer;
        }
    }
}

void foldSharedKeys(const Trace& trace, std::vector<CallRecord>& records) {
    orderRecordsBy(records, [&](const CallRecord& call) {
        return std::tuple(call.key, !call.counted(),
                          trace.events.kinds[call.event] == EventKind::DriverCall);
    });
    for (std::size_t i = 1; i < records.size(); ++i) {
        if (records[i].key != kNoCorrelation && records[i].key == records[i - 1].key) {
            records[i].outermost = records[i - 1].outermost;
        }
    }
}

/// Ordered by key. Of the calls that share one, the earliest comes first.
std::vector<KeyedCall> callsByKey(const Trace& trace, const std::vector<EventIndex>& owners) {
    const EventColumns& events = trace.events;
    std::vector<KeyedCall> calls;
    calls.reserve(static_cast<std::size_t>(std::ranges::count_if(events.kinds, isHostCall)));
    for (EventIndex i = 0; i < events.size(); ++i) {
        if (isHostCall(events.kinds[i]) && events.correlations[i] != 0) {
            calls.push_back({correlationKey(trace, i), owners[i]});
        }
    }
    const auto rank = [&](EventIndex i) {
        return std::tuple(!events.timed(i), events.startsNs[i], i);
    };
    const auto before = [&](const KeyedCall& a, const KeyedCall& b) {
        return a.key != b.key ? a.key < b.key : rank(a.call) < rank(b.call);
    };
    if (!std::is_sorted(calls.begin(), calls.end(), before)) {
        std::sort(calls.begin(), calls.end(), before);
    }
    return calls;
}

} // namespace

std::vector<CallRecord> lifecycleCalls(const Trace& trace, const CallClasses& classes) {
    std::vector<CallRecord> records = classifiedRecords(trace, classes);
    foldNestedRecords(trace, records);
    foldSharedKeys(trace, records);
    return records;
}

CallLinks linkCalls(const Trace& trace) {
    const EventColumns& events = trace.events;
    CallClasses classes = classifyCalls(trace);
    std::vector<EventIndex> owners(events.size());
    for (EventIndex i = 0; i < events.size(); ++i) {
        owners[i] = isHostCall(events.kinds[i]) ? i : kNoCall;
    }
    for (const CallRecord& record : lifecycleCalls(trace, classes)) {
        owners[record.event] = record.outermost;
    }
    const std::vector<KeyedCall> calls = callsByKey(trace, owners);
    std::size_t at = 0;
    for (EventIndex i = 0; i < events.size(); ++i) {
        const EventKind kind = events.kinds[i];
        if (isDeviceWork(kind) || kind == EventKind::Allocation || kind == EventKind::Release) {
            const CorrelationKey key = correlationKey(trace, i);
            at = findKeyNear(calls, key, at);
            owners[i] = at < calls.size() && calls[at].key == key ? calls[at].call : kNoCall;
        }
    }
    return {std::move(classes), std::move(owners)};
}

} // namespace solverscope
