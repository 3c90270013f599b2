#include "profiler/analysis/traces/diff/diff_explanation.hpp"

#include "profiler/analysis/traces/wording.hpp"

#include <fmt/core.h>

#include <cctype>
#include <tuple>

namespace solverscope {
namespace {

/// A time alone is a cause only if it changes by this share of the longer trace.
constexpr double kSmallestTimeShare = 0.05;

/// When totals are compared, one or two extra calls are not a cause.
constexpr double kFewestExtraCalls = 3;

/// What makes something a major cause. With Time, a different count is still worth a sentence.
enum class CauseWeight { Time, TimeOnly, CountOnly, Either };

struct CauseRule {
    const char* code;
    const char* name;
    const char* one; ///< What is counted.
    const char* many;
    const char* timeIs;
    PatternTotal (*measure)(const TraceStats&);
    CauseWeight weight = CauseWeight::Time;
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

constexpr auto kCauseRules = std::to_array<CauseRule>({
    {"handle_creation", "handle creation", "library handle", "library handles",
     "to create and destroy them", [](const TraceStats& s) { return s.handles; },
     CauseWeight::Either},
    {"allocation", "allocation", "call to allocate or free", "calls to allocate or free",
     "in those calls",
     [](const TraceStats& s) { return ownCallTotal(s, {Lifecycle::Malloc, Lifecycle::Free}); },
     CauseWeight::Either},
    {"round_trips", "host round trips", "wait for launched work", "waits for launched work",
     "of GPU idle time around them", [](const TraceStats& s) { return s.roundTrips; },
     CauseWeight::CountOnly},
    {"device_syncs", "device-wide syncs", "sync", "syncs", nullptr,
     [](const TraceStats& s) {
         return PatternTotal{ownCallTotal(s, {Lifecycle::DeviceSync}).count};
     }},
    {"launches", "launches", "kernel or graph launch", "kernel or graph launches", "in those calls",
     [](const TraceStats& s) {
         return ownCallTotal(s, {Lifecycle::Launch, Lifecycle::GraphLaunch});
     }},
    {"transfers", "transfers", "copy or memset", "copies or memsets", "on the GPU",
     [](const TraceStats& s) { return workTotal(s.tallies.transfers, s.coverage.copies); }},
    {"kernels", "kernel time", "kernel", "kernels", "on the GPU",
     [](const TraceStats& s) {
         return workTotal(s.tallies.kernels, s.coverage.kernels && !missesWork(s));
     },
     CauseWeight::TimeOnly},
});

/// The entry of a kind that moves furthest in the direction of the whole.
std::string largestMover(const TraceDiff& diff, std::size_t first, std::size_t second,
                         DiffKind kind, double effectNs) {
    const DiffEntry* mover = nullptr;
    double most = 0;
    for (const DiffEntry& entry : diff.entries) {
        if (entry.kind == kind && entry.timesNs[first] && entry.timesNs[second]) {
            const double moved =
                (*entry.timesNs[second] - *entry.timesNs[first]) * (effectNs < 0 ? -1 : 1);
            if (moved > most) {
                most = moved;
                mover = &entry;
            }
        }
    }
    return mover == nullptr ? ""
                            : fmt::format(" The largest change is {}: {} against {}.",
                                          wording::shortName(mover->name, 70),
                                          wording::duration(*mover->timesNs[first]),
                                          wording::duration(*mover->timesNs[second]));
}

std::string causeDetail(const TraceDiff& diff, std::size_t first, std::size_t second,
                        const DiffCause& cause) {
    const TraceStats& a = diff.sides[first].stats;
    const TraceStats& b = diff.sides[second].stats;
    if (cause.code == "handle_creation" && a.inferredHandles + b.inferredHandles > 0) {
        return " The handles are inferred and timed from the allocations, frees and device syncs "
               "of cublasCreate and cublasDestroy.";
    }
    if (cause.code == "allocation" && (a.handles.count > 0 || b.handles.count > 0)) {
        return " The handles' own calls are left out.";
    }
    if (cause.code == "round_trips" && a.iterations && b.iterations) {
        return fmt::format(" That is {} against {} per iteration.",
                           wording::amount(*a.perIteration(a.roundTrips.count)),
                           wording::amount(*b.perIteration(b.roundTrips.count)));
    }
    if (cause.code == "transfers" && a.copiedBytes() && b.copiedBytes()) {
        return fmt::format(" The copies move {} against {}.",
                           wording::size(*diff.value(first, a.copiedBytes())),
                           wording::size(*diff.value(second, b.copiedBytes())));
    }
    return cause.code == "kernels" && cause.effectNs
               ? largestMover(diff, first, second, DiffKind::Kernel, *cause.effectNs)
               : "";
}

} // namespace

std::vector<DiffCause> differenceCauses(const TraceDiff& diff, std::size_t first,
                                        std::size_t second) {
    const TraceStats& a = diff.sides[first].stats;
    const TraceStats& b = diff.sides[second].stats;
    const double longestNs = std::max(diff.value(first, a.elapsedNs).value_or(0),
                                      diff.value(second, b.elapsedNs).value_or(0));
    std::vector<DiffCause> causes;
    for (const CauseRule& rule : kCauseRules) {
        const PatternTotal totalA = rule.measure(a);
        const PatternTotal totalB = rule.measure(b);
        const auto countA = diff.value(first, totalA.count);
        const auto countB = diff.value(second, totalB.count);
        if (!countA || !countB) {
            continue;
        }
        DiffCause cause{rule.code, rule.name, *countB > *countA};
        const auto nsA = diff.value(first, totalA.timeNs);
        const auto nsB = diff.value(second, totalB.timeNs);
        std::string times;
        bool slower = false;
        bool doubled = false;
        if (nsA && nsB) {
            cause.effectNs = *nsB - *nsA;
            slower = differMarkedly(*nsA, *nsB) &&
                     std::abs(*cause.effectNs) > kSmallestTimeShare * longestNs;
            doubled = std::abs(*cause.effectNs) > std::min(*nsA, *nsB);
            times = fmt::format(", with {} against {} {}", wording::duration(*nsA),
                                wording::duration(*nsB), rule.timeIs);
        }
        if (rule.weight == CauseWeight::CountOnly) {
            slower = doubled = false;
        }
        // The launches already report the number of kernels, if they are recorded.
        const bool countMatters =
            rule.weight != CauseWeight::TimeOnly || !a.coverage.hostCalls || !b.coverage.hostCalls;
        const bool counts = countMatters && countA != countB;
        if (!slower && !doubled && !counts) {
            continue;
        }
        if (slower || !counts) {
            cause.moreInSecond = cause.effectNs > 0;
        }
        const bool manyMore =
            counts && differMarkedly(*countA, *countB) &&
            (diff.perRepetition || std::abs(*countB - *countA) >= kFewestExtraCalls);
        const bool structural =
            rule.weight == CauseWeight::Either || rule.weight == CauseWeight::CountOnly;
        cause.major = slower || (manyMore && (structural || !cause.effectNs));
        cause.sentence =
            fmt::format("{}: {} in {} against {} in {}{}.{}", rule.name,
                        wording::counted(*countA, rule.one, rule.many), diffLetter(first),
                        wording::amount(*countB), diffLetter(second), times,
                        causeDetail(diff, first, second, cause));
        cause.sentence[0] = static_cast<char>(std::toupper(cause.sentence[0]));
        causes.push_back(std::move(cause));
    }
    std::ranges::sort(causes, {}, [](const DiffCause& cause) {
        return std::tuple(-std::abs(cause.effectNs.value_or(0)), std::string_view(cause.code));
    });
    return causes;
}

} // namespace solverscope
