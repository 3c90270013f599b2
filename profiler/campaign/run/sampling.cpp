#include "profiler/campaign/run/sampling.hpp"

#include "profiler/campaign/run/williams.hpp"

#include <algorithm>
#include <numeric>

namespace solverscope {
namespace {

constexpr int kFewestRounds = 3;

Rounds fittedRounds(std::span<const double> sampleSeconds, double secondsPerRow, int fewest,
                    int most, int block) {
    const auto rows = static_cast<int>(sampleSeconds.size());
    if (rows == 0) {
        return {};
    }
    const double mean = std::reduce(sampleSeconds.begin(), sampleSeconds.end()) / rows;
    const auto count =
        static_cast<int>(std::clamp<double>(secondsPerRow / mean, std::min(fewest, most), most));
    const Rounds cycle = williamsRounds(rows, 1);
    const auto length = static_cast<int>(cycle.size());
    if (count >= length) {
        return williamsRounds(rows, count == most ? count : count / length * length);
    }
    Rounds rounds;
    for (int i = 0; i < count; ++i) {
        rounds.push_back(cycle[(block * count + i) % length]);
    }
    return rounds;
}

} // namespace

bool skipsUntimedCalls(const Plan& plan, double callSeconds) {
    return !plan.rounds && callSeconds >= 0.1;
}

Rounds solveRounds(const Plan& plan, std::span<const double> sampleSeconds, int block) {
    if (plan.rounds) {
        return williamsRounds(static_cast<int>(sampleSeconds.size()), *plan.rounds);
    }
    Rounds rounds =
        fittedRounds(sampleSeconds, plan.secondsPerRow, kFewestRounds, kUsualRounds, block);
    return rounds.empty() || std::ssize(rounds) >= kFewestRounds
               ? rounds
               : williamsRounds(static_cast<int>(sampleSeconds.size()), kFewestRounds);
}

Rounds setupRounds(const Plan& plan, std::span<const double> sampleSeconds, int block) {
    return fittedRounds(sampleSeconds, plan.secondsPerRow / 4, plan.rounds ? kFewestRounds : 1,
                        std::min(plan.rounds.value_or(kUsualRounds), kUsualRounds), block);
}

} // namespace solverscope
