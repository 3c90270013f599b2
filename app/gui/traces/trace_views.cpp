#include "app/gui/traces/trace_views.hpp"

#include "app/gui/views/chart_builder.hpp"
#include "profiler/analysis/traces/wording.hpp"
#include "profiler/report/traces/rank_tables.hpp"
#include "profiler/report/traces/trace_reports.hpp"
#include "profiler/report/traces/trace_tables.hpp"
#include "widgets/style/text.hpp"
#include "widgets/timeline/time_scale.hpp"
#include "widgets/timeline/timeline_figure.hpp"

#include <algorithm>

namespace solverscope {
namespace {

constexpr std::size_t kExportedNameWidth = 90;
constexpr const char* kProblemSign = ": ✕ ";

QString traceFact(const Trace& trace, const char* key) {
    const auto found = trace.metadata.find(key);
    return found == trace.metadata.end() ? QString() : toQt(found->second);
}

/// A count gets a panel only if some trace has any.
std::vector<Lifecycle> barredCounts(const TraceDiff& analysis) {
    using enum Lifecycle;
    std::vector counts{Malloc,    Free,   Memcpy,      StreamSync, DeviceSync,
                       EventSync, Launch, GraphLaunch, Kernels};
    std::erase_if(counts, [&](Lifecycle what) {
        return std::ranges::none_of(analysis.sides, [&](const DiffSide& side) {
            return side.stats.summary.totals[what] > 0;
        });
    });
    return counts;
}

ChartMark barOf(const TraceStack& stack, const TraceDiff& analysis, std::size_t i, Lifecycle what) {
    const LoadedTrace& loaded = *stack.traces[i].loaded;
    const TraceSummary& summary = analysis.sides[i].stats.summary;
    const QString candidate = traceFact(loaded.trace, "candidate");
    ChartMark mark{.candidate = candidate.isEmpty() ? loaded.source.label : candidate,
                   .state = MarkState::Missing,
                   .value = analysis.value(i, summary.totals[what]),
                   .label = "unknown",
                   .folder = static_cast<int>(i) + 1,
                   .letter = traceLetter(i)};
    const Metric counted = metric::lifecycle(what);
    QStringList details{mark.letter + ": " + loaded.source.label, loaded.source.warning};
    if (mark.value) {
        const bool healthy = summary.health.healthy();
        mark.state = healthy ? MarkState::Result : MarkState::Doubtful;
        mark.label = toQt(displayText(*mark.value, Notation::Count)) + (healthy ? "" : " ?");
        details << QString("%1: %2 in %3")
                       .arg(toQt(counted.title), QString::number(*summary.totals[what]),
                            toQt(selectionText(analysis.sides[i].stats)))
                << toQt(counted.meaning);
    } else {
        details << toQt(counted.title) + ": this trace cannot say";
    }
    details.removeAll("");
    mark.details = details.join('\n');
    return mark;
}

} // namespace

Chart traceLifecycleChart(const TraceStack& stack, const TraceDiff& analysis) {
    ChartBuilder builder({.title = "CUDA calls and kernels",
                          .scale = AxisScale::Count,
                          .caption = "Counted, not estimated.",
                          .notes = traceProvenance(stack, analysis),
                          .whenEmpty = "No trace has a lifecycle call or a kernel."});
    for (const Lifecycle what : barredCounts(analysis)) {
        for (std::size_t i = 0; i < analysis.sides.size(); ++i) {
            ChartMark mark = barOf(stack, analysis, i, what);
            if (mark.state == MarkState::Doubtful) {
                builder.addKey("? Unhealthy trace: the count may be wrong.");
            }
            builder.add({countedText(analysis), toQt(metric::lifecycle(what).title).toLower(),
                         nameOf(what)},
                        std::move(mark));
        }
    }
    return builder.finish();
}

Table traceTable(const TraceDiff& analysis, std::optional<std::size_t> trace,
                 const std::string& name) {
    return trace ? statsTable(analysis.sides[*trace].stats, name) : diffTable(analysis, name);
}

Table standaloneTable(const CountedStack& counted, std::optional<std::size_t> trace,
                      const std::string& name) {
    const auto& [stack, analysis, ranks, shortNames] = counted;
    Table table = traceTable(analysis, trace, name);
    for (const QString& line : traceProvenance(stack, analysis)) {
        // The diff's caveats repeat the problems.
        if (trace ? line.startsWith(traceLetter(*trace)) : !line.mid(1).startsWith(kProblemSign)) {
            table.notes.push_back(line.toStdString());
        }
    }
    if (!trace) {
        table.title += ". " + countedText(analysis).toStdString();
        table.notes.insert(table.notes.end(), analysis.caveats.begin(), analysis.caveats.end());
    }
    if (name == kMainDiffTable && !stack.window) {
        for (const DiffExplanation& explanation : analysis.explanations) {
            table.notes.push_back(explanation.verdict);
        }
    }
    return table;
}

Table withShortKernelNames(const CountedStack& counted, Table table) {
    for (TableRow& row : table.rows) {
        if (auto* name = std::get_if<std::string>(&row.cells.front())) {
            *name = counted.shortName(*name).toStdString();
        }
    }
    return withShortNames(std::move(table), kExportedNameWidth);
}

Figure stackFigure(const TraceStack& stack, const Timeline& timeline, const QString& highlighted) {
    const auto& [range, number] = stack.repetition;
    const QString origin =
        range
            ? QString("occurrence %1 of the range '%2'").arg(QString::number(number), toQt(*range))
            : "the first event";
    const QString caption =
        QString("From %1 to %2; 0 is the start of %3. Times are instrumented: tracing slows each "
                "call. %4")
            .arg(timeText(timeline.view.startNs), timeText(timeline.view.endNs), origin,
                 highlighted);
    return timelineFigure(timeline, "Timeline",
                          (QStringList(caption.trimmed()) + traceProvenance(stack)).join('\n'));
}

QString searchCaption(const QString& text) {
    return "Events are faded unless their name holds '" + text + "'.";
}

QStringList traceProvenance(const TraceStack& stack, const TraceDiff& analysis) {
    QStringList lines;
    for (std::size_t i = 0; i < stack.traces.size(); ++i) {
        const LoadedTrace& loaded = *stack.traces[i].loaded;
        const TraceHealth& health = analysis.sides.empty() ? loaded.linked.health()
                                                           : analysis.sides[i].stats.summary.health;
        const QString gpu = traceFact(loaded.trace, "gpu");
        const QString gate = traceFact(loaded.trace, "gate");
        QStringList facts{loaded.source.label,
                          subjectBesideLabel(loaded),
                          gpu.isEmpty() ? "GPU not recorded" : gpu,
                          loaded.source.warning,
                          gate.isEmpty() ? "" : "gate " + gate,
                          "SHA-256 " + loaded.sha256.left(12),
                          health.healthy() ? "healthy" : "UNHEALTHY"};
        facts.removeAll("");
        lines << traceLetter(i) + ": " + facts.join("; ") + '.';
        for (const HealthProblem& problem : health.problems) {
            lines << traceLetter(i) + kProblemSign + toQt(problem.message);
        }
    }
    return lines;
}

QString headlineOf(const CountedStack& counted) {
    const TraceDiff& analysis = counted.analysis;
    QString text = countedText(analysis) + '.';
    if (counted.isOneJob()) {
        text += ' ' + toQt(rankSentences(*counted.ranks).back());
    } else if (!analysis.explanations.empty()) {
        // In a window, all traces take as long, so the largest cause says more than the verdict.
        const DiffExplanation& first = analysis.explanations.front();
        text +=
            ' ' + toQt(counted.stack.window && !first.causes.empty() ? first.causes.front().sentence
                                                                     : first.verdict);
    }
    if (const std::vector<std::string>& caveats = analysis.caveats; !caveats.empty()) {
        const QString first = toQt(caveats.front()).section(". ", 0, 0);
        text.prepend(
            "▲ " + first + (first.endsWith('.') ? " " : ". ") +
            (caveats.size() > 1 ? QString("%1 more under Why. ").arg(caveats.size() - 1) : ""));
    }
    return text;
}

QString countedText(const TraceDiff& analysis) {
    const TraceStats& first = analysis.sides.front().stats;
    if (const std::optional<std::string>& range = first.summary.range) {
        return (analysis.perRepetition ? "Per occurrence of '" : "Totals inside '") +
               toQt(wording::shortName(*range, 40)) + "'";
    }
    return "Totals over " + toQt(selectionText(first));
}

} // namespace solverscope
