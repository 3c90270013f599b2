#include "profiler/trace/index/packed_times.hpp"

#include <algorithm>

namespace solverscope {

PackedTimes::PackedTimes(std::span<const std::int64_t> timesNs) {
    m_offsets.reserve(timesNs.size());
    m_blockStarts.reserve(timesNs.size() / kBlockTimes + 1);
    while (!timesNs.empty()) {
        const auto block = timesNs.first(std::min(timesNs.size(), kBlockTimes));
        timesNs = timesNs.subspan(block.size());
        const bool wide = block.back() - block.front() > UINT32_MAX;
        m_blockStarts.push_back(wide ? kWideBlock : block.front());
        for (const std::int64_t timeNs : block) {
            m_offsets.push_back(
                static_cast<std::uint32_t>(wide ? std::ssize(m_wide) : timeNs - block.front()));
            if (wide) {
                m_wide.push_back(timeNs);
            }
        }
    }
}

} // namespace solverscope
