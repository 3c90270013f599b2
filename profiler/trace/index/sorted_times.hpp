#pragma once

#include "profiler/trace/index/packed_times.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace solverscope {

/// The half-open stretch [startNs, endNs).
struct TimeSlice {
    std::int64_t startNs = 0;
    std::int64_t endNs = 0;

    [[nodiscard]] std::int64_t lengthNs() const { return endNs - startNs; }
    [[nodiscard]] TimeSlice shifted(std::int64_t byNs) const {
        return {startNs + byNs, endNs + byNs};
    }
    bool operator==(const TimeSlice&) const = default;
};

/// Ascending times with a table of even buckets, which narrows a binary search to a cache line or
/// two. Without it, cache misses make 10⁷ events several times slower to draw than 10⁵.
class SortedTimes {
public:
    SortedTimes() = default;
    explicit SortedTimes(std::span<const std::int64_t> timesNs);

    [[nodiscard]] std::size_t size() const { return m_times.size(); }
    std::int64_t operator[](std::size_t i) const { return m_times[i]; }

    [[nodiscard]] std::uint32_t countBefore(std::int64_t timeNs) const;

    /// The same for many ascending times, whose reads from memory overlap.
    [[nodiscard]] std::vector<std::uint32_t>
    countsBefore(std::span<const std::int64_t> timesNs) const;

private:
    [[nodiscard]] std::size_t bucketOf(std::int64_t timeNs) const;

    PackedTimes m_times;
    TimeSlice m_ends; ///< The first time and the last.
    std::vector<std::uint32_t> m_bucketStarts{0, 0};
    int m_shift = 0; ///< A bucket is 2^m_shift ns long.
};

} // namespace solverscope
