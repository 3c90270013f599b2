#pragma once

#include "profiler/trace/trace.hpp"

namespace solverscope {

/// Destroying a CUDA context frees its blocks, and CUPTI has no record of that. This adds the
/// missing releases to the events of one process.
class ContextBlocks {
public:
    /// For each allocation and release, in any order.
    void noteBlock(const Event& block, EventIndex position, std::uint32_t context);
    void noteContextEnd(std::uint32_t context, std::int64_t timeNs);

    void addReleases(Trace& trace);

private:
    struct Moment {
        std::int64_t timeNs = 0;
        bool endsContext = false;
        EventIndex block = 0;
        std::uint32_t context = 0;

        auto operator<=>(const Moment&) const = default;
    };

    std::vector<Moment> m_moments;
    bool m_anyEnd = false;
};

} // namespace solverscope
