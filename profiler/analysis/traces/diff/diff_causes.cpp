#include "profiler/analysis/traces/diff/diff_explanation.hpp"

#include "profiler/analysis/traces/wording.hpp"

#include <fmt/core.h>

#include <cctype>
#include <tuple>

namespace solverscope {
namespace {

/// A time alone is a cause only if it changes by this share of the longer trace.
constexpr double kSmallestTimeShare = 0.03;
constexpr double kSmallestMentionedShare = 0.01;

/// When totals are compared, one or two extra calls are not a cause.
constexpr double kFewestExtraCalls = 3;

struct CauseRule {
    const char* code;
    const char* name;
    std::vector<LossCause> losses; ///< Its parts of the time account. With none, it is the compute.
    const char* one = nullptr;     ///< What is counted, if anything.
    const char* many = nullptr;
    PatternTotal (*measure)(const TraceStats&) =
        nullptr;             ///< Its time stands in for a missing account.
    bool structural = false; ///< A markedly different count makes it a major cause.
};

/// The calls of some classes. The handles' calls are a separate cause.
PatternTotal ownCallTotal(const TraceStats& stats, std::initializer_list<Lifecycle> classes) {
    if (!stats.coverage.hostCalls) {
        return {};
    }
    PatternTotal total{0, 0};
    for (const Lifecycle what : classes) {
        for (const Tally& calls : stats.tallies.classes) {
            if (calls.name == nameOf(what)) {
                total.add(calls);
            }
        }
        if (const auto part = stats.handleCalls.find(what); part != stats.handleCalls.end()) {
            *total.count -= *part->second.count;
            total.timeNs =
                total.timeNs ? std::optional(*total.timeNs - *part->second.timeNs) : std::nullopt;
        }
    }
    return total;
}

/// Whether the range may have run work that it cannot claim, as the body of a graph loop.
bool missesWork(const TraceStats& stats) {
    return stats.summary.range && stats.unlaunched > 0 && !stats.summary.health.healthy();
}

PatternTotal workTotal(const std::vector<Tally>& tallies, bool covered) {
    if (!covered) {
        return {};
    }
    PatternTotal total{0, 0};
    for (const Tally& tally : tallies) {
        total.add(tally);
    }
    return total;
}

const std::vector<CauseRule>& causeRules() {
    using enum LossCause;
    static const std::vector<CauseRule> rules{
        {"handle_creation",
         "handle creation",
         {Handles},
         "library handle",
         "library handles",
         [](const TraceStats& s) { return s.handles; },
         true},
        {"allocation",
         "allocation",
         {Allocation},
         "call to allocate or free",
         "calls to allocate or free",
         [](const TraceStats& s) { return ownCallTotal(s, {Lifecycle::Malloc, Lifecycle::Free}); },
         true},
        {"round_trips",
         "host round trips",
         {RoundTrips},
         "wait for launched work",
         "waits for launched work",
         [](const TraceStats& s) { return s.roundTrips; },
         true},
        {"device_syncs",
         "device-wide syncs",
         {DeviceSyncs},
         "sync",
         "syncs",
         [](const TraceStats& s) {
             return PatternTotal{ownCallTotal(s, {Lifecycle::DeviceSync}).count};
         },
         true},
        {"launches",
         "launches",
         {Launches},
         "kernel or graph launch",
         "kernel or graph launches",
         [](const TraceStats& s) {
             return ownCallTotal(s, {Lifecycle::Launch, Lifecycle::GraphLaunch});
         }},
        {"transfers",
         "transfers",
         {PageableCopies, TinyCopies, ExposedCopies},
         "copy or memset",
         "copies or memsets",
         [](const TraceStats& s) { return workTotal(s.tallies.transfers, s.coverage.copies); }},
        {"kernels",
         "kernel time",
         {},
         "kernel",
         "kernels",
         [](const TraceStats& s) {
             return workTotal(s.tallies.kernels, s.coverage.kernels && !missesWork(s));
         }},
        {"communication", "communication", {Communication, Straggler}},
        {"data_loader", "the data loader", {DataLoader}},
        {"host_work", "host work", {HostWork}},
        {"slow_calls", "slow calls", {SlowCalls, Objects}},
        {"device_delay", "delays on the device", {StreamWaits, DeviceDelay}},
        {"late_starts", "launched work that starts late", {LateStarts}},
        {"unknown", "gaps whose launches were not recorded", {Unknown}},
        {"start_up", "start-up", {StartUp}},
    };
    return rules;
}

/// Compares two traces, with the figures of the second divided by the ratio of their work.
class CauseFinder {
public:
    CauseFinder(const TraceDiff& diff, std::size_t first, std::size_t second, double workRatio)
        : m_diff(diff), m_first(first), m_second(second), m_a(diff.sides[first].stats),
          m_b(diff.sides[second].stats), m_scaleA(*diff.value(first, 1)),
          m_scaleB(*diff.value(second, 1) / workRatio), m_workRatio(workRatio),
          m_accounted(m_a.account && m_b.account && m_a.coverage.hostCalls &&
                      m_b.coverage.hostCalls && !missesWork(m_a) && !missesWork(m_b)),
          m_elapsedA(scaled(m_a.elapsedNs, m_scaleA).value_or(0)),
          m_elapsedB(scaled(m_b.elapsedNs, m_scaleB).value_or(0)) {}

    [[nodiscard]] std::vector<DiffCause> causes() const {
        std::vector<DiffCause> causes;
        double restNs = m_elapsedB - m_elapsedA;
        for (const CauseRule& rule : causeRules()) {
            if (auto cause = causeBy(rule)) {
                restNs -= cause->effectNs.value_or(0);
                causes.push_back(std::move(*cause));
            }
        }
        std::ranges::sort(causes, {}, [](const DiffCause& cause) {
            return std::tuple(-std::abs(cause.effectNs.value_or(0)), std::string_view(cause.code));
        });
        if (m_accounted && std::abs(restNs) >= 1) {
            causes.push_back({"other", "everything else", restNs > 0, restNs, false,
                              fmt::format("Everything else: {}.", change(restNs))});
        }
        return causes;
    }

private:
    static std::optional<double> scaled(std::optional<std::int64_t> total, double scale) {
        return total ? std::optional(static_cast<double>(*total) * scale) : std::nullopt;
    }

    static double accountedNs(const CauseRule& rule, const TimeAccount& account) {
        double ns = rule.losses.empty() ? account.computeNs : 0;
        for (const LossCause cause : rule.losses) {
            ns += account[cause].ns;
        }
        return ns;
    }

    [[nodiscard]] std::string change(double ns) const {
        return fmt::format("{} {} in {}", wording::duration(std::abs(ns)), ns > 0 ? "more" : "less",
                           diffLetter(m_second));
    }

    [[nodiscard]] std::optional<DiffCause> causeBy(const CauseRule& rule) const {
        const PatternTotal totalA = rule.measure != nullptr ? rule.measure(m_a) : PatternTotal{};
        const PatternTotal totalB = rule.measure != nullptr ? rule.measure(m_b) : PatternTotal{};
        const auto countA = scaled(totalA.count, m_scaleA);
        const auto countB = scaled(totalB.count, m_scaleB);
        const auto nsA = m_accounted ? accountedNs(rule, *m_a.account) * m_scaleA
                                     : scaled(totalA.timeNs, m_scaleA);
        const auto nsB = m_accounted ? accountedNs(rule, *m_b.account) * m_scaleB
                                     : scaled(totalB.timeNs, m_scaleB);
        // The launches already report the number of kernels, if they are recorded.
        const bool countMatters =
            !rule.losses.empty() || !m_a.coverage.hostCalls || !m_b.coverage.hostCalls;
        const bool counts =
            countMatters && countA && countB &&
            (m_workRatio == 1 ? countA != countB : differMarkedly(*countA, *countB));
        DiffCause cause{rule.code, rule.name, countB > countA};
        std::string figures;
        double share = 0;
        if (nsA && nsB) {
            cause.effectNs = *nsB - *nsA;
            share = m_accounted || differMarkedly(*nsA, *nsB)
                        ? std::abs(*cause.effectNs) /
                              std::max({m_elapsedA, m_elapsedB, *nsA, *nsB, 1.0})
                        : 0;
            figures = fmt::format(" {}, with {} against {}.", change(*cause.effectNs),
                                  wording::duration(*nsA), wording::duration(*nsB));
        }
        if (!counts && share <= kSmallestMentionedShare) {
            return std::nullopt;
        }
        const bool manyMore =
            counts && differMarkedly(*countA, *countB) &&
            (m_diff.perRepetition || std::abs(*countB - *countA) >= kFewestExtraCalls);
        cause.major =
            share > kSmallestTimeShare || (manyMore && (rule.structural || !cause.effectNs));
        cause.moreInSecond =
            share > kSmallestMentionedShare ? cause.effectNs > 0 : cause.moreInSecond;
        if (countA && countB) {
            figures += fmt::format(
                " {} in {} against {} in {}.", wording::counted(*countA, rule.one, rule.many),
                diffLetter(m_first), wording::amount(*countB), diffLetter(m_second));
        }
        cause.sentence = fmt::format("{}:{}{}", rule.name, figures, detailOf(rule, cause));
        cause.sentence[0] = static_cast<char>(std::toupper(cause.sentence[0]));
        return cause;
    }

    /// The collective, or the other kernel, that moves furthest in the direction of the whole.
    [[nodiscard]] std::string largestMover(bool collective, bool moreInSecond) const {
        std::string sentence;
        double most = 0;
        for (const DiffEntry& entry : m_diff.entries) {
            if (entry.kind != DiffKind::Kernel || !entry.timesNs[m_first] ||
                !entry.timesNs[m_second]) {
                continue;
            }
            const double firstNs = *entry.timesNs[m_first];
            const double secondNs = *entry.timesNs[m_second] / m_workRatio;
            if (const double moved = moreInSecond ? secondNs - firstNs : firstNs - secondNs;
                moved > most && (!m_accounted || isCollective(entry.name) == collective)) {
                most = moved;
                sentence = fmt::format(" The largest change is {}: {} against {}.",
                                       wording::shortName(entry.name, 70),
                                       wording::duration(firstNs), wording::duration(secondNs));
            }
        }
        return sentence;
    }

    [[nodiscard]] std::string detailOf(const CauseRule& rule, const DiffCause& cause) const {
        if (cause.code == "handle_creation" && m_a.inferredHandles + m_b.inferredHandles > 0) {
            return " The handles are inferred and timed from the allocations, frees and device "
                   "syncs "
                   "of cublasCreate and cublasDestroy.";
        }
        if (cause.code == "allocation" && (m_a.handles.count > 0 || m_b.handles.count > 0)) {
            return " The handles' own calls are left out.";
        }
        if (cause.code == "round_trips" && m_a.iterations && m_b.iterations) {
            return fmt::format(" That is {} against {} per iteration.",
                               wording::amount(*m_a.perIteration(m_a.roundTrips.count)),
                               wording::amount(*m_b.perIteration(m_b.roundTrips.count)));
        }
        if (cause.code == "transfers" && m_a.copiedBytes() && m_b.copiedBytes()) {
            return fmt::format(" The copies move {} against {}.",
                               wording::size(*scaled(m_a.copiedBytes(), m_scaleA)),
                               wording::size(*scaled(m_b.copiedBytes(), m_scaleB)));
        }
        if (cause.code == "kernels" || cause.code == "communication") {
            return largestMover(cause.code == "communication", cause.moreInSecond);
        }
        if (m_accounted && rule.measure == nullptr) {
            const LossCause loss = rule.losses.front();
            const auto& places = (*(cause.moreInSecond ? m_b : m_a).account)[loss].places;
            if (!places.empty() && !places.front().text(loss).empty()) {
                return fmt::format(" In {}, the most goes to {}.",
                                   diffLetter(cause.moreInSecond ? m_second : m_first),
                                   places.front().text(loss));
            }
        }
        return "";
    }

    const TraceDiff& m_diff;
    std::size_t m_first;
    std::size_t m_second;
    const TraceStats& m_a;
    const TraceStats& m_b;
    double m_scaleA;
    double m_scaleB;
    double m_workRatio;
    bool m_accounted;
    double m_elapsedA;
    double m_elapsedB;
};

} // namespace

std::vector<DiffCause> differenceCauses(const TraceDiff& diff, std::size_t first,
                                        std::size_t second, double workRatio) {
    return CauseFinder(diff, first, second, workRatio).causes();
}

} // namespace solverscope
