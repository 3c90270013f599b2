#include "app/gui/traces/event_choices.hpp"

#include "profiler/analysis/traces/account/cause_texts.hpp"
#include "profiler/analysis/traces/attribution/frame_events.hpp"
#include "profiler/trace/calls/spans.hpp"
#include "profiler/trace/record/api_names.hpp"
#include "widgets/style/text.hpp"

#include <algorithm>

namespace solverscope {
namespace {

using EventTest = std::function<bool(const LinkedTrace&, EventIndex)>;
using NameTest = std::function<bool(const std::string&)>;

/// The counted events that pass both tests. The second is made once for each name.
EventChoice countedWhere(std::optional<std::size_t> trace, const QString& title,
                         const EventTest& test, const NameTest& hasName = {}) {
    return {title, trace, [test, hasName](const LoadedTrace& loaded, const TraceStats& stats) {
                const SelectedEvents selected = selectEvents(loaded.linked, stats.selection);
                std::vector<std::optional<bool>> named(loaded.trace.strings.size());
                std::vector<EventIndex> events;
                for (EventIndex i = 0; i < loaded.trace.events.size(); ++i) {
                    if (!selected.chosen[i] || !test(loaded.linked, i)) {
                        continue;
                    }
                    std::optional<bool>& known = named[loaded.linked.nameIndex(i)];
                    known = known ? *known : !hasName || hasName(loaded.trace.eventName(i));
                    if (*known) {
                        events.push_back(i);
                    }
                }
                return events;
            }};
}

EventTest isOfKind(EventKind kind) {
    return [kind](const LinkedTrace& linked, EventIndex i) {
        return linked.events().kinds[i] == kind;
    };
}

EventChoice transferChoice(std::optional<std::size_t> trace, const std::string& name) {
    return countedWhere(trace, toQt(name), [name](const LinkedTrace& linked, EventIndex i) {
        const EventColumns& events = linked.events();
        return name == kMemsetTally ? events.kinds[i] == EventKind::Memset
                                    : events.kinds[i] == EventKind::Copy &&
                                          name == directionText(events.directions[i]);
    });
}

/// `kind` is the name of a table, or that of a kind of row in the diff.
std::optional<EventChoice> namedChoice(const CountedStack& counted,
                                       std::optional<std::size_t> trace, const std::string& kind,
                                       const std::string& name) {
    const QString title = counted.shortName(name);
    if (kind == "kernel" || kind == "kernels" || kind == "launches") {
        return kernelChoice(trace, title, name);
    }
    if (kind == "classes" || kind == "base-names") {
        return countedWhere(trace, title, isOfKind(EventKind::Kernel), [=](const std::string& own) {
            return name == (kind == "classes" ? nameOf(classifyKernel(own)) : kernelBaseName(own));
        });
    }
    if (kind == "call" || kind == "calls") {
        return countedWhere(
            trace, title,
            [](const LinkedTrace& linked, EventIndex i) { return linked.owners()[i] == i; },
            [name](const std::string& own) { return normaliseApiName(own) == name; });
    }
    if (kind == "range" || kind == "ranges") {
        return countedWhere(trace, title, isOfKind(EventKind::Range),
                            [name](const std::string& own) { return rangeGroupName(own) == name; });
    }
    if (kind == "transfer" || kind == "transfers") {
        return transferChoice(trace, name);
    }
    if (kind == "operators" || kind == "input-shapes") {
        return EventChoice{
            title, trace, [name](const LoadedTrace& loaded, const TraceStats& stats) {
                return eventsOfOperator(loaded.linked, selectEvents(loaded.linked, stats.selection),
                                        name);
            }};
    }
    return std::nullopt;
}

/// For the rows that say when something started.
template <class Item>
const Item& startingAt(const std::vector<Item>& items, const Cell& start) {
    return *std::ranges::find(items, std::get<std::int64_t>(start), &Item::startNs);
}

} // namespace

EventChoice findingChoice(std::size_t trace, const TraceStats& stats, std::size_t finding) {
    return {toQt(stats.findings->at(finding).title), trace,
            [finding](const LoadedTrace&, const TraceStats& own) {
                return own.findings->at(finding).events;
            }};
}

EventChoice accountChoice(std::size_t trace, const QString& title, const std::string& code) {
    for (const LossCause cause : allValues<LossCause>()) {
        if (code == nameOf(cause)) {
            return {title, trace, [cause](const LoadedTrace&, const TraceStats& stats) {
                        return (*stats.account)[cause].events;
                    }};
        }
    }
    if (code == "compute") {
        return countedWhere(trace, title, isOfKind(EventKind::Kernel), std::not_fn(isCollective));
    }
    return countedWhere(trace, title, [](const LinkedTrace& linked, EventIndex i) {
        const EventKind kind = linked.events().kinds[i];
        return isDeviceWork(kind) && kind != EventKind::Kernel && !causeOfCopy(linked.events(), i);
    });
}

EventChoice gapChoice(std::size_t trace, const DeviceGap& gap) {
    return {textOf(gap.cause).title, trace,
            [event = gap.event](const LoadedTrace&, const TraceStats&) {
                return std::vector<EventIndex>(event == kNoCall ? 0 : 1, event);
            },
            TimeSlice{gap.startNs, gap.startNs + gap.durationNs}};
}

EventChoice stepChoice(std::size_t trace, const TraceStep& step) {
    return {toQt(step.name), trace, {}, TimeSlice{step.startNs, step.startNs + step.durationNs}};
}

EventChoice kernelChoice(std::optional<std::size_t> trace, const QString& title,
                         const std::string& name, TimeSlice durationsNs) {
    return countedWhere(
        trace, title,
        [durationsNs](const LinkedTrace& linked, EventIndex i) {
            const std::int64_t ns = linked.events().durationsNs[i];
            return linked.events().kinds[i] == EventKind::Kernel && ns >= durationsNs.startNs &&
                   ns < durationsNs.endNs;
        },
        [name](const std::string& own) { return own == name; });
}

EventChoice frameChoice(std::vector<std::string> frames, bool fromWork) {
    const QString title = toQt(frames.back());
    return {
        title, std::nullopt,
        [frames = std::move(frames), fromWork](const LoadedTrace& loaded, const TraceStats& stats) {
            return workOfFrames(loaded.linked, selectEvents(loaded.linked, stats.selection), frames,
                                fromWork);
        }};
}

std::optional<EventChoice> rowChoice(const CountedStack& counted, std::optional<std::size_t> trace,
                                     const std::string& table, const TableRow& row) {
    const auto text = [&](std::size_t column) { return std::get<std::string>(row.cells[column]); };
    if (!trace) {
        return table == "changes" || table == "ranges"
                   ? namedChoice(counted, trace, text(1), text(0))
                   : std::nullopt;
    }
    const TraceStats& stats = counted.stats(*trace);
    if (table == "gaps") {
        return gapChoice(*trace, startingAt(stats.account->longestGaps, row.cells[4]));
    }
    if (table == "steps") {
        return stepChoice(*trace, startingAt(stats.steps, row.cells[1]));
    }
    if (table == "account") {
        return accountChoice(*trace, toQt(text(0)), text(row.cells.size() - 1));
    }
    if (table == "findings") {
        return findingChoice(*trace, stats,
                             std::ranges::find(*stats.findings, text(0), &Finding::title) -
                                 stats.findings->begin());
    }
    const auto* name = std::get_if<std::string>(&row.cells.front());
    return name != nullptr ? namedChoice(counted, trace, table, *name) : std::nullopt;
}

} // namespace solverscope
