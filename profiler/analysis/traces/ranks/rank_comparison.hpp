#pragma once

#include "profiler/analysis/traces/ranks/rank_summary.hpp"

namespace solverscope {

/// A collective that every rank recorded. It ends for all of them together, so the rank that
/// spends the least time in it entered last, and the others waited for that one.
struct MatchedCollective {
    std::string name;
    std::int64_t startNs = 0;    ///< On the first rank's clock.
    std::int64_t shortestNs = 0; ///< The last rank's time in it.
    std::int64_t longestWaitNs = 0;
    std::size_t last = 0; ///< Positions in RankComparison::ranks.
    std::size_t longestWaiter = 0;
    std::vector<TimeWindow> parts; ///< Of each rank, on its own clock.
};

struct ComparedRank {
    RankSummary summary; ///< Its rank is set.
    std::int64_t waitNs = 0;
    std::int64_t timesLast = 0;
    std::optional<std::int64_t> clockOffsetNs; ///< Its clock less that of the first rank.
};

struct RankComparison {
    std::vector<ComparedRank> ranks;            ///< In order of their numbers.
    std::vector<MatchedCollective> collectives; ///< In order of their start.
    std::int64_t unmatched = 0;                 ///< Collectives that some rank did not record.

    /// The position of the rank that waits the least, if the others wait noticeably longer.
    std::optional<std::size_t> straggler;
    double extraWaitNs = 0; ///< The mean of what the others wait more than it.
    bool numberedByOrder = false;
};

/// Unless every rank has a number of its own, they are numbered in the order given.
RankComparison compareRanks(std::vector<RankSummary> summaries);

} // namespace solverscope
