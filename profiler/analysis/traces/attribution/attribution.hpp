#pragma once

#include "profiler/analysis/traces/attribution/host_contexts.hpp"
#include "profiler/analysis/traces/kernels/kernel_profiles.hpp"

#include <functional>
#include <span>

namespace solverscope {

/// The device work that was launched with one operator innermost around its call.
struct OperatorTime {
    std::string name;
    std::int64_t work = 0; ///< Kernels, copies and memsets.
    std::int64_t gpuNs = 0;
    std::vector<AttributeTally> inputs; ///< The same by input shapes, the longest total first.
    std::string source;                 ///< The line of the user's code with the most of its time.
};

/// A frame of a flame graph.
struct TreeFrame {
    std::string name;
    ContextKind kind = ContextKind::Work;
    std::size_t depth = 0;
    std::int64_t gpuNs = 0; ///< With that of the frames below it.
    std::int64_t work = 0;
};

/// Each frame is followed by those below it, and of two siblings the longer comes first.
using FrameTree = std::vector<TreeFrame>;

/// Which part of the host's program the GPU's time belongs to. Times are sums of durations.
struct Attribution {
    std::vector<OperatorTime> operators; ///< The longest first.
    FrameTree topDown;                   ///< From the outermost context to the work.
    std::map<std::string, std::int64_t, std::less<>> rangeGpuNs;

    /// For each kernel's name, the operator that launched the most of its time.
    std::map<std::string, std::string, std::less<>> operatorOfKernel;
};

Attribution attributeWork(const LinkedTrace& linked, const SelectedEvents& selected,
                          const HostContexts& contexts);

/// The same time from the work to the outermost context.
FrameTree bottomUp(const FrameTree& topDown);

/// Calls `visit` for each piece of work in a top-down tree, with the frames that lead to it.
void forEachWorkPath(const FrameTree& topDown,
                     const std::function<void(std::span<const TreeFrame* const>)>& visit);

} // namespace solverscope
