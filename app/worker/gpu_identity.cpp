#include "app/worker/gpu_identity.hpp"

#include "app/worker/nvml.hpp"

#include <cublas_v2.h>
#include <cuda_runtime_api.h>
#include <cusparse.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <span>

namespace solverscope {
namespace {

std::string cudaVersionText(int version) {
    return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

template <class GetProperty>
std::string libraryVersion(GetProperty getProperty) {
    std::array<int, 3> parts{};
    const bool known = getProperty(MAJOR_VERSION, parts.data()) == 0 &&
                       getProperty(MINOR_VERSION, &parts[1]) == 0 &&
                       getProperty(PATCH_LEVEL, &parts[2]) == 0;
    return known ? fmt::format("{}", fmt::join(parts, ".")) : "unknown";
}

std::string uuidText(const cudaUUID_t& uuid) {
    const auto part = [&uuid](std::size_t first, std::size_t count) {
        const auto* bytes = reinterpret_cast<const unsigned char*>(uuid.bytes);
        return fmt::format("{:02x}", fmt::join(std::span(bytes + first, count), ""));
    };
    return fmt::format("{}-{}-{}-{}-{}", part(0, 4), part(4, 2), part(6, 2), part(8, 2),
                       part(10, 6));
}

} // namespace

Identity gpuIdentity(int device) {
    Identity identity{{"cuda_compiler", SOLVERSCOPE_CUDA_COMPILER},
                      {"cuda_architectures", SOLVERSCOPE_CUDA_ARCHITECTURES}};
    if (cudaDeviceProp gpu{}; cudaGetDeviceProperties(&gpu, device) == cudaSuccess) {
        identity["gpu"] = gpu.name;
        identity["gpu_uuid"] = uuidText(gpu.uuid);
        identity["gpu_pci_address"] =
            fmt::format("{:04x}:{:02x}:{:02x}.0", gpu.pciDomainID, gpu.pciBusID, gpu.pciDeviceID);
        identity["compute_capability"] = fmt::format("{}.{}", gpu.major, gpu.minor);
        identity["gpu_memory"] =
            fmt::format("{:.1f} GiB", static_cast<double>(gpu.totalGlobalMem) / 0x1p30);
    }
    if (int version = 0; cudaDriverGetVersion(&version) == cudaSuccess && version > 0) {
        identity["cuda_driver"] = cudaVersionText(version);
    }
    if (int version = 0; cudaRuntimeGetVersion(&version) == cudaSuccess) {
        identity["cuda_runtime"] = cudaVersionText(version);
    }
    if (const auto driver = driverVersion()) {
        identity["driver"] = *driver;
    }
    identity["cublas"] = libraryVersion(cublasGetProperty);
    identity["cusparse"] = libraryVersion(cusparseGetProperty);
    return identity;
}

} // namespace solverscope
