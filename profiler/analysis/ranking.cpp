#include "profiler/analysis/ranking.hpp"

#include <algorithm>

namespace solverscope {
namespace {

RankedVariant screenedOnly(const Screening& screening, int solves) {
    if (!screening.finished()) {
        return {screening, screening.stopped ? Standing::Stopped : Standing::Failed};
    }
    const double total = screening.totalMs(solves);
    return {screening, Standing::Screened, Spread{total, total, total}};
}

RankedVariant measuredAgain(Screening screening, const MedianRow& row, int solves) {
    screening.solve = row.solve;
    // Where the worker cannot time its set-up, the screening has timed all of preparing.
    const double preparing =
        row.setupKind == SetupKind::Untimed ? screening.setupMs.value_or(0) : 0;
    screening.setupMs = screening.solveMs = std::nullopt;
    if (!row.problems.empty() || !row.gatePassed) {
        screening.problem = row.problems.empty() ? "it has no time" : row.problems.front();
        return {screening, Standing::Failed};
    }
    const Spread& solve = *row.timeMs;
    const Spread setup = row.setupMs.value_or(Spread{preparing, preparing, preparing});
    screening.solveMs = solve.median;
    if (row.setupKind != SetupKind::None) {
        screening.setupMs = setup.median;
    }
    return {screening, Standing::Confirmed,
            Spread{setup.median + solves * solve.median, setup.min + solves * solve.min,
                   setup.max + solves * solve.max},
            row.peakBytes, row.toleranceFactor};
}

} // namespace

std::vector<RankedVariant> rankingOf(const Evidence& evidence) {
    std::vector<RankedVariant> ranking;
    if (!evidence.campaign.tuning) {
        return ranking;
    }
    const auto& [solves, screened] = *evidence.campaign.tuning;
    const std::vector<MedianRow> rows = medianRows(evidence);
    for (const Screening& screening : screened) {
        const auto row = std::ranges::find(rows, screening.variant.name,
                                           [](const MedianRow& r) { return r.key.candidate; });
        ranking.push_back(row == rows.end() ? screenedOnly(screening, solves)
                                            : measuredAgain(screening, *row, solves));
    }
    std::ranges::stable_sort(ranking, {}, [](const RankedVariant& variant) {
        return std::pair(variant.standing, variant.totalMs.value_or(Spread{}).median);
    });
    // Only the winner has to be confirmed. The others that have a time follow in its order.
    const auto timedEnd =
        std::ranges::find_if(ranking, [](const RankedVariant& v) { return !v.totalMs; });
    if (timedEnd != ranking.begin()) {
        std::ranges::stable_sort(ranking.begin() + 1, timedEnd, {},
                                 [](const RankedVariant& v) { return v.totalMs->median; });
    }
    return ranking;
}

const RankedVariant* winnerOf(const std::vector<RankedVariant>& ranking) {
    return !ranking.empty() && ranking.front().totalMs ? &ranking.front() : nullptr;
}

} // namespace solverscope
