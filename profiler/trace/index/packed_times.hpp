#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace solverscope {

/// Ascending times in about four bytes each. A time is stored as its distance from the first of its
/// block, and only a block that spans over four seconds needs whole times.
class PackedTimes {
public:
    PackedTimes() = default;
    explicit PackedTimes(std::span<const std::int64_t> timesNs);

    [[nodiscard]] std::size_t size() const { return m_offsets.size(); }

    std::int64_t operator[](std::size_t i) const {
        const std::int64_t firstNs = m_blockStarts[i / kBlockTimes];
        return firstNs == kWideBlock ? m_wide[m_offsets[i]] : firstNs + m_offsets[i];
    }

    void prefetch(std::size_t i) const {
        __builtin_prefetch(&m_offsets[i]);
        __builtin_prefetch(&m_blockStarts[i / kBlockTimes]);
    }

private:
    static constexpr std::size_t kBlockTimes = 64;
    static constexpr std::int64_t kWideBlock = INT64_MIN;

    std::vector<std::int64_t> m_blockStarts;
    std::vector<std::uint32_t> m_offsets; ///< In a wide block, these are positions in m_wide.
    std::vector<std::int64_t> m_wide;
};

} // namespace solverscope
