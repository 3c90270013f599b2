// Stands in for libcuda.so.1. SIMULATED_GPU says which GPU the process sees as its number 0.

#include <cuda.h>

#include <cstdio>
#include <cstdlib>

namespace {

char visibleGpu() {
    const char* gpu = std::getenv("SIMULATED_GPU");
    return gpu != nullptr ? *gpu : 'A';
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): the driver's names.
extern "C" CUresult cuDeviceGetUuid_v2(CUuuid* uuid, CUdevice /*dev*/) {
    *uuid = {{visibleGpu()}};
    return CUDA_SUCCESS;
}

extern "C" CUresult cuDeviceGetName(char* name, int len, CUdevice /*dev*/) {
    std::snprintf(name, static_cast<std::size_t>(len), "Simulated %c", visibleGpu());
    return CUDA_SUCCESS;
}
// NOLINTEND(readability-identifier-naming)
