#pragma once

#include "profiler/trace/record/spool.hpp"
#include "profiler/trace/trace.hpp"

namespace solverscope {

struct CounterSample {
    std::int64_t startNs = 0;
    std::int64_t endNs = 0;
    CounterValues values{};
};

struct GpuOfProcess {
    ProcessId process{};
    std::int64_t device = 0; ///< That process's number for it.
    std::string uuid;
    std::string name;
    std::vector<CounterSample> samples;
};

/// Gives each GPU one number in all the processes, and names the GPUs in the metadata. A GPU keeps
/// the number of the first process that used it, unless another GPU already has that number.
/// The GPUs' samples become the trace's counters.
void numberGpus(Trace& trace, const std::vector<GpuOfProcess>& gpus);

} // namespace solverscope
