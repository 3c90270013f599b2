#include "profiler/trace/index/sorted_times.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace solverscope {

SortedTimes::SortedTimes(std::span<const std::int64_t> timesNs) : m_times(timesNs) {
    if (size() == 0) {
        return;
    }
    m_ends = {timesNs.front(), timesNs.back()};
    constexpr std::size_t kTimesPerBucket = 3; // A minimum; the shift may double it.
    const auto length = static_cast<std::uint64_t>(m_ends.lengthNs());
    m_shift = static_cast<int>(std::bit_width(length / (size() / kTimesPerBucket + 1)));
    m_bucketStarts.assign((length >> m_shift) + 2, 0);
    for (const std::int64_t timeNs : timesNs) {
        ++m_bucketStarts[bucketOf(timeNs) + 1];
    }
    std::partial_sum(m_bucketStarts.begin(), m_bucketStarts.end(), m_bucketStarts.begin());
}

std::size_t SortedTimes::bucketOf(std::int64_t timeNs) const {
    const std::int64_t inside = std::clamp(timeNs, m_ends.startNs, m_ends.endNs);
    return static_cast<std::size_t>(inside - m_ends.startNs) >> m_shift;
}

std::uint32_t SortedTimes::countBefore(std::int64_t timeNs) const {
    if (size() == 0) {
        return 0;
    }
    const std::size_t bucket = bucketOf(timeNs);
    std::uint32_t first = m_bucketStarts[bucket];
    std::uint32_t count = m_bucketStarts[bucket + 1] - first;
    if (count == 0) {
        return first;
    }
    // Unlike std::lower_bound, this has no branch on the data, which could not be predicted.
    while (count > 1) {
        const std::uint32_t half = count / 2;
        first += m_times[first + half - 1] < timeNs ? half : 0;
        count -= half;
    }
    return first + (m_times[first] < timeNs ? 1 : 0);
}

std::vector<std::uint32_t> SortedTimes::countsBefore(std::span<const std::int64_t> timesNs) const {
    std::vector<std::uint32_t> counts(timesNs.size());
    if (size() == 0) {
        return counts;
    }
    for (const std::int64_t timeNs : timesNs) {
        m_times.prefetch(m_bucketStarts[bucketOf(timeNs)]);
    }
    std::uint32_t count = 0;
    for (std::size_t i = 0; i < timesNs.size(); ++i) {
        if (count < size() && m_times[count] < timesNs[i]) {
            count = countBefore(timesNs[i]);
        }
        counts[i] = count;
    }
    return counts;
}

} // namespace solverscope
