#include "profiler/analysis/estimators.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace solverscope {
namespace {

/// The share of Student's distribution within ±√degrees·tan(angle). It is a finite series in the
/// angle's cosine, of odd powers for odd degrees and of even powers for even ones.
double studentShare(double angle, int degrees) {
    const double cosine = std::cos(angle);
    double term = degrees % 2 == 1 ? cosine : 1;
    double sum = 0;
    for (int power = degrees % 2; power <= degrees - 2; power += 2) {
        sum += term;
        term *= cosine * cosine * (power + 1) / (power + 2);
    }
    sum *= std::sin(angle);
    return degrees % 2 == 1 ? 2 / std::numbers::pi * (angle + sum) : sum;
}

} // namespace

double median(std::vector<double> values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::nth_element(values.begin(), middle, values.end());
    return values.size() % 2 == 1
               ? *middle
               : std::midpoint(*std::max_element(values.begin(), middle), *middle);
}

Spread spread(const std::vector<double>& values) {
    const auto [min, max] = std::ranges::minmax(values);
    return {median(values), min, max};
}

double geometricMean(std::span<const double> values) {
    double logSum = 0;
    for (const double value : values) {
        logSum += std::log(value);
    }
    return std::exp(logSum / static_cast<double>(values.size()));
}

double mean(std::span<const double> values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double studentBound(double confidence, int degreesOfFreedom) {
    double low = 0;
    double high = std::numbers::pi / 2;
    for (int i = 0; i < 60; ++i) {
        const double middle = std::midpoint(low, high);
        (studentShare(middle, degreesOfFreedom) < confidence ? low : high) = middle;
    }
    return std::sqrt(degreesOfFreedom) * std::tan(low);
}

} // namespace solverscope
