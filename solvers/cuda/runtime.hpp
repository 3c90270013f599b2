#pragma once

#include <cuda_runtime_api.h>

#include <memory>

namespace solverscope::cuda {

void check(cudaError_t status, const char* doing);

/// The device properties that decide a kernel's launch shape.
struct DeviceFacts {
    int multiprocessors = 0;
    std::size_t sharedBytesPerBlock = 0;
    bool fastDoubleTensorCores = false;
    bool watchdog = false;      ///< The driver kills a kernel that runs for some seconds.
    std::size_t cacheBytes = 0; ///< Of L2.
};

/// With `portable`, as if the GPU had only what compute capability 7.5 has.
DeviceFacts currentDeviceFacts(bool portable);

/// An allowance for the fixed arrays in a kernel's shared memory.
inline constexpr std::size_t kFixedSharedBytes = std::size_t{20} << 10;

/// Lets a kernel be launched with so much dynamic shared memory, beside its fixed arrays.
void allowSharedBytes(const void* kernel, std::size_t bytes,
                      std::size_t fixedBytes = kFixedSharedBytes);

/// Copies one value to the host, once the stream has got there.
template <class T>
T readBack(const T* value, cudaStream_t stream) {
    T host{};
    check(cudaGetLastError(), "launching a kernel");
    check(cudaMemcpyAsync(&host, value, sizeof host, cudaMemcpyDeviceToHost, stream), "setting up");
    check(cudaStreamSynchronize(stream), "setting up");
    return host;
}

struct PinnedRelease {
    void operator()(void* address) const { cudaFreeHost(address); }
};

/// Page-locked host memory, which the device can write to directly.
template <class T>
using Pinned = std::unique_ptr<T, PinnedRelease>;

template <class T>
Pinned<T> allocatePinned() {
    void* address = nullptr;
    check(cudaHostAlloc(&address, sizeof(T), cudaHostAllocMapped), "allocating pinned memory");
    return Pinned<T>(new (address) T{});
}

} // namespace solverscope::cuda
