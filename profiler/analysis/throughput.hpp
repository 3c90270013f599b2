#pragma once

#include "profiler/analysis/medians.hpp"

#include <optional>

namespace solverscope {

/// A row's time relative to its work. A figure is empty if the solver did not report its count.
struct Throughput {
    std::optional<double> microsecondsPerIteration;
    std::optional<double> bytesPerSecond;     ///< By the traffic model.
    std::optional<double> copyBytesPerSecond; ///< Measured on the row's device.
    std::optional<double> flopsPerSecond;     ///< By the same model.
};

/// Empty throughout for a row that did not pass the gate.
Throughput throughputOf(const Campaign& campaign, const MedianRow& row);

} // namespace solverscope
