#include "profiler/analysis/strict/paired.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <ranges>

namespace solverscope {
namespace {

/// Each pair's ratio falls below the true one as a fair coin falls on heads. After k heads in n
/// tosses, 2ⁿ / ((n + 1)·C(n, k)) is a martingale, so the chance that it ever reaches 1/α is at
/// most α. This counts the k, from 0 upwards, at which it does.
std::int64_t excludedCounts(std::int64_t pairs, double confidence) {
    const auto n = static_cast<double>(pairs);
    const auto counts = std::views::iota(0, static_cast<int>(pairs / 2 + 1));
    return std::ranges::partition_point(counts,
                                        [&](double k) {
                                            return n * std::numbers::ln2 + std::lgamma(k + 1) +
                                                       std::lgamma(n - k + 1) -
                                                       std::lgamma(n + 2) >=
                                                   -std::log(1 - confidence);
                                        }) -
           counts.begin();
}

} // namespace

std::optional<Interval> pairedInterval(std::vector<double> ratios, double confidence) {
    const std::int64_t excluded = excludedCounts(std::ssize(ratios), confidence);
    if (excluded == 0) {
        return std::nullopt;
    }
    std::ranges::sort(ratios);
    return Interval{ratios[excluded - 1], ratios[ratios.size() - excluded]};
}

std::int64_t fewestPairs(double confidence) {
    std::int64_t pairs = 1;
    while (excludedCounts(pairs, confidence) == 0) {
        ++pairs;
    }
    return pairs;
}

Verdict pairedVerdictOf(const Interval& interval, double budget) {
    return interval.high < 1 ? Verdict::Faster : verdictOf(interval, budget);
}

bool isSettled(Verdict verdict, double ratio, double budget) {
    return verdict != Verdict::Inconclusive &&
           (verdict != Verdict::Within || ratio * (1 + budget) >= 1);
}

std::int64_t pairsNeeded(std::vector<double> ratios, double truth, double budget,
                         double confidence) {
    constexpr double kQuartilesPerSigma = 1.349;
    constexpr double kFourInFive = 0.84; // In standard deviations.
    constexpr std::int64_t kMostPairs = 100'000'000;
    std::ranges::sort(ratios);
    const std::size_t quarter = ratios.size() / 4;
    const double sigma =
        std::log(ratios[ratios.size() - 1 - quarter] / ratios[quarter]) / kQuartilesPerSigma;
    const double distance =
        std::max({std::abs(std::log(truth / (1 + budget))), std::log1p(budget) / 4, 1e-3});
    // The share of the pairs that fall on the other side of the budget.
    const double stray = std::erfc(distance / sigma / std::numbers::sqrt2) / 2;
    std::int64_t pairs = 1;
    for (; pairs < kMostPairs; pairs += 1 + pairs / 50) {
        const double expected = static_cast<double>(pairs) * stray;
        if (expected + kFourInFive * std::sqrt(expected * (1 - stray)) + 0.5 <
            static_cast<double>(excludedCounts(pairs, confidence))) {
            break;
        }
    }
    return pairs;
}

} // namespace solverscope
