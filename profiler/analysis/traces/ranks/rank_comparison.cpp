#include "profiler/analysis/traces/ranks/rank_comparison.hpp"

#include "profiler/trace/saturating.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <span>

namespace solverscope {
namespace {

using Collectives = std::span<const TimeWindow>;

/// Of the elapsed time. With less extra waiting than this, no rank is called the straggler.
constexpr double kLeastStragglerShare = 0.005;

/// A capture's edges cut off at most this many collectives of one name.
constexpr std::int64_t kLargestShift = 64;

double signedSpanNs(std::int64_t fromNs, std::int64_t toNs) {
    return static_cast<double>(spanNs(fromNs, toNs) - spanNs(toNs, fromNs));
}

double medianOfOffsets(std::vector<double> values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

/// `other[k + shift]` is `first[k]`. Matching ones end together, so the right shift makes the
/// differences of their ends the most alike, whatever the clocks' offset.
std::int64_t shiftBetween(Collectives first, Collectives other) {
    const std::int64_t extra = std::ssize(other) - std::ssize(first);
    const std::int64_t reach = std::min(std::abs(extra), kLargestShift);
    std::int64_t best = 0;
    std::pair<double, double> bestMisfit{HUGE_VAL, HUGE_VAL};
    for (std::int64_t step = 0; step <= reach && reach > 0; ++step) {
        const std::int64_t shift = extra < 0 ? -step : step;
        std::vector<double> offsets(std::min(first.size(), other.size()));
        for (std::size_t k = 0; k < offsets.size(); ++k) {
            offsets[k] = signedSpanNs(first[k + (shift < 0 ? step : 0)].endNs,
                                      other[k + (shift > 0 ? step : 0)].endNs);
        }
        const double middle = medianOfOffsets(offsets);
        std::pair misfit{0.0, std::abs(middle)};
        for (const double offset : offsets) {
            misfit.first += std::abs(offset - middle);
        }
        if (misfit < bestMisfit) {
            bestMisfit = misfit;
            best = shift;
        }
    }
    return best;
}

/// The collectives of one name that every rank has, by rank.
std::vector<Collectives> commonCollectives(const std::vector<ComparedRank>& ranks,
                                           const std::string& name) {
    const Collectives first = ranks.front().summary.collectives.at(name);
    std::vector<Collectives> lists;
    std::vector<std::int64_t> shifts;
    std::int64_t from = 0;
    std::int64_t to = std::ssize(first);
    for (const ComparedRank& rank : ranks) {
        const auto own = rank.summary.collectives.find(name);
        lists.push_back(own == rank.summary.collectives.end() ? Collectives() : own->second);
        shifts.push_back(lists.back().empty() ? 0 : shiftBetween(first, lists.back()));
        from = std::max(from, -shifts.back());
        to = std::min(to, std::ssize(lists.back()) - shifts.back());
    }
    for (std::size_t r = 0; r < lists.size(); ++r) {
        lists[r] = from < to ? lists[r].subspan(from + shifts[r], to - from) : Collectives();
    }
    return lists;
}

void matchCollectives(RankComparison& result) {
    std::vector<ComparedRank>& ranks = result.ranks;
    std::vector<std::vector<double>> offsetsNs(ranks.size());
    for (const auto& [name, ofFirst] : ranks.front().summary.collectives) {
        const std::vector<Collectives> lists = commonCollectives(ranks, name);
        std::vector<std::int64_t> lengthsNs(ranks.size());
        for (std::size_t k = 0; k < lists.front().size(); ++k) {
            for (std::size_t r = 0; r < ranks.size(); ++r) {
                lengthsNs[r] = spanNs(lists[r][k].startNs, lists[r][k].endNs);
                offsetsNs[r].push_back(signedSpanNs(lists[0][k].endNs, lists[r][k].endNs));
            }
            const auto [shortest, longest] = std::ranges::minmax_element(lengthsNs);
            const auto last = static_cast<std::size_t>(shortest - lengthsNs.begin());
            result.collectives.push_back({name, lists[0][k].startNs, *shortest,
                                          *longest - *shortest, last,
                                          static_cast<std::size_t>(longest - lengthsNs.begin())});
            ++ranks[last].timesLast;
            for (std::size_t r = 0; r < ranks.size(); ++r) {
                ranks[r].waitNs = saturatingSum(ranks[r].waitNs, lengthsNs[r] - *shortest);
                result.collectives.back().parts.push_back(lists[r][k]);
            }
        }
    }
    std::ranges::stable_sort(result.collectives, {}, &MatchedCollective::startNs);
    for (std::size_t r = 0; r < ranks.size(); ++r) {
        std::int64_t recorded = 0;
        for (const auto& [name, list] : ranks[r].summary.collectives) {
            recorded += std::ssize(list);
        }
        result.unmatched = std::max(result.unmatched, recorded - std::ssize(result.collectives));
        if (!offsetsNs[r].empty()) {
            constexpr auto kLimit = static_cast<double>(kTimeLimitNs);
            ranks[r].clockOffsetNs =
                std::llround(std::clamp(medianOfOffsets(std::move(offsetsNs[r])), -kLimit, kLimit));
        }
    }
}

void findStraggler(RankComparison& result) {
    const auto least = std::ranges::min_element(result.ranks, {}, &ComparedRank::waitNs);
    for (const ComparedRank& rank : result.ranks) {
        result.extraWaitNs += static_cast<double>(rank.waitNs - least->waitNs) /
                              static_cast<double>(result.ranks.size() - 1);
    }
    if (result.extraWaitNs > kLeastStragglerShare * static_cast<double>(least->summary.elapsedNs)) {
        result.straggler = least - result.ranks.begin();
    }
}

} // namespace

RankComparison compareRanks(std::vector<RankSummary> summaries) {
    std::set<std::optional<std::int64_t>> numbers{std::nullopt};
    const bool numbered = std::ranges::all_of(
        summaries, [&](const RankSummary& summary) { return numbers.insert(summary.rank).second; });
    RankComparison result{.numberedByOrder = !numbered};
    for (RankSummary& summary : summaries) {
        summary.rank = numbered ? *summary.rank : std::ssize(result.ranks);
        result.ranks.push_back({std::move(summary)});
    }
    std::ranges::sort(result.ranks, {}, [](const ComparedRank& rank) { return rank.summary.rank; });
    if (result.ranks.size() > 1) {
        matchCollectives(result);
        findStraggler(result);
    }
    return result;
}

} // namespace solverscope
