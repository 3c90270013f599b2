#include "profiler/trace/index/level_index.hpp"

#include <algorithm>
#include <utility>

namespace solverscope {
namespace {

LevelRange hullOf(const LevelRange& a, const LevelRange& b) {
    return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

} // namespace

LevelIndex::LevelIndex(std::vector<std::int64_t> timesNs, std::span<const std::int64_t> levels)
    : m_times(std::move(timesNs)), m_tree(2 * leaves()) {
    for (std::size_t i = 0; i < levels.size(); ++i) {
        m_tree[leaves() + 1 + i] = {levels[i], levels[i]};
    }
    for (std::size_t node = leaves() - 1; node > 0; --node) {
        m_tree[node] = hullOf(m_tree[2 * node], m_tree[2 * node + 1]);
    }
}

std::vector<LevelRange> LevelIndex::columns(std::span<const std::int64_t> edgesNs) const {
    const std::vector<std::uint32_t> steps = m_times.countsBefore(edgesNs);
    std::vector<LevelRange> ranges;
    ranges.reserve(steps.size());
    for (std::size_t i = 1; i < steps.size(); ++i) {
        std::size_t first = leaves() + steps[i - 1];
        std::size_t last = leaves() + steps[i];
        LevelRange range = m_tree[first];
        // Both ends are visited at every height, since a repeat cannot change an extreme.
        for (; first + 1 < last; first = (first + 1) / 2, last = (last - 1) / 2) {
            range = hullOf(range, hullOf(m_tree[first], m_tree[last]));
        }
        ranges.push_back(hullOf(range, hullOf(m_tree[first], m_tree[last])));
    }
    return ranges;
}

} // namespace solverscope
