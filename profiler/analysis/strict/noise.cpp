#include "profiler/analysis/strict/noise.hpp"

#include "profiler/analysis/strict/paired.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace solverscope {

std::optional<Noise> noiseOf(const StrictRow& row, double budget) {
    if (!row.interval || budget <= 0 ||
        std::min(row.a.processMediansMs.size(), row.b.processMediansMs.size()) < 2) {
        return std::nullopt;
    }
    std::vector<double> medians = row.a.processMediansMs;
    medians.insert(medians.end(), row.b.processMediansMs.begin(), row.b.processMediansMs.end());
    const double centre = geometricMean(medians);
    double squares = 0;
    for (const double value : medians) {
        squares += std::pow(std::log(value / centre), 2);
    }
    const double variance = squares / static_cast<double>(medians.size() - 1);

    // The median of k values has the variance (π/2)·σ²/k, and log(B/A) twice that. Its 95%
    // interval ends below the budget four times in five if the budget is 1.96 + 0.84 standard
    // errors.
    const double blocks = std::numbers::pi * variance * std::pow(2.8 / std::log1p(budget), 2);
    return Noise{
        std::sqrt(variance), std::max(row.interval->high, 1 / row.interval->low) - 1,
        row.pairRatios.empty()
            ? std::max<std::int64_t>(kTrustedBlocks, std::llround(std::ceil(std::min(blocks, 1e9))))
            : pairsNeeded(row.pairRatios, 1, budget, row.confidence)};
}

std::optional<TimeToSettle> timeToSettle(const Comparison& comparison) {
    if (!comparison.paired || comparison.verdict != Verdict::Inconclusive) {
        return std::nullopt;
    }
    // The rows of one configuration share their blocks.
    std::map<Configuration, TimeToSettle> byBlock;
    for (const StrictRow& row : comparison.rows) {
        if (row.decides && row.ratio) {
            const auto pairs = static_cast<double>(row.pairRatios.size());
            const auto needed = static_cast<double>(pairsNeeded(
                row.pairRatios, *row.ratio, comparison.rules.maxRegression, row.confidence));
            TimeToSettle& time = byBlock[row.key.configuration];
            time.spentSeconds = std::max(time.spentSeconds, row.seconds);
            if (row.verdict == Verdict::Inconclusive) {
                time.moreSeconds =
                    std::max(time.moreSeconds, row.seconds * std::max(needed / pairs - 1, 0.25));
            }
        }
    }
    TimeToSettle total;
    for (const auto& [configuration, time] : byBlock) {
        total.spentSeconds += time.spentSeconds;
        total.moreSeconds += time.moreSeconds;
    }
    return total.moreSeconds > 0 ? std::optional(total) : std::nullopt;
}

} // namespace solverscope
