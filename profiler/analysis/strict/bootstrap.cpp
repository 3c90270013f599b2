// A resample is never built. Each sample is known by its rank in the pooled order, so a resample's
// median follows from how often each rank was drawn. Saved reports are verified by recomputing
// them, so the random numbers and the order of their use must never change.

#include "profiler/analysis/strict/bootstrap.hpp"

#include "profiler/analysis/estimators.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <random>

namespace solverscope {
namespace {

using Engine = std::mt19937_64;

/// With more draws a block than this, a window is halved before they are counted.
constexpr std::int64_t kMostCountedDraws = 256;

/// Each row keeps all its ratios until its quantiles are taken, so this bounds the memory.
constexpr std::size_t kMostRowsTogether = 32;

/// Calls `use` with `count` uniform numbers below `bound`. One random word gives several, as its
/// leading digits in that base; they take at most 44 of its bits, so the bias is below 2⁻²⁰.
template <class Use>
void drawBelow(Engine& engine, std::uint64_t bound, std::int64_t count, Use use) {
    __extension__ using Wide = unsigned __int128;
    const std::int64_t perWord = 44 / static_cast<int>(std::bit_width(bound));
    while (count > 0) {
        std::uint64_t word = bound > 1 ? engine() : 0;
        for (std::int64_t i = std::min(count, perWord); i > 0; --i) {
            const Wide product = static_cast<Wide>(word) * bound;
            use(static_cast<std::size_t>(product >> 64));
            word = static_cast<std::uint64_t>(product);
        }
        count -= perWord;
    }
}

class MedianResampler {
public:
    explicit MedianResampler(const BlockSamples& blocks) : m_ranks(blocks.size()) {
        std::vector<std::pair<double, std::size_t>> pooled;
        for (std::size_t block = 0; block < blocks.size(); ++block) {
            for (const double sample : blocks[block]) {
                pooled.emplace_back(sample, block);
            }
        }
        std::ranges::sort(pooled);
        for (const auto& [sample, block] : pooled) {
            m_ranks[block].push_back(static_cast<std::uint32_t>(m_sorted.size()));
            m_sorted.push_back(sample);
        }
        m_counts.resize(m_sorted.size());
        m_shares.resize(blocks.size());
    }

    double next(Engine& engine) {
        for (std::size_t block = 0; block < m_ranks.size(); ++block) {
            m_shares[block] = {m_ranks[block], 0};
        }
        m_total = 0;
        drawBelow(engine, m_ranks.size(), std::ssize(m_ranks), [&](std::size_t block) {
            m_shares[block].draws += std::ssize(m_ranks[block]);
            m_total += std::ssize(m_ranks[block]);
        });
        return select(engine, {0, m_sorted.size(), m_total}, m_shares, (m_total - 1) / 2,
                      m_total / 2);
    }

    /// Prepares nextLike(). The leader has blocks of the same sizes, and never halves a window.
    void follow(const MedianResampler& leader) {
        m_leaderRanks.resize(m_sorted.size());
        for (std::size_t block = 0; block < m_ranks.size(); ++block) {
            for (std::size_t i = 0; i < m_ranks[block].size(); ++i) {
                m_leaderRanks[m_ranks[block][i]] = leader.m_ranks[block][i];
            }
        }
    }

    /// What next() would give for the random numbers that the leader has just used.
    [[nodiscard]] double nextLike(const MedianResampler& leader) const {
        if (m_sorted.size() == 1) {
            return m_sorted.front();
        }
        return meanOfDraws(0, (leader.m_total - 1) / 2, leader.m_total / 2,
                           [&](std::size_t rank) { return leader.m_counts[m_leaderRanks[rank]]; });
    }

private:
    /// A stretch of ranks, and how many draws fall into it.
    struct Window {
        std::size_t begin;
        std::size_t end;
        std::int64_t draws;
    };

    /// One block's part of a window.
    struct Share {
        std::span<const std::uint32_t> ranks;
        std::int64_t draws;
    };

    /// The mean of the window's draws number `first` and `last` in ascending order; the two are
    /// equal or adjacent. A window with many draws is halved, by one binomial variate a block,
    /// so that a million samples cost little more than a thousand.
    double select(Engine& engine, const Window& window, std::span<const Share> shares,
                  std::int64_t first, std::int64_t last) {
        if (window.end - window.begin == 1) {
            return m_sorted[window.begin];
        }
        if (window.draws <= kMostCountedDraws * std::ssize(shares)) {
            return selectByCounting(engine, window, shares, first, last);
        }
        const std::size_t middle = (window.begin + window.end) / 2;
        Window lower{window.begin, middle, 0};
        std::vector<Share> lowerShares;
        std::vector<Share> upperShares;
        for (const auto& [ranks, draws] : shares) {
            if (draws > 0) {
                const auto below = std::ranges::lower_bound(ranks, middle) - ranks.begin();
                const double chance =
                    static_cast<double>(below) / static_cast<double>(ranks.size());
                const auto taken = std::binomial_distribution<std::int64_t>(draws, chance)(engine);
                lowerShares.push_back({ranks.first(below), taken});
                upperShares.push_back({ranks.subspan(below), draws - taken});
                lower.draws += taken;
            }
        }
        const Window upper{middle, window.end, window.draws - lower.draws};
        if (last < lower.draws) {
            return select(engine, lower, lowerShares, first, last);
        }
        if (first >= lower.draws) {
            return select(engine, upper, upperShares, first - lower.draws, last - lower.draws);
        }
        const double low = select(engine, lower, lowerShares, first, first);
        return (low + select(engine, upper, upperShares, 0, 0)) / 2;
    }

    double selectByCounting(Engine& engine, const Window& window, std::span<const Share> shares,
                            std::int64_t first, std::int64_t last) {
        std::uint32_t* counts = m_counts.data();
        std::fill(counts + window.begin, counts + window.end, 0);
        for (const Share& share : shares) {
            if (share.draws > 0) {
                drawBelow(
                    engine, share.ranks.size(), share.draws,
                    [counts, ranks = share.ranks.data()](std::size_t i) { ++counts[ranks[i]]; });
            }
        }
        return meanOfDraws(window.begin, first, last,
                           [counts](std::size_t rank) { return counts[rank]; });
    }

    /// The mean of draws number `first` and `last`, counting upwards from `rank`.
    template <class CountOf>
    [[nodiscard]] double meanOfDraws(std::size_t rank, std::int64_t first, std::int64_t last,
                                     CountOf countOf) const {
        std::int64_t seen = countOf(rank);
        const auto drawNumber = [&](std::int64_t number) {
            while (seen <= number) {
                seen += countOf(++rank);
            }
            return m_sorted[rank];
        };
        const double low = drawNumber(first);
        return (low + drawNumber(last)) / 2;
    }

    std::vector<double> m_sorted;
    std::vector<std::vector<std::uint32_t>> m_ranks; ///< Ascending, for each block.
    std::vector<std::uint32_t> m_counts;
    std::vector<Share> m_shares;
    std::int64_t m_total = 0; ///< The draws of the last resample.
    std::vector<std::uint32_t> m_leaderRanks;
};

/// With linear interpolation, as NumPy's. Imported times can be 0, so a ratio can be infinite, or
/// 0/0, which could be anything and counts as `undefined`.
double quantile(std::vector<double> values, double fraction, double undefined) {
    std::ranges::replace_if(values, [](double value) { return std::isnan(value); }, undefined);
    const double place = fraction * static_cast<double>(values.size() - 1);
    const auto below = values.begin() + static_cast<std::ptrdiff_t>(place);
    std::nth_element(values.begin(), below, values.end());
    const double above =
        below + 1 == values.end() ? *below : *std::min_element(below + 1, values.end());
    return std::isinf(above) ? above : std::lerp(*below, above, place - std::floor(place));
}

/// The rows that one run of random numbers can serve: every row starts from the same seed, so
/// equal block sizes give equal draws, unless a window is halved, which depends on the samples.
std::vector<std::vector<std::size_t>> rowsThatDrawAlike(std::span<const SampleSides> rows) {
    std::vector<std::vector<std::size_t>> groups;
    std::map<std::vector<std::int64_t>, std::size_t> groupOf;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        std::vector<std::int64_t> sizes;
        for (const BlockSamples* side : {rows[row].a, rows[row].b}) {
            std::ranges::transform(*side, std::back_inserter(sizes), std::ranges::ssize);
            sizes.push_back(0); // No block is empty, so this ends a side.
        }
        const auto known = groupOf.find(sizes);
        if (known != groupOf.end() && groups[known->second].size() < kMostRowsTogether &&
            std::ranges::max(sizes) <= kMostCountedDraws) {
            groups[known->second].push_back(row);
        } else {
            groupOf[sizes] = groups.size();
            groups.push_back({row});
        }
    }
    return groups;
}

/// The resampled ratios of each row of such a group. Its first row draws for all.
std::vector<std::vector<double>> resampledRatios(std::span<const SampleSides> rows,
                                                 const std::vector<std::size_t>& group,
                                                 const BootstrapOptions& options) {
    std::vector<MedianResampler> a;
    std::vector<MedianResampler> b;
    for (const std::size_t row : group) {
        a.emplace_back(*rows[row].a);
        b.emplace_back(*rows[row].b);
    }
    for (std::size_t i = 1; i < group.size(); ++i) {
        a[i].follow(a[0]);
        b[i].follow(b[0]);
    }
    Engine engine(options.seed);
    std::vector ratios(group.size(), std::vector<double>(options.resamples));
    for (int resample = 0; resample < options.resamples; ++resample) {
        const double denominator = a[0].next(engine);
        ratios[0][resample] = b[0].next(engine) / denominator;
        for (std::size_t i = 1; i < group.size(); ++i) {
            ratios[i][resample] = b[i].nextLike(b[0]) / a[i].nextLike(a[0]);
        }
    }
    return ratios;
}

} // namespace

double pooledMedian(const BlockSamples& blocks) {
    std::vector<double> all;
    for (const std::vector<double>& block : blocks) {
        all.insert(all.end(), block.begin(), block.end());
    }
    return median(std::move(all));
}

std::vector<Interval> bootstrapRatios(std::span<const SampleSides> rows,
                                      const BootstrapOptions& options) {
    const double tail = (1 - options.confidence) / 2;
    std::vector<Interval> intervals(rows.size());
    for (const std::vector<std::size_t>& group : rowsThatDrawAlike(rows)) {
        const std::vector<std::vector<double>> ratios = resampledRatios(rows, group, options);
        for (std::size_t i = 0; i < group.size(); ++i) {
            intervals[group[i]] = {quantile(ratios[i], tail, 0),
                                   quantile(ratios[i], 1 - tail, HUGE_VAL)};
        }
    }
    return intervals;
}

} // namespace solverscope
