#pragma once

#include "profiler/trace/trace.hpp"

namespace solverscope {

struct GpuOfProcess {
    ProcessId process{};
    std::int64_t device = 0; ///< That process's number for it.
    std::string uuid;
    std::string name;
};

/// Gives each GPU one number in all the processes, and names the GPUs in the metadata. A GPU keeps
/// the number of the first process that used it, unless another GPU already has that number.
void numberGpus(Trace& trace, const std::vector<GpuOfProcess>& gpus);

} // namespace solverscope
