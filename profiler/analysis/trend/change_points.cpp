#include "profiler/analysis/trend/change_points.hpp"

#include "profiler/analysis/estimators.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace solverscope {
namespace {

constexpr std::size_t kShortestStretch = 2;

/// The standard deviation of the noise, from the differences between neighbours. It leaves out the
/// largest fifth of those, and at least one, since the changes and the outliers are among them.
double noiseOfNeighbours(std::span<const double> values) {
    constexpr double kTrimmedMeanPerSigma = 0.79;
    std::vector<double> steps;
    for (std::size_t i = 1; i < values.size(); ++i) {
        steps.push_back(std::abs(values[i] - values[i - 1]));
    }
    std::ranges::sort(steps);
    steps.resize(steps.size() - std::max<std::size_t>(steps.size() / 5, 1));
    return mean(steps) / kTrimmedMeanPerSigma;
}

/// The median of each three neighbours, which removes an outlier and keeps a step where it is.
std::vector<double> withoutOutliers(std::span<const double> values) {
    std::vector<double> smooth;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const auto three = values.subspan(std::clamp<std::size_t>(i, 1, values.size() - 2) - 1, 3);
        smooth.push_back(median({three.begin(), three.end()}));
    }
    return smooth;
}

/// The bounds of the stretches that minimise the squared deviations from their means, plus
/// `penalty` for each stretch.
std::vector<std::size_t> bestPartition(const std::vector<double>& values, double penalty) {
    const std::size_t n = values.size();
    std::vector<double> costs(n + 1, std::numeric_limits<double>::infinity());
    std::vector<std::size_t> starts(n + 1);
    costs[0] = 0;
    for (std::size_t end = kShortestStretch; end <= n; ++end) {
        double sum = 0;
        double squares = 0;
        for (std::size_t start = end; start-- > 0;) {
            const double value = values[start] - values[end - 1];
            sum += value;
            squares += value * value;
            const double cost =
                costs[start] + squares - sum * sum / static_cast<double>(end - start) + penalty;
            if (end - start >= kShortestStretch && cost < costs[end]) {
                costs[end] = cost;
                starts[end] = start;
            }
        }
    }
    std::vector<std::size_t> bounds{n};
    while (bounds.back() > 0) {
        bounds.push_back(starts[bounds.back()]);
    }
    std::ranges::reverse(bounds);
    return bounds;
}

} // namespace

std::vector<ChangePoint> changePoints(std::span<const double> values, double smallest) {
    if (values.size() < 2 * kShortestStretch) {
        return {};
    }
    const auto n = static_cast<double>(values.size());
    const double noise = std::max(noiseOfNeighbours(values), smallest / 20);
    // A short series says little about its noise, and a long one has many places to err at.
    const double standardErrors =
        1.25 * studentBound(1 - 0.02 / n, static_cast<int>(values.size() * 2 / 3));
    std::vector<std::size_t> bounds =
        bestPartition(withoutOutliers(values), 2 * std::log(n) * noise * noise);
    // The weakest bound goes first, since joining two stretches changes the evidence for the
    // others.
    for (;;) {
        std::vector<ChangePoint> points;
        std::vector<double> strengths;
        for (std::size_t i = 1; i + 1 < bounds.size(); ++i) {
            const auto before = values.subspan(bounds[i - 1], bounds[i] - bounds[i - 1]);
            const auto after = values.subspan(bounds[i], bounds[i + 1] - bounds[i]);
            const double shift =
                median({after.begin(), after.end()}) - median({before.begin(), before.end()});
            const double error = noise * std::sqrt(1 / static_cast<double>(before.size()) +
                                                   1 / static_cast<double>(after.size()));
            points.push_back({bounds[i - 1], bounds[i], bounds[i + 1], shift});
            strengths.push_back(std::abs(shift) / std::max(smallest, standardErrors * error));
        }
        const auto weakest = std::ranges::min_element(strengths);
        if (weakest == strengths.end() || *weakest >= 1) {
            return points;
        }
        bounds.erase(bounds.begin() + 1 + (weakest - strengths.begin()));
    }
}

} // namespace solverscope
