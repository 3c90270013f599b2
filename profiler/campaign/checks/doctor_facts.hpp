#pragma once

#include "profiler/model/candidate.hpp"
#include "profiler/model/checkup.hpp"
#include "profiler/model/gpu_status.hpp"

namespace solverscope {

/// `native` and `python` are those workers' identities; empty if one did not start.
std::vector<Check> hostChecks(const Identity& machine, const Identity& native,
                              const Identity& python);

/// `whyNoGpu` is what the native worker says if it cannot use one.
std::vector<Check> gpuChecks(const Identity& native, const std::optional<std::string>& whyNoGpu);

/// `status` must be read while none of our processes is on the GPU.
std::vector<Check> gpuUseChecks(const GpuStatus& status);

/// Whether code built for `architectures`, in CMake's words, runs on a GPU of that compute
/// capability. Empty if they are not numbers, such as "native".
std::optional<bool> architecturesCover(const std::string& architectures,
                                       const std::string& capability);

} // namespace solverscope
