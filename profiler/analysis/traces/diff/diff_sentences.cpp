#include "profiler/analysis/traces/diff/diff_explanation.hpp"

#include "profiler/analysis/traces/diff/kernel_matching.hpp"
#include "profiler/analysis/traces/wording.hpp"
#include "profiler/trace/record/recorded_names.hpp"

#include <fmt/core.h>

#include <set>
#include <tuple>

namespace solverscope {
namespace {

std::string sideName(const TraceDiff& diff, std::size_t side) {
    return fmt::format("{} ({})", diffLetter(side), diff.sides[side].label);
}

std::string causeNames(const std::vector<DiffCause>& causes, bool moreInSecond) {
    std::vector<std::string> names;
    for (const DiffCause& cause : causes) {
        if (cause.major && cause.moreInSecond == moreInSecond) {
            names.push_back(cause.name);
        }
    }
    return wording::listed(names);
}

/// Whether some occurrence of the slower side's range is as quick as one of the other's.
bool repetitionsOverlap(const TraceStats& slower, const TraceStats& faster) {
    const auto own = [](const TraceStats& stats) -> const Tally* {
        const auto& ranges = stats.tallies.ranges;
        const auto found =
            std::ranges::find(ranges, stats.summary.range.value_or(""), &Tally::name);
        return stats.summary.range && found != ranges.end() && found->timed > 1 ? &*found : nullptr;
    };
    const Tally* slow = own(slower);
    const Tally* fast = own(faster);
    return slow != nullptr && fast != nullptr && slow->minNs <= fast->maxNs &&
           fast->minNs <= slow->maxNs;
}

bool isWindow(const DiffSide& side) {
    return std::holds_alternative<TimeWindow>(side.stats.selection);
}

bool sharesAFigure(const TraceDiff& diff, std::size_t first, std::size_t second) {
    return std::ranges::any_of(diff.figures, [&](const DiffFigure& figure) {
        return figure.unit == DiffUnit::Count && figure.values[first] && figure.values[second];
    });
}

/// Names what each trace spends more on. `leader` comes first, and takes `extraNs` longer.
std::string causeClauses(const DiffExplanation& explanation, std::size_t leader, double extraNs) {
    const bool second = leader == explanation.second;
    const std::size_t other = second ? explanation.first : explanation.second;
    const std::string more = causeNames(explanation.causes, second);
    const std::string less = causeNames(explanation.causes, !second);
    double boundNs = 0;
    for (const DiffCause& cause : explanation.causes) {
        if (cause.moreInSecond == second && cause.code != "other") {
            boundNs += std::abs(cause.effectNs.value_or(0));
        }
    }
    const bool unexplained = boundNs < extraNs / 4;
    std::string text;
    if (!more.empty()) {
        text += extraNs > 0 && !unexplained
                    ? fmt::format(" The difference lies in {}.", more)
                    : fmt::format(" {} spends more on {}.", diffLetter(leader), more);
    }
    if (!less.empty()) {
        text += fmt::format(" {} spends more on {}.", diffLetter(other), less);
    }
    if (unexplained) {
        text += " Most of the extra time is in none of the causes that were checked. Look at the "
                "changed calls, the host's own work, and other users of the GPU.";
    }
    if (text.empty()) {
        return explanation.causes.empty()
                   ? " The lifecycle calls and GPU work that both record do not differ markedly."
                   : " Their calls differ only slightly.";
    }
    return text;
}

} // namespace

DiffExplanation explainDifference(const TraceDiff& diff, std::size_t first, std::size_t second) {
    const bool windows = isWindow(diff.sides[first]) && isWindow(diff.sides[second]);
    const std::optional<double> work = windows ? std::nullopt : workRatio(diff, first, second);
    DiffExplanation explanation{first, second, "",
                                differenceCauses(diff, first, second, work.value_or(1)), work};
    const std::string both = sideName(diff, first) + " and " + sideName(diff, second);
    const auto firstNs = diff.value(first, diff.sides[first].stats.elapsedNs);
    const auto recordedNs = diff.value(second, diff.sides[second].stats.elapsedNs);
    const auto secondNs = recordedNs && work ? *recordedNs / *work : recordedNs;
    const char* basis = diff.perRepetition ? "per repetition"
                        : work             ? "for the same work"
                                           : "in total";
    std::string& verdict = explanation.verdict;
    if (!sharesAFigure(diff, first, second)) {
        verdict = both + " record different kinds of event, so they cannot be compared.";
    } else if (!(firstNs > 0) || !(secondNs > 0)) {
        verdict =
            both + " cannot be compared by elapsed time." + causeClauses(explanation, first, 0);
    } else if (windows) {
        verdict = both +
                  " each cover a chosen stretch of time, so only their events are compared." +
                  causeClauses(explanation, first, 0);
    } else if (!differMarkedly(*firstNs, *secondNs)) {
        verdict = fmt::format("{} take about as long {}: {} and {}, instrumented.{}", both, basis,
                              wording::duration(*firstNs), wording::duration(*secondNs),
                              causeClauses(explanation, first, 0));
    } else {
        const auto [slow, fast] =
            firstNs > secondNs ? std::pair(first, second) : std::pair(second, first);
        const double slowNs = std::max(*firstNs, *secondNs);
        const double fastNs = std::min(*firstNs, *secondNs);
        const bool overlap = diff.perRepetition &&
                             repetitionsOverlap(diff.sides[slow].stats, diff.sides[fast].stats);
        verdict = fmt::format("{} takes longer than {}: {} against {} {}, instrumented{}.{}",
                              sideName(diff, slow), sideName(diff, fast), wording::duration(slowNs),
                              wording::duration(fastNs), basis,
                              overlap ? ", though single repetitions overlap" : "",
                              causeClauses(explanation, slow, slowNs - fastNs));
    }
    if (work) {
        verdict = fmt::format("By the counts of their kernels, {0} does {1:.0f}% {2} work than "
                              "{3}, so its figures are scaled to that of {3}. {4}",
                              diffLetter(second), 100 * std::abs(*work - 1),
                              *work < 1 ? "less" : "more", diffLetter(first), verdict);
    }
    return explanation;
}

std::vector<std::string> diffCaveats(const TraceDiff& diff) {
    std::vector<std::string> caveats;
    for (const auto& [key, sentence, withValues] :
         {std::tuple{"gpu", "The traces were captured on different GPUs", true},
          {kRankCountKey, "The jobs have different numbers of ranks", true},
          {"input_sha256", "The traces solve different systems", false},
          {"iterations", "The solves take different numbers of iterations", true}}) {
        std::set<std::string> values;
        std::vector<std::string> listed;
        for (std::size_t side = 0; side < diff.sides.size(); ++side) {
            const auto& metadata = diff.sides[side].stats.summary.metadata;
            if (const auto entry = metadata.find(key); entry != metadata.end()) {
                values.insert(entry->second);
                listed.push_back(fmt::format("{} in {}", entry->second, diffLetter(side)));
            }
        }
        if (values.size() > 1) {
            caveats.push_back(sentence + (withValues ? ": " + wording::listed(listed) : "") + '.');
        }
    }
    bool someRepeat = false;
    for (std::size_t side = 0; side < diff.sides.size(); ++side) {
        const TraceSummary& summary = diff.sides[side].stats.summary;
        someRepeat |= summary.repetitions > 1;
        for (const HealthProblem& problem : summary.health.problems) {
            caveats.push_back(fmt::format("{} is UNHEALTHY, so its figures may be low. {}",
                                          sideName(diff, side), problem.message));
        }
        if (const auto gate = summary.metadata.find("gate");
            gate != summary.metadata.end() && gate->second == "failed") {
            caveats.push_back(sideName(diff, side) + " failed the gate: its answer was wrong.");
        }
    }
    if (someRepeat && !diff.perRepetition) {
        caveats.emplace_back("Only some of the traces have repetitions, so totals are compared.");
    }
    return caveats;
}

} // namespace solverscope
