#pragma once

#include <span>
#include <vector>

namespace solverscope {

/// A median with the lowest and highest value behind it. This is no confidence interval.
struct Spread {
    double median = 0;
    double min = 0;
    double max = 0;
};

/// These need at least one value.
double median(std::vector<double> values);
Spread spread(const std::vector<double>& values);
double geometricMean(std::span<const double> values);
double mean(std::span<const double> values);

/// The t for which Student's distribution puts the share `confidence` between −t and t.
double studentBound(double confidence, int degreesOfFreedom);

} // namespace solverscope
