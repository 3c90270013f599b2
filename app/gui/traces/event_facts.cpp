#include "app/gui/traces/event_facts.hpp"

#include "profiler/analysis/traces/kernels/sampled_counters.hpp"
#include "widgets/style/text.hpp"
#include "widgets/timeline/event_text.hpp"

#include <QRegularExpression>

#include <algorithm>

namespace solverscope {
namespace {

/// The ranges, operators and functions that hold a host event on its thread, the innermost first.
std::vector<EventIndex> spansAround(const LoadedTrace& loaded, EventIndex event) {
    const EventColumns& events = loaded.trace.events;
    std::vector<EventIndex> spans;
    for (const TrackRow& row : loaded.index.rows()) {
        if (row.track != events.tracks[event] || row.kind == RowKind::Calls) {
            continue;
        }
        for (const LaneIndex& lane :
             std::span(loaded.index.lanes()).subspan(row.firstLane, row.laneCount)) {
            if (const auto span = lane.eventNear(events.startsNs[event], 0);
                span && events.endNs(*span) >= events.endNs(event)) {
                spans.push_back(*span);
            }
        }
    }
    std::ranges::sort(spans, {},
                      [&](EventIndex i) { return std::pair(events.durationsNs[i], ~i); });
    return spans;
}

void addAttributeFacts(std::vector<EventFact>& facts, const Trace& trace, EventIndex event) {
    QStringList parts;
    for (std::size_t i = 0; i < Attribute::Count; ++i) {
        if (const std::string& value = trace.attributes.value(trace.events.attributes[event], i);
            !value.empty()) {
            const bool counted = i > Attribute::Block && !kAttributeUnits[i].empty();
            parts << toQt(kAttributeKeys[i]).replace('_', ' ') + ' ' + toQt(value) +
                         (counted ? ' ' + toQt(kAttributeUnits[i]) : "");
        }
    }
    if (!parts.isEmpty()) {
        facts.push_back({capitalised(parts.join(", "))});
    }
}

void addCounterFacts(std::vector<EventFact>& facts, const LoadedTrace& loaded, EventIndex work) {
    const TimeSlice slice = loaded.index.sliceOf(work);
    for (const CounterTotals& totals :
         counterTotals(loaded.trace, {.stretches = {{slice.startNs, slice.endNs}}})) {
        if (totals.device == loaded.linked.track(work).device && totals.sampledNs > 0) {
            facts.push_back({QString("The GPU's samples around it: %1 GB/s read, %2 GB/s written, "
                                     "%3% of the SMs active")
                                 .arg(totals.readBytes / totals.sampledNs, 0, 'f', 0)
                                 .arg(totals.writtenBytes / totals.sampledNs, 0, 'f', 0)
                                 .arg(100 * totals.smActiveNs / totals.sampledNs, 0, 'f', 0)});
        }
    }
}

void addStackFacts(std::vector<EventFact>& facts, const Trace& trace, EventIndex call) {
    const AttributeTable& table = trace.attributes;
    for (StackId id = table[trace.events.attributes[call]].stack; id != StackId{};
         id = table[id].caller) {
        const StackFrame& frame = table[id];
        const QString file = toQt(table.texts[frame.file]);
        const QString function = bareKernelName(toQt(table.texts[frame.function]));
        const QString place = file.isEmpty() ? toQt(table.texts[frame.module])
                                             : file + ':' + QString::number(frame.line);
        facts.push_back({"in " + (function.isEmpty() ? place : function + ", " + place), file,
                         static_cast<int>(frame.line)});
    }
}

} // namespace

std::vector<EventFact> eventFacts(const LoadedTrace& loaded, EventIndex event) {
    static const QRegularExpression function(R"(^(.+\.py)\((\d+)\): )");
    const Trace& trace = loaded.trace;
    const bool work = isDeviceWork(trace.events.kinds[event]);
    const EventIndex host = work ? loaded.linked.owners()[event] : event;
    const std::vector<EventIndex> spans =
        host == kNoCall ? std::vector<EventIndex>() : spansAround(loaded, host);
    std::vector<EventFact> facts;
    const auto operation = std::ranges::find(spans, EventKind::HostOperation,
                                             [&](EventIndex i) { return trace.events.kinds[i]; });
    if (operation != spans.end()) {
        facts.push_back({"Operator: " + toQt(trace.eventName(*operation))});
        addAttributeFacts(facts, trace, *operation);
    }
    if (work) {
        addAttributeFacts(facts, trace, event);
        addCounterFacts(facts, loaded, event);
    }
    if (host != kNoCall) {
        addStackFacts(facts, trace, host);
    }
    for (const EventIndex span : spans) {
        const QString name = toQt(trace.eventName(span));
        const QRegularExpressionMatch source = function.match(name);
        facts.push_back({"in " + name, source.captured(1), source.captured(2).toInt()});
    }
    return facts;
}

} // namespace solverscope
