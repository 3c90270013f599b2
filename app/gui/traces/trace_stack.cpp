#include "app/gui/traces/trace_stack.hpp"

#include "app/gui/traces/row_choices.hpp"
#include "profiler/trace/calls/spans.hpp"
#include "widgets/style/text.hpp"

#include <algorithm>

namespace solverscope {
namespace {

std::span<const EventIndex> occurrencesIn(const StackedTrace& trace, const Repetition& repetition) {
    const auto& ranges = trace.loaded->index.ranges();
    const auto found = repetition.range ? ranges.find(*repetition.range) : ranges.end();
    return found == ranges.end() ? std::span<const EventIndex>() : found->second;
}

/// A trace with too few repetitions starts at its last one.
std::optional<EventIndex> originEvent(const StackedTrace& trace, const Repetition& repetition) {
    const std::span<const EventIndex> occurrences = occurrencesIn(trace, repetition);
    if (trace.originNs || occurrences.empty()) {
        return std::nullopt;
    }
    return occurrences[std::min<std::size_t>(repetition.number, occurrences.size()) - 1];
}

QString remarkOn(const StackedTrace& trace, const Repetition& repetition) {
    const LoadedTrace& loaded = *trace.loaded;
    const auto count = std::ssize(occurrencesIn(trace, repetition));
    QStringList parts;
    if (trace.originNs) {
        parts << "0 is moved to a chosen event";
    } else if (repetition.range && count == 0) {
        parts << "0 is its first event: it lacks the range";
    } else if (repetition.range && count < repetition.number) {
        parts << QString("0 is at its last repetition, number %1").arg(count);
    }
    if (loaded.index.untimedCount() > 0) {
        parts
            << QString("not drawn, for want of a time: %1 events").arg(loaded.index.untimedCount());
    }
    parts << subjectBesideLabel(loaded);
    parts.removeAll("");
    return parts.join(" · ");
}

QString healthLine(const TraceHealth& health) {
    QStringList codes;
    for (const HealthProblem& problem : health.problems) {
        codes << toQt(problem.code).replace('_', ' ');
    }
    return health.healthy() ? "✓ healthy" : "✕ unhealthy: " + codes.join(", ");
}

} // namespace

std::map<std::string, int> repetitionCounts(const TraceStack& stack) {
    std::map<std::string, int> counts;
    for (const StackedTrace& trace : stack.traces) {
        for (const auto& [name, occurrences] : trace.loaded->index.ranges()) {
            counts[name] = std::max(counts[name], static_cast<int>(occurrences.size()));
        }
    }
    return counts;
}

bool isInEveryTrace(const TraceStack& stack, const Repetition& repetition) {
    return std::ranges::none_of(stack.traces, [&](const StackedTrace& trace) {
        return occurrencesIn(trace, repetition).empty();
    });
}

Repetition defaultRepetition(const TraceStack& stack) {
    for (const StackedTrace& trace : stack.traces) {
        const Repetition measured{measuredRange(trace.loaded->trace)};
        if (isInEveryTrace(stack, measured)) {
            return measured;
        }
    }
    const Repetition steps{std::string(kStepRange)};
    return isInEveryTrace(stack, steps) ? steps : Repetition();
}

QString traceLetter(std::size_t position) {
    return QChar(diffLetter(position));
}

std::vector<TimelineTrace> timelineTraces(const TraceStack& stack) {
    std::vector<TimelineTrace> shown;
    for (const StackedTrace& trace : stack.traces) {
        const LoadedTrace& loaded = *trace.loaded;
        const QString& warning = loaded.source.warning;
        shown.push_back({.title = traceLetter(shown.size()) + "  " + loaded.source.label,
                         .health = healthLine(loaded.linked.health()),
                         .healthy = loaded.linked.health().healthy(),
                         .warning = warning.isEmpty() ? QString() : "▲ " + warning,
                         .remark = remarkOn(trace, stack.repetition),
                         .originNs = originOf(trace, stack.repetition),
                         .index = {trace.loaded, &loaded.index},
                         .curves = loaded.curves,
                         .recolouring = trace.recolouring,
                         .rows = usualRows(loaded.index, stack.traces.size())});
        shown.back().completeRows();
    }
    return shown;
}

std::optional<TimeSlice> repetitionSlice(const TraceStack& stack) {
    std::optional<TimeSlice> longest;
    for (const StackedTrace& trace : stack.traces) {
        if (const std::optional<EventIndex> event = originEvent(trace, stack.repetition)) {
            const TraceIndex& index = trace.loaded->index;
            const TimeSlice own = index.withLaunchedWork(index.sliceOf(*event));
            longest = {0, std::max(longest.value_or(TimeSlice()).endNs, own.lengthNs())};
        }
    }
    return longest;
}

std::int64_t originOf(const StackedTrace& trace, const Repetition& repetition) {
    const TraceIndex& index = trace.loaded->index;
    const std::optional<EventIndex> event = originEvent(trace, repetition);
    return event ? index.sliceOf(*event).startNs
                 : trace.originNs.value_or(index.extent().value_or(TimeSlice()).startNs);
}

TraceSelection selectionOf(const TraceStack& stack, const StackedTrace& trace) {
    if (stack.window) {
        const TimeSlice own = stack.window->shifted(originOf(trace, stack.repetition));
        return TimeWindow{own.startNs, own.endNs};
    }
    return stack.repetition.range ? TraceSelection(NamedRange{*stack.repetition.range})
                                  : WholeTrace{};
}

} // namespace solverscope
