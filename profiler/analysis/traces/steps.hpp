#pragma once

#include "profiler/analysis/traces/selection.hpp"

#include <string>
#include <vector>

namespace solverscope {

/// One occurrence of a repeated range, with the work that was launched during it.
struct TraceStep {
    std::string name;
    std::int64_t startNs = 0;
    std::int64_t durationNs = 0; ///< On the host.
    std::int64_t gpuNs = 0;      ///< The summed durations of its kernels, copies and memsets.
    std::int64_t kernels = 0;
    bool unusual = false;
};

/// The occurrences of the selected range. For any other selection, they are PyTorch's steps in it.
std::vector<TraceStep> stepsOf(const LinkedTrace& linked, const SelectedEvents& selected);

/// The median of each figure. There must be a step.
TraceStep typicalStep(const std::vector<TraceStep>& steps);

} // namespace solverscope
