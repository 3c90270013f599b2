#include "app/gui/traces/trace_choice.hpp"

#include "app/gui/traces/row_choices.hpp"
#include "app/gui/views/view_choice.hpp"
#include "profiler/analysis/traces/trace_summary.hpp"
#include "solverscope/error.hpp"
#include "widgets/style/text.hpp"

#include <QFileInfo>

namespace solverscope {
namespace {

void requireChoice(bool holds, const QString& otherwise) {
    if (!holds) {
        throw Error(otherwise.toStdString());
    }
}

} // namespace

QStringList traceArguments(const TraceChoice& choice) {
    QStringList words;
    if (choice.range) {
        words << "--range" << toQt(*choice.range);
    }
    if (choice.repetition) {
        words << "--repetition" << QString::number(*choice.repetition);
    }
    if (choice.whole) {
        words << "--whole";
    }
    for (const auto& [option, slice] :
         {std::pair{"--count", choice.count}, {"--view", choice.view}}) {
        if (slice) {
            words << option << sliceArgument(*slice);
        }
    }
    for (const auto& [trace, ns] : choice.origins) {
        words << "--origin" << traceLetter(trace) + '=' + QString::number(ns);
    }
    for (const auto& [option, texts] : {std::pair{"--label", choice.labels},
                                        {"--warn", choice.warnings},
                                        {"--sha256", choice.hashes}}) {
        for (const auto& [trace, text] : texts) {
            words << option << traceLetter(trace) + '=' + text;
        }
    }
    for (const auto& [trace, rows] : choice.rows) {
        words << "--rows" << traceLetter(trace) + '=' + rowsText(rows);
    }
    for (const auto& [option, text] : {std::pair{"--find", choice.find},
                                       {"--trace", choice.subject},
                                       {"--table", choice.table},
                                       {"--kernel", choice.kernel},
                                       {"--colour", choice.colourByName ? "name" : ""}}) {
        if (!text.isEmpty()) {
            words << option << text;
        }
    }
    if (choice.bottomUp) {
        words << "--bottom-up";
    }
    return words;
}

std::vector<TraceSource> labelled(std::vector<TraceSource> sources, const TraceChoice& choice) {
    for (const auto& [field, texts] : {std::pair{&TraceSource::label, choice.labels},
                                       {&TraceSource::warning, choice.warnings},
                                       {&TraceSource::expectedSha256, choice.hashes}}) {
        for (const auto& [trace, text] : texts) {
            requireChoice(trace < sources.size(), "there is no trace " + traceLetter(trace));
            sources[trace].*field = text;
        }
    }
    return sources;
}

void applyChoice(const TraceChoice& choice, TraceStack& stack) {
    stack.repetition = choice.range   ? Repetition{choice.range}
                       : choice.whole ? Repetition()
                                      : defaultRepetition(stack);
    if (const std::optional<std::string>& range = stack.repetition.range) {
        const int count = repetitionCounts(stack)[*range];
        if (count == 0) {
            throw Error(missingRange(stack.traces.front().loaded->trace, *range).message);
        }
        stack.repetition.number = choice.repetition.value_or(1);
        requireChoice(stack.repetition.number <= count,
                      QString("--repetition: no trace has more than %1").arg(count));
    } else {
        requireChoice(!choice.repetition, "--repetition needs a range; name one with --range");
    }
    for (const auto& [trace, ns] : choice.origins) {
        const auto extent =
            trace < stack.traces.size() ? stack.traces[trace].loaded->index.extent() : std::nullopt;
        // On one clock, a rank's time 0 can lie before it started to record.
        constexpr std::int64_t kHourNs = 3'600'000'000'000;
        requireChoice(extent && ns >= extent->startNs - kHourNs && ns <= extent->endNs + kHourNs,
                      "--origin: that time is not within an hour of a trace " + traceLetter(trace));
        stack.traces[trace].originNs = ns;
    }
    requireChoice(choice.subjectTrace() < stack.traces.size(),
                  "--trace: there is no trace " + choice.subject.left(1));
    stack.window = choice.count;
}

TraceChoice choiceOf(const TraceStack& stack) {
    const auto& [range, number] = stack.repetition;
    TraceChoice choice{.range = range, .whole = !range, .count = stack.window};
    if (range) {
        choice.repetition = std::min(number, repetitionCounts(stack)[*range]);
    }
    for (std::size_t i = 0; i < stack.traces.size(); ++i) {
        const auto& [loaded, originNs, recolouring] = stack.traces[i];
        choice.colourByName = recolouring != nullptr;
        if (originNs) {
            choice.origins[i] = *originNs;
        }
        if (loaded->source.label != QFileInfo(loaded->source.path).fileName()) {
            choice.labels[i] = loaded->source.label;
        }
        if (!loaded->source.warning.isEmpty()) {
            choice.warnings[i] = loaded->source.warning;
        }
    }
    return choice;
}

QString traceExportCommand(const TraceStack& stack, std::optional<std::size_t> only,
                           const QString& view, const QStringList& moreOptions) {
    TraceStack part = stack;
    if (only) {
        part.traces = {stack.traces[*only]};
    }
    QStringList paths;
    for (const StackedTrace& trace : part.traces) {
        paths << trace.loaded->source.path;
    }
    return exportCommand(paths, view, traceArguments(choiceOf(part)) + moreOptions);
}

QString sliceArgument(TimeSlice slice) {
    return QString("%1:%2").arg(slice.startNs).arg(slice.endNs);
}

} // namespace solverscope
