#pragma once

// The work inside a graph's loops and branches. CUPTI 13.0 records every pass, but does not say
// which launch it belongs to. Other versions may record one pass, or none, and report no loss.

#include "profiler/trace/trace.hpp"

#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

namespace solverscope {

/// Gives such work the correlation id of the latest graph launch, provided that the program had
/// waited for the launch before that one. The events from `first` on are those of one process.
void assignLoopWork(Trace& trace, std::size_t first);

struct GraphCallNames;

/// Judges whether one process's loops were recorded on every pass. The one proof of that is a node
/// that occurs twice in a launch.
class GraphLoopCheck {
public:
    /// For each kernel that a graph ran.
    void noteKernel(std::uint64_t node, EventIndex event, std::uint32_t correlation);

    /// After assignLoopWork(). Adds a loss if passes, or their launches, may be missing.
    void judge(Trace& trace, std::size_t first);
    void judge(Trace& trace, const GraphCallNames& names, std::span<const EventIndex> process);

private:
    void noteLaunchOf(std::uint64_t node, std::uint32_t correlation);

    std::vector<std::pair<std::uint64_t, EventIndex>> m_withoutLaunch;
    std::unordered_map<std::uint64_t, std::uint32_t> m_lastLaunchOfNode;
    bool m_nodeRepeated = false;
};

struct GraphKernel {
    EventIndex event;
    std::uint64_t node;
};

/// Both of the above for every process of another tool's trace, whose events are in any order.
void checkImportedLoops(Trace& trace, std::vector<GraphKernel> kernels);

} // namespace solverscope
