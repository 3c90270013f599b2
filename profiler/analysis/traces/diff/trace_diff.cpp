#include "profiler/analysis/traces/diff/trace_diff.hpp"

#include "profiler/analysis/traces/diff/diff_explanation.hpp"
#include "profiler/analysis/traces/diff/kernel_matching.hpp"
#include "profiler/trace/record/api_names.hpp"
#include "solverscope/error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <tuple>

namespace solverscope {
namespace {

using StatsTotal = std::function<std::optional<std::int64_t>(const TraceStats&)>;

const std::vector<Tally>& talliesOfKind(const TraceStats& stats, DiffKind kind) {
    const Tallies& all = stats.tallies;
    return *std::array{&all.calls, &all.kernels, &all.transfers,
                       &all.ranges}[static_cast<std::size_t>(kind)];
}

/// Whether a name that the trace lacks did not happen, rather than went unrecorded.
bool wouldRecord(const TraceStats& stats, DiffKind kind, std::string_view name) {
    const Coverage& covers = stats.coverage;
    switch (kind) {
    case DiffKind::Call:
        return covers.hostCalls && (stats.everyCall || recordedByDefault(name));
    case DiffKind::Kernel:
        return covers.kernels;
    case DiffKind::Transfer:
        return name == kMemsetTally ? covers.memsets : covers.copies;
    case DiffKind::Range:
        break;
    }
    return covers.ranges;
}

std::vector<DiffFigure> compareFigures(const TraceDiff& diff) {
    std::vector<DiffFigure> figures;
    const auto add = [&](std::string name, DiffUnit unit, const StatsTotal& total) {
        DiffFigure& figure = figures.emplace_back(DiffFigure{std::move(name), unit});
        for (std::size_t side = 0; side < diff.sides.size(); ++side) {
            figure.values.push_back(diff.value(side, total(diff.sides[side].stats)));
        }
    };
    using enum DiffUnit;
    for (const Lifecycle what : allValues<Lifecycle>()) {
        add(nameOf(what), Count, [&](const TraceStats& s) { return s.summary.totals[what]; });
    }
    add("round_trips", Count, [](const TraceStats& s) { return s.roundTrips.count; });
    add("handles", Count, [](const TraceStats& s) { return s.handles.count; });
    add("iterations", Count, [](const TraceStats& s) { return s.iterations; });
    add("elapsed", Nanoseconds, [](const TraceStats& s) { return s.elapsedNs; });
    add("gpu_busy", Nanoseconds,
        [](const TraceStats& s) { return s.deviceTotal(&DeviceTime::busyNs); });
    add("gpu_idle", Nanoseconds, [](const TraceStats& s) {
        return s.devices && !s.devices->empty() ? s.deviceTotal(&DeviceTime::idleNs) : std::nullopt;
    });
    add("compute", Nanoseconds,
        [](const TraceStats& s) { return s.deviceTotal(&DeviceTime::computeNs); });
    add("communication", Nanoseconds,
        [](const TraceStats& s) { return s.deviceTotal(&DeviceTime::communicationNs); });
    add("copied", Size, [](const TraceStats& s) { return s.copiedBytes(); });
    add("allocated", Size,
        [](const TraceStats& s) { return s.memoryTotal(&MemoryCurve::allocatedBytes); });
    add("never_freed", Size,
        [](const TraceStats& s) { return s.memoryTotal(&MemoryCurve::neverFreedBytes); });
    DiffFigure& peak = figures.emplace_back(DiffFigure{"peak_memory", Size});
    for (const DiffSide& side : diff.sides) {
        const auto bytes = side.stats.memoryTotal(&MemoryCurve::peakBytes);
        peak.values.push_back(bytes ? std::optional(static_cast<double>(*bytes)) : std::nullopt);
    }
    return figures;
}

void judgeEntry(DiffEntry& entry) {
    bool compared = false;
    bool differs = false;
    bool elsewhere = false;
    const std::optional<double> firstNs = entry.timesNs[0];
    for (std::size_t side = 1; side < entry.counts.size(); ++side) {
        if (!entry.counts[0] || !entry.counts[side]) {
            continue;
        }
        compared = true;
        elsewhere |= entry.counts[side] > 0;
        differs |= entry.counts[side] != entry.counts[0];
        if (const std::optional<double> ns = entry.timesNs[side]; firstNs && ns) {
            differs |= differMarkedly(*firstNs, *ns);
            if (!entry.effectNs || std::abs(*ns - *firstNs) > std::abs(*entry.effectNs)) {
                entry.effectNs = *ns - *firstNs;
            }
        }
    }
    using enum DiffChange;
    entry.change = !compared              ? Unknown
                   : !differs             ? Same
                   : entry.counts[0] == 0 ? Added
                   : elsewhere            ? Changed
                                          : Removed;
}

std::vector<DiffEntry> compareEntries(const TraceDiff& diff) {
    const std::size_t sides = diff.sides.size();
    const std::vector<std::vector<Tally>> kernels = matchKernels(diff.sides);
    std::vector<DiffEntry> entries;
    for (const DiffKind kind : allValues<DiffKind>()) {
        std::map<std::string_view, std::vector<const Tally*>> byName;
        for (std::size_t side = 0; side < sides; ++side) {
            for (const Tally& tally : kind == DiffKind::Kernel
                                          ? kernels[side]
                                          : talliesOfKind(diff.sides[side].stats, kind)) {
                byName.try_emplace(tally.name, sides).first->second[side] = &tally;
            }
        }
        for (const auto& [name, tallies] : byName) {
            DiffEntry& entry = entries.emplace_back(DiffEntry{kind, std::string(name)});
            for (std::size_t side = 0; side < sides; ++side) {
                const Tally* tally = tallies[side];
                const std::optional<std::int64_t> absent =
                    wouldRecord(diff.sides[side].stats, kind, name) ? std::optional(0)
                                                                    : std::nullopt;
                entry.counts.push_back(diff.value(side, tally != nullptr ? tally->count : absent));
                entry.timesNs.push_back(
                    diff.value(side, tally != nullptr ? tally->totalNs : absent));
            }
            judgeEntry(entry);
        }
    }
    std::ranges::sort(entries, {}, [](const DiffEntry& entry) {
        return std::tuple(std::max(entry.change, DiffChange::Changed),
                          -std::abs(entry.effectNs.value_or(0)), entry.kind,
                          std::string_view(entry.name));
    });
    return entries;
}

} // namespace

std::optional<double> TraceDiff::value(std::size_t side, std::optional<std::int64_t> total) const {
    if (perRepetition || !total) {
        return sides[side].stats.perRepetition(total);
    }
    return static_cast<double>(*total);
}

std::vector<std::string> TraceDiff::sentences() const {
    std::vector<std::string> all = caveats;
    for (const DiffExplanation& explanation : explanations) {
        all.push_back(explanation.verdict);
        for (const DiffCause& cause : explanation.causes) {
            all.push_back(cause.sentence);
        }
    }
    return all;
}

TraceDiff diffTraces(std::vector<DiffSide> sides) {
    requireDiffable(sides.size());
    TraceDiff diff{.sides = std::move(sides)};
    diff.perRepetition = std::ranges::all_of(
        diff.sides, [](const DiffSide& side) { return side.stats.summary.repetitions > 0; });
    diff.figures = compareFigures(diff);
    diff.entries = compareEntries(diff);
    diff.caveats = diffCaveats(diff);
    for (std::size_t side = 1; side < diff.sides.size(); ++side) {
        diff.explanations.push_back(explainDifference(diff, 0, side));
    }
    if (diff.sides.size() == 3) {
        diff.explanations.push_back(explainDifference(diff, 1, 2));
    }
    return diff;
}

void requireDiffable(std::size_t traces) {
    if (traces < 2 || traces > kMostDiffed) {
        throw Error(fmt::format("a diff takes 2 to {} traces, not {}", kMostDiffed, traces));
    }
}

} // namespace solverscope
