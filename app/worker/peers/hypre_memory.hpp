#pragma once

// All that differs between a hypre built for the CPU and one built for CUDA.

#include "profiler/model/candidate.hpp"

#include <HYPRE_utilities.h>

#ifdef HYPRE_USING_CUDA
#include "app/worker/gpu_identity.hpp"
#include "solverscope/cuda.hpp"
#include "solverscope/device_array.hpp"
#include "solverscope/error.hpp"

#include <cuda_runtime_api.h>
#endif

namespace solverscope {

#ifdef HYPRE_USING_CUDA
inline constexpr bool kHypreHasCuda = true;
#else
inline constexpr bool kHypreHasCuda = false;
#endif

/// A copy of an array, of hypre's type and in the memory that hypre works in.
template <class T>
class HypreArray {
public:
    template <class Source>
    HypreArray(const std::vector<Source>& source, [[maybe_unused]] Device device)
        : m_host(source.begin(), source.end()) {
#ifdef HYPRE_USING_CUDA
        if (device == Device::Gpu) {
            m_device.emplace(std::span<const T>(m_host));
        }
#endif
    }

    T* data() {
#ifdef HYPRE_USING_CUDA
        if (m_device) {
            return m_device->data();
        }
#endif
        return m_host.data();
    }

    [[nodiscard]] std::vector<T> toHost() const {
#ifdef HYPRE_USING_CUDA
        if (m_device) {
            return m_device->toHost();
        }
#endif
        return m_host;
    }

private:
    std::vector<T> m_host;
#ifdef HYPRE_USING_CUDA
    std::optional<cuda::DeviceArray<T>> m_device;
#endif
};

/// Says why the device cannot be used, if so.
inline std::optional<std::string> startHypre([[maybe_unused]] Device device,
                                             [[maybe_unused]] int gpu) {
#ifdef HYPRE_USING_CUDA
    if (auto refusal = device == Device::Gpu ? cuda::selectDevice(gpu) : std::nullopt) {
        return refusal;
    }
#endif
#if HYPRE_RELEASE_NUMBER >= 22900
    HYPRE_Initialize();
#else
    HYPRE_Init();
#endif
#ifdef HYPRE_USING_CUDA
    HYPRE_SetMemoryLocation(device == Device::Gpu ? HYPRE_MEMORY_DEVICE : HYPRE_MEMORY_HOST);
    HYPRE_SetExecutionPolicy(device == Device::Gpu ? HYPRE_EXEC_DEVICE : HYPRE_EXEC_HOST);
    if (device == Device::Gpu) {
        HYPRE_SetSpGemmUseVendor(0); // hypre's manual recommends its own matrix products.
    }
#endif
    return std::nullopt;
}

inline void awaitHypre([[maybe_unused]] Device device) {
#ifdef HYPRE_USING_CUDA
    if (const cudaError_t status = device == Device::Gpu ? cudaDeviceSynchronize() : cudaSuccess;
        status != cudaSuccess) {
        throw Error(std::string("the GPU failed: ") + cudaGetErrorString(status));
    }
#endif
}

inline Identity hypreGpuIdentity([[maybe_unused]] int gpu) {
#ifdef HYPRE_USING_CUDA
    return gpuIdentity(gpu);
#else
    return {};
#endif
}

} // namespace solverscope
