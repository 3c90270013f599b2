#pragma once

#include "profiler/trace/calls/call_classes.hpp"

namespace solverscope {

struct MissingWork {
    DataLoss launches;
    DataLoss unexpandedGraphs; ///< Those that Nsight Systems' defaults explain.
};

/// Where calls or kernels are known only as totals, their numbers are compared.
MissingWork findMissingWork(const Trace& trace, const CallClasses& classes);

} // namespace solverscope
