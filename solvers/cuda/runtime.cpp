#include "solvers/cuda/runtime.hpp"

#include "solvers/cuda/kernels/jacobi.hpp"
#include "solverscope/cuda.hpp"
#include "solverscope/device_array.hpp"
#include "solverscope/error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace solverscope::cuda {
namespace {

int currentDevice() {
    int device = 0;
    check(cudaGetDevice(&device), "finding the current GPU");
    return device;
}

int attribute(cudaDeviceAttr what) {
    int value = 0;
    check(cudaDeviceGetAttribute(&value, what, currentDevice()), "reading the GPU's properties");
    return value;
}

/// This attribute takes longer to read than a small solve takes, so it is read once.
bool hasWatchdog() {
    thread_local std::map<int, bool> known;
    const int device = currentDevice();
    if (!known.contains(device)) {
        known.emplace(device, attribute(cudaDevAttrKernelExecTimeout) != 0);
    }
    return known.at(device);
}

std::string whyNoDevice(cudaError_t status) {
    int driver = 0;
    cudaDriverGetVersion(&driver);
    if (driver == 0 || status == cudaErrorStubLibrary) {
        return "no NVIDIA driver is installed";
    }
    if (status == cudaErrorInsufficientDriver) {
        return fmt::format("the NVIDIA driver supports CUDA {}.{}, and this build needs {}; update "
                           "the driver",
                           driver / 1000, driver % 1000 / 10, CUDART_VERSION / 1000);
    }
    return status == cudaErrorNoDevice ? "no NVIDIA GPU is visible" : cudaGetErrorString(status);
}

} // namespace

void check(cudaError_t status, const char* doing) {
    if (status == cudaSuccess) {
        return;
    }
    cudaGetLastError(); // Clear the error, so that no later call reports it.
    throw Error(fmt::format("{} while {}",
                            status == cudaErrorMemoryAllocation
                                ? "out of GPU memory"
                                : fmt::format("CUDA failed ({})", cudaGetErrorString(status)),
                            doing));
}

DeviceFacts currentDeviceFacts(bool portable) {
    const auto shared =
        static_cast<std::size_t>(attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin));
    // Compute capabilities 8.0 and 9.0. Consumer GPUs have the instruction too, but a slow one.
    const int major = attribute(cudaDevAttrComputeCapabilityMajor);
    const bool tensorCores =
        (major == 8 || major == 9) && attribute(cudaDevAttrComputeCapabilityMinor) == 0;
    return {.multiprocessors = attribute(cudaDevAttrMultiProcessorCount),
            .sharedBytesPerBlock = portable ? std::min(shared, std::size_t{64} << 10) : shared,
            .fastDoubleTensorCores = tensorCores && !portable,
            .watchdog = hasWatchdog(),
            .cacheBytes = static_cast<std::size_t>(attribute(cudaDevAttrL2CacheSize))};
}

void allowSharedBytes(const void* kernel, std::size_t bytes, std::size_t fixedBytes) {
    constexpr std::size_t kAllowedByDefault = std::size_t{48} << 10;
    if (bytes + fixedBytes > kAllowedByDefault) {
        // The limit is per kernel, and other solvers share the kernel, so it is never lowered.
        const int most =
            attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin) - static_cast<int>(fixedBytes);
        check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, most),
              "reserving shared memory");
    }
}

std::optional<std::string> selectDevice(int device) {
    int count = 0;
    if (const cudaError_t status = cudaGetDeviceCount(&count); status != cudaSuccess) {
        return whyNoDevice(status);
    }
    if (device < 0 || device >= count) {
        return fmt::format("there is no GPU {}: {} can be seen, counting from 0", device, count);
    }
    if (const cudaError_t status = cudaSetDevice(device); status != cudaSuccess) {
        return status == cudaErrorDevicesUnavailable
                   ? "the GPU is in exclusive-process mode and another process holds it. Native "
                     "and Python candidates need a process each, so run them in separate campaigns "
                     "or have the compute mode set to default"
                   : cudaGetErrorString(status);
    }
    const cudaError_t loaded = loadOneKernel();
    if (loaded == cudaErrorNoKernelImageForDevice || loaded == cudaErrorInvalidDeviceFunction) {
        const int major = attribute(cudaDevAttrComputeCapabilityMajor);
        const int minor = attribute(cudaDevAttrComputeCapabilityMinor);
        return fmt::format("this build has no kernels for compute capability {0}.{1}; configure it "
                           "with -DCMAKE_CUDA_ARCHITECTURES={0}{1}",
                           major, minor);
    }
    if (loaded != cudaSuccess) {
        return cudaGetErrorString(loaded);
    }
    return std::nullopt;
}

void* memory::allocate(std::size_t bytes) {
    void* address = nullptr;
    const cudaError_t status = bytes == 0 ? cudaSuccess : cudaMalloc(&address, bytes);
    if (status != cudaSuccess) {
        std::size_t unused = 0;
        std::size_t total = 0;
        cudaMemGetInfo(&unused, &total);
        const auto mebibytes = [](std::size_t size) { return static_cast<double>(size) / 0x1p20; };
        check(status, fmt::format("allocating {:.1f} MiB, with {:.1f} of {:.0f} MiB free",
                                  mebibytes(bytes), mebibytes(unused), mebibytes(total))
                          .c_str());
    }
    return address;
}

void memory::release(void* address) noexcept {
    cudaFree(address);
}

void memory::copy(void* destination, const void* source, std::size_t bytes) {
    if (bytes > 0) {
        // cudaMemcpy may return before the device has the data.
        check(cudaMemcpy(destination, source, bytes, cudaMemcpyDefault), "copying memory");
        check(cudaStreamSynchronize(nullptr), "copying memory");
    }
}

} // namespace solverscope::cuda
