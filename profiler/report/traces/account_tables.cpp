#include "profiler/report/traces/account_tables.hpp"

#include "profiler/analysis/traces/account/cause_texts.hpp"
#include "profiler/analysis/traces/wording.hpp"
#include "profiler/report/traces/trace_metrics.hpp"
#include "profiler/report/traces/trace_tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace solverscope {
namespace {

const char* whyNoAccount(const TraceStats& stats) {
    return stats.devices ? "No work ran on a GPU." : kCannotSay;
}

std::string stepFigures(const TraceStep& step) {
    return fmt::format("takes {} and launches {} with {} of GPU time",
                       wording::duration(static_cast<double>(step.durationNs)),
                       wording::counted(step.kernels, "kernel"),
                       wording::duration(static_cast<double>(step.gpuNs)));
}

std::string stepsSentence(const std::vector<TraceStep>& steps) {
    const TraceStep typical = typicalStep(steps);
    std::string sentence = fmt::format(
        "Of {}, the median one {}.", wording::counted(steps.size(), "step"), stepFigures(typical));
    const auto odd = std::ranges::max_element(steps, {}, [&](const TraceStep& step) {
        return std::pair(step.unusual, std::abs(step.durationNs - typical.durationNs));
    });
    if (odd->unusual) {
        const auto others = std::ranges::count(steps, true, &TraceStep::unusual) - 1;
        sentence +=
            fmt::format(" Step {} ({}) is unlike the others: it {}.{}", odd - steps.begin() + 1,
                        wording::shortName(odd->name, 40), stepFigures(*odd),
                        others > 0 ? fmt::format(" --table steps marks {} more.", others) : "");
    }
    return sentence;
}

} // namespace

Table traceAccountTable(const TraceStats& stats) {
    using namespace metric::trace;
    Table table{.name = "account",
                .title = "Where the time went",
                .caption = "Times are instrumented, and add up to the elapsed time.",
                .columns = {kPart, kPartTime, kTimePerRepetition, kPartShare, kPlace, kPartCode},
                .whenEmpty = whyNoAccount(stats)};
    if (!stats.account) {
        return table;
    }
    const TimeAccount& account = *stats.account;
    const auto add = [&](const char* part, const char* code, double ns, const std::string& place) {
        if (ns > 0) {
            table.rows.push_back(
                {{part, microsecondsCell(ns), quotientCell(ns, stats.summary.repetitions, 1e-3),
                  quotientCell(ns, stats.elapsedNs, 100), textOrMissing(place), code}});
        }
    };
    add("Compute", "compute", account.computeNs, {});
    add("Other work on the GPU", "other_work", account.otherWorkNs, {});
    for (const LossCause cause : allValues<LossCause>()) {
        const LostTime& loss = account[cause];
        add(textOf(cause).title, nameOf(cause), loss.ns,
            loss.places.empty() ? "" : loss.places.front().text(cause));
    }
    std::ranges::stable_sort(table.rows, std::greater(),
                             [](const TableRow& row) { return std::get<double>(row.cells[1]); });
    if (account.devices > 1) {
        table.notes.push_back(fmt::format("The times are means over {} GPUs.", account.devices));
    }
    return table;
}

Table traceGapsTable(const TraceStats& stats) {
    using namespace metric::trace;
    Table table{
        .name = "gaps",
        .title = "Longest gaps",
        .caption =
            "The GPU ran nothing in these stretches. The cause is that of their largest part.",
        .columns = {kDuration, kCause, kPlace, kGpu, kStart, kEventIndex},
        .whenEmpty = stats.account ? "None." : whyNoAccount(stats)};
    for (std::size_t i = 0; stats.account && i < stats.account->longestGaps.size(); ++i) {
        const DeviceGap& gap = stats.account->longestGaps[i];
        table.rows.push_back({{microsecondsCell(gap.durationNs), toCell(gap.cause),
                               textOrMissing(gap.place), deviceCell(gap.device), gap.startNs,
                               gap.event == kNoCall ? Cell() : toCell(gap.event)}});
    }
    return table;
}

Table traceStepsTable(const TraceStats& stats) {
    using namespace metric::trace;
    Table table{.name = "steps",
                .title = "Steps",
                .caption =
                    "Each occurrence of the range on the host, with the work that it launched.",
                .columns = {kStep, kStart, kDuration, kGpuTime, kKernelCount, kUnusual},
                .whenEmpty = "The trace has no ProfilerStep. Choose a range with --range."};
    for (const TraceStep& step : stats.steps) {
        table.rows.push_back({{step.name, step.startNs, microsecondsCell(step.durationNs),
                               stats.devices ? microsecondsCell(step.gpuNs) : Cell(),
                               stats.devices ? Cell(step.kernels) : Cell(), step.unusual}});
    }
    return table;
}

Table traceCountersTable(const TraceStats& stats) {
    using namespace metric::trace;
    Table table{.name = "counters",
                .title = "Counters",
                .caption =
                    "They are sampled for the whole GPU, so they include other programs' work.",
                .columns = {kGpu, kSampled, kDramRead, kDramWritten, kDramRate, kSmActive},
                .whenEmpty = "The trace has no counters. A capture with --counters records them."};
    for (const CounterTotals& totals : stats.counters) {
        table.rows.push_back(
            {{deviceCell(totals.device), microsecondsCell(totals.sampledNs),
              std::round(totals.readBytes), std::round(totals.writtenBytes),
              quotientCell(totals.readBytes + totals.writtenBytes, totals.sampledNs, 1),
              quotientCell(totals.smActiveNs, totals.sampledNs, 100)}});
    }
    return table;
}

std::vector<std::string> statsSentences(const TraceStats& stats) {
    std::vector<std::string> sentences;
    if (stats.steps.size() > 1 && stats.devices) {
        sentences.push_back(stepsSentence(stats.steps));
    }
    if (!stats.findings || stats.findings->empty()) {
        sentences.push_back(traceFindingsTable(stats).whenEmpty);
        return sentences;
    }
    if (!stats.summary.health.healthy()) {
        sentences.emplace_back("The trace is unhealthy, so these findings may be incomplete.");
    }
    std::vector<std::string> minor;
    const auto first = std::ssize(sentences);
    for (const Finding& finding : *stats.findings) {
        if (finding.minor) {
            minor.push_back(finding.code);
        } else {
            // A busy GPU saves nothing by itself, but puts the other findings in proportion.
            sentences.insert(finding.code == "gpu_bound" ? sentences.begin() + first
                                                         : sentences.end(),
                             {fmt::format("{}. {}", finding.title, finding.message),
                              "  Remedy: " + finding.remedy});
        }
    }
    if (!minor.empty()) {
        sentences.push_back(fmt::format(
            "Under 1% each, and so listed only by --table findings: {}.", wording::listed(minor)));
    }
    return sentences;
}

} // namespace solverscope
