#pragma once

// NVIDIA's driver library. The collector does not link it, so that it loads on any machine.

#include <optional>
#include <string>

namespace solverscope {

/// Without a driver, some releases of CUPTI recurse until the stack overflows.
bool driverInstalled();

struct GpuDescription {
    std::string uuid; ///< Of the MIG instance, where there is one.
    std::string name;
};

std::optional<GpuDescription> describeGpu(int device);

} // namespace solverscope
