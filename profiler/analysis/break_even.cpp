#include "profiler/analysis/break_even.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace solverscope {
namespace {

/// The fewest solves beyond `after` for which `challenger` takes less time than `leader`.
std::optional<std::int64_t> overtakesAt(const CostLine& challenger, const CostLine& leader,
                                        std::int64_t after) {
    constexpr double kMostSolves = 1e15;
    if (challenger.solveMs >= leader.solveMs) {
        return std::nullopt;
    }
    const double even =
        (challenger.setupMs - leader.setupMs) / (leader.solveMs - challenger.solveMs);
    if (even > kMostSolves) {
        return std::nullopt;
    }
    return static_cast<std::int64_t>(std::floor(std::max(even, static_cast<double>(after)))) + 1;
}

CostLine& fastestAt(std::vector<CostLine>& lines, std::int64_t solves) {
    return *std::ranges::min_element(lines, {}, [solves](const CostLine& line) {
        return std::pair(line.totalMs(static_cast<double>(solves)), line.solveMs);
    });
}

} // namespace

std::vector<const CostLine*> BreakEven::winners() const {
    std::vector<const CostLine*> winning;
    for (const CostLine& line : lines) {
        if (line.winsFrom) {
            winning.push_back(&line);
        }
    }
    std::ranges::sort(winning, {}, [](const CostLine* line) { return line->winsFrom; });
    return winning;
}

void findWinners(std::vector<CostLine>& lines) {
    if (lines.empty()) {
        return;
    }
    const CostLine& first = fastestAt(lines, 1);
    for (CostLine& line : lines) {
        line.repaidAfter = overtakesAt(line, first, 1);
    }
    for (std::optional<std::int64_t> solves = 1; solves && !fastestAt(lines, *solves).winsFrom;) {
        CostLine& leader = fastestAt(lines, *solves);
        leader.winsFrom = std::exchange(solves, std::nullopt);
        for (const CostLine& line : lines) {
            if (const auto at = overtakesAt(line, leader, *leader.winsFrom)) {
                solves = std::min(solves.value_or(*at), *at);
            }
        }
    }
}

std::vector<BreakEven> breakEvens(const std::vector<MedianRow>& rows) {
    std::vector<BreakEven> cases;
    for (const MedianRow& row : rows) {
        const auto setup = row.costBeforeSolving();
        if (!row.gatePassed || !setup || row.key.configuration.scope != Scope::Prepared) {
            continue;
        }
        if (cases.empty() || cases.back().caseName != row.key.caseName) {
            cases.push_back({row.key.caseName});
        }
        cases.back().lines.push_back({row.key, row.key.candidate, *setup, row.timeMs->median});
    }
    for (BreakEven& one : cases) {
        for (CostLine& line : one.lines) {
            const auto candidateOf = [](const CostLine& other) { return other.key.candidate; };
            if (std::ranges::count(one.lines, line.key.candidate, candidateOf) > 1) {
                line.name += " (" + labelWithoutScope(line.key.configuration) + ")";
            }
        }
        findWinners(one.lines);
    }
    return cases;
}

} // namespace solverscope
