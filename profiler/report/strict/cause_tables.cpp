#include "profiler/report/strict/cause_tables.hpp"

#include "profiler/analysis/strict/verdict.hpp"
#include "profiler/report/tables/cells.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace solverscope {
namespace {

std::vector<Metric> partColumns() {
    using enum Notation;
    return afterKeyColumns(
        {{"kind", "Kind", "", Text, "Kernel, transfer, allocation, wait or idle."},
         {"change_ms", "B − A", "ms", Significant, "How much longer the part takes in B."},
         {"low_ms", "Low", "ms", Significant, "The lower end of the interval on B − A."},
         {"high_ms", "High", "ms", Significant, "The upper end of the interval on B − A."},
         {"is_cause", "Cause", "", Flag, "Whether the change exceeds the noise, and matters."},
         {"a_ms", "A", "ms", Significant, "The part's mean time in A's traced runs."},
         {"b_ms", "B", "ms", Significant, "The part's mean time in B's traced runs."},
         {"a_count", "In A", "", Count, "Its kernels, copies or calls in A."},
         {"b_count", "In B", "", Count, "Its kernels, copies or calls in B."},
         {"name", "Part", "", Text, "The kernel, or what else took the time."}});
}

std::string signedDuration(double ms) {
    return (ms < 0 ? "−" : "+") + wording::duration(1e6 * std::abs(ms));
}

std::string causeText(const PartChange& part) {
    const std::string counts =
        part.aCount == part.bCount
            ? ""
            : fmt::format(", {} in B against {} in A", wording::amount(part.bCount),
                          wording::amount(part.aCount));
    return fmt::format(
        "{} ({}{})",
        part.use == TimeUse::Kernel ? "the kernel " + wording::shortName(part.name, 70) : part.name,
        signedDuration(part.changeMs()), counts);
}

std::string causeSentence(const TracedDifference& difference) {
    constexpr std::size_t kNamedCauses = 3;
    if (difference.parts.empty()) {
        return fmt::format("Too few traced runs of {} can be used to find a cause: {} in A and {} "
                           "in B, where each side needs 2.",
                           label(difference.key), difference.aRuns, difference.bRuns);
    }
    std::vector<std::string> causes;
    for (const PartChange& part : difference.parts) {
        if (part.isCause) {
            causes.push_back(causeText(part));
        }
    }
    const bool noisy = difference.total.interval.low <= 0 && difference.total.interval.high >= 0;
    const std::string traced = fmt::format(
        "In the traced runs of {}, B − A is {} of {}{}", label(difference.key),
        signedDuration(difference.total.changeMs()), wording::duration(1e6 * difference.total.aMs),
        noisy && !causes.empty() ? ", which is within the noise" : "");
    if (causes.empty()) {
        return traced + ", and no part differs by more than its noise.";
    }
    const std::string first = causes.front();
    if (causes.size() > kNamedCauses) {
        causes[kNamedCauses] = fmt::format("{} more in the table", causes.size() - kNamedCauses);
        causes.resize(kNamedCauses + 1);
    }
    causes.erase(causes.begin());
    return fmt::format("{}. The first cause is {}.{}", traced, first,
                       causes.empty() ? "" : " Also changed: " + wording::listed(causes) + ".");
}

} // namespace

Table timeSplitTable(const std::vector<TracedDifference>& differences) {
    Table table{
        .name = "time-split",
        .title = "Where the time of the traced runs went",
        .caption = fmt::format(
            "The parts of a row add up to its traced time, which tracing lengthens. The 95% "
            "intervals hold for all its parts at once. A cause has an interval clear of 0, "
            "and is at least {} of A's time.",
            percentText(kSmallestCause)),
        .columns = partColumns(),
        .whenEmpty = "No traced runs: they come from 'solverscope ab --capture'."};
    for (const TracedDifference& difference : differences) {
        for (const PartChange& part : difference.parts) {
            const auto count = [&](double value) {
                return part.use == TimeUse::Idle ? Cell() : Cell(value);
            };
            table.rows.push_back(
                {afterKeyCells(difference.key,
                               {toCell(part.use), part.changeMs(), part.interval.low,
                                part.interval.high, part.isCause, part.aMs, part.bMs,
                                count(part.aCount), count(part.bCount), part.name}),
                 part.isCause && part.changeMs() > 0 ? RowMark::Loss : RowMark::None});
        }
    }
    return table;
}

Table causesTable(const std::vector<TracedDifference>& differences) {
    std::vector<TracedDifference> causes = differences;
    for (TracedDifference& difference : causes) {
        std::erase_if(difference.parts, [](const PartChange& part) { return !part.isCause; });
    }
    Table table = timeSplitTable(causes);
    table.name = "causes";
    table.title = "Causes";
    eraseColumn(table,
                std::ranges::find(table.columns, "is_cause", &Metric::key) - table.columns.begin());
    if (!differences.empty()) {
        table.whenEmpty = "No part of the traced runs differs by more than its noise.";
    }
    return table;
}

std::vector<std::string> causeHeadlines(const std::vector<TracedDifference>& differences) {
    std::vector<std::string> all;
    for (const TracedDifference& difference : differences) {
        all.push_back(causeSentence(difference));
        if (!difference.problems.empty()) {
            all.push_back(fmt::format("Traced runs of {} were left out: {}{}",
                                      label(difference.key), difference.problems.front(),
                                      difference.problems.front().ends_with('.') ? "" : "."));
        }
    }
    return all;
}

} // namespace solverscope
