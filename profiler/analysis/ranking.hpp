#pragma once

#include "profiler/analysis/medians.hpp"

namespace solverscope {

/// From the most to the least certain.
enum class Standing {
    Confirmed, ///< Measured again in fresh processes.
    Screened,  ///< Timed in its one short trial only.
    Stopped,
    Failed,
};

struct RankedVariant {
    Screening screening; ///< Its times and its solve are those of the campaign, if it is confirmed.
    Standing standing = Standing::Failed;
    std::optional<Spread> totalMs; ///< The set-up and the tuning's number of solves.
    std::optional<std::int64_t> peakBytes;
    std::optional<double> toleranceFactor;
};

/// Every variant that `tune` tried, the winner first and then by total time. Empty for other
/// evidence.
std::vector<RankedVariant> rankingOf(const Evidence& evidence);

/// Null if no variant has a time.
const RankedVariant* winnerOf(const std::vector<RankedVariant>& ranking);

template <>
struct EnumNames<Standing> {
    static constexpr auto kKind = "standing";
    static constexpr std::array kNames{"confirmed", "screened", "stopped", "failed"};
};

} // namespace solverscope
