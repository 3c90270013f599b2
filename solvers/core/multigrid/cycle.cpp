#include "solvers/core/multigrid/cycle.hpp"

#include <algorithm>

namespace solverscope::multigrid {
namespace {

/// A smoothing step is x ← x + ω·(b − Â·x). The small levels cost little, so they take two, whose
/// weights are those of a Chebyshev polynomial. Each polynomial stays within (−1, 1) on (0, 1].
constexpr int kLevelsWithOneStep = 2;
constexpr float kOnlyStep = 1.8F;
constexpr float kFirstStep = 1.15F;
constexpr float kSecondStep = 3.3F;

void addLevel(std::span<const CycleLevel> levels, int index, std::vector<CyclePass>& passes) {
    const CycleLevel& level = levels[index];
    const float* b = level.b.data();
    float* x = level.x.data();
    float* t = level.scratch.data();
    const auto add = [&](int matrix, float* out, Term product, Term first = {}, Term second = {}) {
        passes.push_back({index, matrix, out, product, first, second});
    };
    if (level.a < 0) {
        add(level.down, t, {1, b});
        add(level.up, x, {1, t});
        return;
    }
    const auto smooth = [&](float weight, const float* from, float* to) {
        add(level.a, to, {-weight, from}, {1, from}, {weight, b});
    };
    const auto correctOnCoarseLevel = [&](float* out, Term base) {
        const CycleLevel& coarse = levels[index + 1];
        add(level.down, coarse.b.data(), {1, t});
        addLevel(levels, index + 1, passes);
        add(level.up, out, {1, coarse.x.data()}, base);
    };
    if (index < kLevelsWithOneStep && level.down >= 0) {
        add(level.a, t, {-kOnlyStep, b}, {1, b});
        correctOnCoarseLevel(t, {kOnlyStep, b});
        smooth(kOnlyStep, t, x);
        return;
    }
    add(level.a, x, {-kFirstStep * kSecondStep, b}, {kFirstStep + kSecondStep, b});
    if (level.down >= 0) {
        add(level.a, t, {-1, x}, {1, b});
        correctOnCoarseLevel(x, {1, x});
    }
    smooth(kFirstStep, x, t);
    smooth(kSecondStep, t, x);
}

} // namespace

std::vector<CyclePass> planCycle(std::span<const CycleLevel> levels) {
    std::vector<CyclePass> passes;
    addLevel(levels, 0, passes);
    return passes;
}

std::span<const CyclePass> leadingLevel(std::span<const CyclePass> passes) {
    return {passes.begin(), std::ranges::find_if(passes, [&](const CyclePass& pass) {
                return pass.level != passes.front().level;
            })};
}

Hierarchy
timeLevels(Hierarchy hierarchy, std::span<const CyclePass> passes,
           const std::function<std::chrono::nanoseconds(std::span<const CyclePass>)>& run) {
    constexpr int kCycles = 3;
    for (int cycle = 0; cycle < kCycles; ++cycle) {
        std::vector<std::int64_t> times(hierarchy.levels.size());
        for (auto rest = passes; !rest.empty(); rest = rest.subspan(leadingLevel(rest).size())) {
            times[rest.front().level] += run(leadingLevel(rest)).count();
        }
        for (std::size_t level = 0; level < times.size(); ++level) {
            std::int64_t& shortest = hierarchy.levels[level].nanoseconds;
            shortest = cycle == 0 ? times[level] : std::min(shortest, times[level]);
        }
    }
    return hierarchy;
}

} // namespace solverscope::multigrid
