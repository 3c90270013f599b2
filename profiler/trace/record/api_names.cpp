#include "profiler/trace/record/api_names.hpp"

#include <array>

namespace solverscope {
namespace {

/// A normalised name, or a prefix followed by `*`.
struct ApiRule {
    std::string_view pattern;
    Lifecycle what;
};

constexpr auto kApiRules = std::to_array<ApiRule>({
    {"cudaMalloc*", Lifecycle::Malloc},
    {"cudaHostAlloc", Lifecycle::Malloc},
    {"cuMemAlloc*", Lifecycle::Malloc},
    {"cuMemHostAlloc", Lifecycle::Malloc},
    {"cuMemCreate", Lifecycle::Malloc},
    {"cuArrayCreate", Lifecycle::Malloc},
    {"cuArray3DCreate", Lifecycle::Malloc},
    {"cuMipmappedArrayCreate", Lifecycle::Malloc},
    {"cudaFree*", Lifecycle::Free},
    {"cuMemFree*", Lifecycle::Free},
    {"cuMemRelease", Lifecycle::Free},
    {"cuArrayDestroy", Lifecycle::Free},
    {"cuMipmappedArrayDestroy", Lifecycle::Free},
    {"cudaMemcpy*", Lifecycle::Memcpy},
    {"cuMemcpy*", Lifecycle::Memcpy},
    {"cudaMemset*", Lifecycle::Memset},
    {"cuMemset*", Lifecycle::Memset},
    {"cudaStreamSynchronize", Lifecycle::StreamSync},
    {"cuStreamSynchronize", Lifecycle::StreamSync},
    {"cudaDeviceSynchronize", Lifecycle::DeviceSync},
    {"cudaThreadSynchronize", Lifecycle::DeviceSync},
    {"cuCtxSynchronize", Lifecycle::DeviceSync},
    {"cudaEventSynchronize", Lifecycle::EventSync},
    {"cuEventSynchronize", Lifecycle::EventSync},
    {"cudaLaunch", Lifecycle::Launch},
    {"cudaLaunchKernel*", Lifecycle::Launch},
    {"cudaLaunchCooperativeKernel*", Lifecycle::Launch},
    {"cuLaunch", Lifecycle::Launch},
    {"cuLaunchGrid*", Lifecycle::Launch},
    {"cuLaunchKernel*", Lifecycle::Launch},
    {"cuLaunchCooperativeKernel*", Lifecycle::Launch},
    {"cudaGraphLaunch", Lifecycle::GraphLaunch},
    {"cuGraphLaunch", Lifecycle::GraphLaunch},
});

bool isApiSuffix(std::string_view word) {
    const bool version = word.size() > 1 && word.front() == 'v' &&
                         word.find_first_not_of("0123456789", 1) == std::string_view::npos;
    return version || word == "ptsz" || word == "ptds";
}

} // namespace

std::string_view normaliseApiName(std::string_view name) {
    while (name.starts_with('_')) {
        name.remove_prefix(1);
    }
    for (;;) {
        const std::size_t cut = name.rfind('_');
        if (cut == std::string_view::npos || !isApiSuffix(name.substr(cut + 1))) {
            return name;
        }
        name = name.substr(0, cut);
    }
}

std::optional<Lifecycle> classifyApi(std::string_view name) {
    name = normaliseApiName(name);
    for (const auto& [pattern, what] : kApiRules) {
        if (pattern.ends_with('*') ? name.starts_with(pattern.substr(0, pattern.size() - 1))
                                   : name == pattern) {
            return what;
        }
    }
    return std::nullopt;
}

bool namesSynchronousCopy(std::string_view name) {
    return classifyApi(name) == Lifecycle::Memcpy && name.find("Async") == std::string_view::npos;
}

bool beginsStreamCapture(std::string_view name) {
    name = normaliseApiName(name);
    return name.starts_with("cudaStreamBeginCapture") || name.starts_with("cuStreamBeginCapture");
}

bool endsStreamCapture(std::string_view name) {
    name = normaliseApiName(name);
    return name.starts_with("cudaStreamEndCapture") || name.starts_with("cuStreamEndCapture");
}

bool createsGraphCondition(std::string_view name) {
    name = normaliseApiName(name);
    return name == "cudaGraphConditionalHandleCreate" || name == "cuGraphConditionalHandleCreate";
}

bool startsProfiling(std::string_view name) {
    name = normaliseApiName(name);
    return name == "cudaProfilerStart" || name == "cuProfilerStart";
}

bool stopsProfiling(std::string_view name) {
    name = normaliseApiName(name);
    return name == "cudaProfilerStop" || name == "cuProfilerStop";
}

bool recordedByDefault(std::string_view name) {
    return classifyApi(name) || beginsStreamCapture(name) || endsStreamCapture(name) ||
           createsGraphCondition(name) || startsProfiling(name) || stopsProfiling(name);
}

} // namespace solverscope
