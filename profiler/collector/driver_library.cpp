#include "profiler/collector/driver_library.hpp"

#include <cuda.h>

#include <array>
#include <cstdio>

#include <dlfcn.h>

namespace solverscope {
namespace {

void* driverLibrary() {
    // The handle is not a static, because a thread waiting for that could hold the loader's lock.
    return dlopen("libcuda.so.1", RTLD_LAZY);
}

template <class Function>
Function* driverFunction(const char* name) {
    return reinterpret_cast<Function*>(dlsym(driverLibrary(), name));
}

} // namespace

bool driverInstalled() {
    return driverLibrary() != nullptr;
}

std::optional<GpuDescription> describeGpu(int device) {
    const auto getUuid = driverFunction<CUresult(CUuuid*, CUdevice)>("cuDeviceGetUuid_v2");
    const auto getName = driverFunction<CUresult(char*, int, CUdevice)>("cuDeviceGetName");
    CUuuid uuid{};
    std::array<char, 256> name{};
    if (getUuid == nullptr || getName == nullptr || getUuid(&uuid, device) != CUDA_SUCCESS ||
        getName(name.data(), name.size() - 1, device) != CUDA_SUCCESS) {
        return std::nullopt;
    }
    GpuDescription gpu{.name = name.data()};
    for (std::size_t i = 0; i < sizeof uuid.bytes; ++i) {
        std::array<char, 4> digits{};
        std::snprintf(digits.data(), digits.size(),
                      i >= 4 && i <= 10 && i % 2 == 0 ? "-%02x" : "%02x",
                      static_cast<unsigned char>(uuid.bytes[i]));
        gpu.uuid += digits.data();
    }
    return gpu;
}

} // namespace solverscope
