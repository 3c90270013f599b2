#include "profiler/analysis/strict/comparison.hpp"

#include "profiler/analysis/strict/comparability.hpp"
#include "profiler/analysis/strict/controls.hpp"
#include "profiler/analysis/strict/paired.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace solverscope {
namespace {

/// A row's two sides. One of them may be missing.
struct SeriesPair {
    const Series* a = nullptr;
    const Series* b = nullptr;

    [[nodiscard]] const Series& either() const { return a != nullptr ? *a : *b; }
    [[nodiscard]] bool whole() const { return a != nullptr && b != nullptr; }
};

std::vector<SeriesPair> pairUp(const SideSamples& a, const SideSamples& b) {
    std::vector<SeriesPair> pairs;
    std::map<RowKey, std::size_t> places;
    for (const Series& series : a.rows) {
        places[series.key] = pairs.size();
        pairs.push_back({&series});
    }
    for (const Series& series : b.rows) {
        const auto place = places.find(series.key);
        (place == places.end() ? pairs.emplace_back() : pairs[place->second]).b = &series;
    }
    return pairs;
}

SideEstimate estimateSide(const Series& series, Side side, StrictRow& row) {
    SideEstimate estimate{.solve = series.solve,
                          .outputCheck = series.outputCheck,
                          .cpuMs = series.cpuMs,
                          .peakBytes = series.peakBytes,
                          .contendedBlocks = series.contendedBlocks};
    for (const std::vector<double>& block : series.blocksMs) {
        estimate.processMediansMs.push_back(median(block));
        estimate.samples += std::ssize(block);
    }
    if (estimate.samples > 0) {
        estimate.timeMs = spread(estimate.processMediansMs);
        estimate.timeMs->median = pooledMedian(series.blocksMs);
    }
    for (const std::string& failure : series.failures) {
        row.reasons.push_back(fmt::format("{}: {}", letterOf(side), failure));
    }
    for (const auto& [what, count] : series.omissions) {
        row.reasons.push_back(fmt::format("{}: {}{}", letterOf(side), what,
                                          count > 1 ? fmt::format(" ({} times)", count) : ""));
        estimate.omitted += count;
    }
    if (!series.failures.empty()) {
        row.verdict = Verdict::Failed;
    }
    return estimate;
}

/// If the other side ran the same solver on the same case in a way that this side did not, the
/// specifications differ. Otherwise there is simply nothing to compare.
void explainLoneRow(StrictRow& row, const SeriesPair& lone, const std::vector<SeriesPair>& pairs) {
    const char* side = lone.a != nullptr ? "A" : "B";
    for (const SeriesPair& other : pairs) {
        const RowKey& key = other.either().key;
        if (row.key.configured && !other.whole() && (other.a == nullptr) != (lone.a == nullptr) &&
            key.caseName == row.key.caseName && key.candidate == row.key.candidate) {
            row.verdict = Verdict::Failed;
            row.reasons.push_back(fmt::format("the specification differs: only in {}, while the "
                                              "other side ran {}",
                                              side, label(key.configuration)));
            return;
        }
    }
    row.reasons.push_back(fmt::format("only in {}", side));
}

bool mostlyOmitted(const StrictRow& row) {
    return row.a.omitted > row.a.samples || row.b.omitted > row.b.samples;
}

void takePairs(StrictRow& row, const Series& a, const Series& b) {
    for (const auto& [pair, milliseconds] : a.pairMediansMs) {
        if (const auto other = b.pairMediansMs.find(pair); other != b.pairMediansMs.end()) {
            row.pairRatios.push_back(other->second / milliseconds);
        }
    }
    row.ratio = row.pairRatios.empty() ? std::nullopt : std::optional(median(row.pairRatios));
    row.seconds = a.seconds + b.seconds;
}

/// Fills in everything but the interval, whose width depends on how many rows decide.
StrictRow describeRow(const SeriesPair& pair, const std::vector<SeriesPair>& pairs,
                      const Comparison& comparison) {
    const Series& any = pair.either();
    StrictRow row{any.key, any.role, any.device, any.gated};
    row.baseline = any.standsFor;
    row.a = pair.a != nullptr ? estimateSide(*pair.a, Side::Baseline, row) : SideEstimate{};
    row.b = pair.b != nullptr ? estimateSide(*pair.b, Side::Current, row) : SideEstimate{};
    if (!pair.whole()) {
        explainLoneRow(row, pair, pairs);
        return row;
    }
    for (std::string& difference : workDifferences(*pair.a, *pair.b, comparison.rules.basis)) {
        row.verdict = Verdict::Failed;
        row.reasons.push_back(std::move(difference));
    }
    if (row.verdict == Verdict::Failed) {
        return row;
    }
    if (comparison.paired) {
        takePairs(row, *pair.a, *pair.b);
        return row;
    }
    if (row.a.timeMs && row.a.timeMs->median == 0) {
        row.reasons.emplace_back("A's median is 0, which is below what its tool can measure");
    } else if (row.a.timeMs && row.b.timeMs) {
        row.ratio = row.b.timeMs->median / row.a.timeMs->median;
    }
    if (std::min(row.a.samples, row.b.samples) < kFewestSamples) {
        row.reasons.push_back(fmt::format("too few samples for an interval: {} in A and {} in B, "
                                          "where each side needs {}",
                                          row.a.samples, row.b.samples, kFewestSamples));
    } else if (mostlyOmitted(row)) {
        row.reasons.emplace_back("most samples were left out");
    }
    return row;
}

bool getsInterval(const StrictRow& row) {
    return row.ratio && std::min(row.a.samples, row.b.samples) >= kFewestSamples &&
           !mostlyOmitted(row);
}

/// Bonferroni: each of `rows` intervals may miss 1/rows as often. Its ends then lie far out, so
/// resamples are added until about ten fall beyond each.
BootstrapOptions coveringAll(std::ptrdiff_t rows) {
    BootstrapOptions options;
    options.confidence = 1 - (1 - options.confidence) / static_cast<double>(rows);
    options.resamples =
        static_cast<int>(std::clamp<std::ptrdiff_t>(400 * rows, options.resamples, 100'000));
    return options;
}

void judgeByBootstrap(Comparison& comparison, const std::vector<SeriesPair>& pairs) {
    const auto family = std::ranges::count_if(
        comparison.rows, [](const StrictRow& row) { return row.decides && getsInterval(row); });
    const bool simultaneous = comparison.rules.simultaneous && family > 1;
    for (const bool widened : {false, true}) {
        std::vector<StrictRow*> rows;
        std::vector<SampleSides> samples;
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            if (StrictRow& row = comparison.rows[i];
                getsInterval(row) && widened == (simultaneous && row.decides)) {
                rows.push_back(&row);
                samples.push_back({&pairs[i].a->blocksMs, &pairs[i].b->blocksMs});
            }
        }
        const BootstrapOptions options =
            widened && simultaneous ? coveringAll(family) : BootstrapOptions{};
        const std::vector<Interval> intervals = bootstrapRatios(samples, options);
        for (std::size_t i = 0; i < rows.size(); ++i) {
            rows[i]->confidence = options.confidence;
            rows[i]->interval = intervals[i];
            rows[i]->verdict = verdictOf(intervals[i], comparison.rules.maxRegression);
        }
    }
}

void judgeByPairs(Comparison& comparison) {
    const auto family = std::ranges::count_if(
        comparison.rows, [](const StrictRow& row) { return row.decides && row.ratio; });
    for (StrictRow& row : comparison.rows) {
        if (!row.ratio) {
            continue;
        }
        if (comparison.rules.simultaneous && row.decides) {
            row.confidence = coveringAll(family).confidence;
        }
        row.interval = pairedInterval(row.pairRatios, row.confidence);
        if (row.interval) {
            row.verdict = pairedVerdictOf(*row.interval, comparison.rules.maxRegression);
        } else {
            row.reasons.push_back(
                fmt::format("too few pairs for an interval: {}, where it needs {}",
                            row.pairRatios.size(), fewestPairs(row.confidence)));
        }
    }
}

template <class Counts>
std::optional<Verdict> worstOf(const std::vector<StrictRow>& rows, Counts counts) {
    std::optional<Verdict> worst;
    for (const StrictRow& row : rows) {
        if (counts(row)) {
            worst = std::max(worst.value_or(row.verdict), row.verdict);
        }
    }
    return worst;
}

} // namespace

Comparison compare(const SideSamples& a, const SideSamples& b, const VerdictRules& rules) {
    validate(rules);
    const std::vector<SeriesPair> pairs = pairUp(a, b);
    requireSharedSettings(a, b);
    if (std::ranges::any_of(pairs, &SeriesPair::whole)) {
        requireSameConditions(a, b);
    }
    const bool tookTurns = !a.abs.empty() && a.abs == b.abs;
    Comparison comparison{.rules = rules,
                          .paired = tookTurns && a.paired && b.paired,
                          .hardware = hardwareText((a.conditions.empty() ? b : a).conditions),
                          .sharesSamples =
                              std::ranges::find_first_of(a.sources, b.sources) != a.sources.end()};
    std::vector<StrictRow>& rows = comparison.rows;
    for (const SeriesPair& pair : pairs) {
        StrictRow& row = rows.emplace_back(describeRow(pair, pairs, comparison));
        row.decides = rules.gateOn.empty() || std::ranges::count(rules.gateOn, row.baseline) > 0 ||
                      std::ranges::count(rules.gateOn, row.key.candidate) > 0 ||
                      std::ranges::count(rules.gateOn, row.key.caseName) > 0;
    }
    if (comparison.paired) {
        judgeByPairs(comparison);
    } else {
        judgeByBootstrap(comparison, pairs);
    }
    linkControls(rows);
    if (!tookTurns) {
        allowForMachineChanges(comparison);
    }
    // With no rows, nothing is known.
    comparison.verdict = worstOf(rows, [](const StrictRow& row) {
                             return row.decides;
                         }).value_or(Verdict::Inconclusive);
    comparison.unfinished = a.unfinished || b.unfinished;
    if (comparison.unfinished) {
        comparison.verdict = std::max(comparison.verdict, Verdict::Inconclusive);
    }
    comparison.batchVerdict =
        worstOf(rows, [](const StrictRow&) { return true; }).value_or(Verdict::Inconclusive);
    comparison.nativeVerdict =
        worstOf(rows, [](const StrictRow& row) { return row.role == Role::Native; });
    return comparison;
}

std::vector<std::string> candidatesUnderTest(const SideSamples& a, const SideSamples& b) {
    std::vector<std::string> names;
    bool controls = false;
    for (const SeriesPair& pair : pairUp(a, b)) {
        const Series& row = pair.either();
        controls = controls || row.role == Role::Control;
        if (row.role == Role::Native && std::ranges::count(names, row.key.candidate) == 0) {
            names.push_back(row.key.candidate);
        }
    }
    return controls ? names : std::vector<std::string>{};
}

} // namespace solverscope
