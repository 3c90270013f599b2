#pragma once

// How many samples a block takes of one case.

#include "profiler/model/plan.hpp"

#include <span>

namespace solverscope {

/// The order of the rows in each round.
using Rounds = std::vector<std::vector<int>>;

/// Whether a call takes so long that cold caches make no difference to it. Unless the plan gives
/// its rounds, such a row makes no untimed calls.
bool skipsUntimedCalls(const Plan& plan, double callSeconds);

/// `sampleSeconds` is the cost of one sample of each row. The plan's rounds are rounded up to whole
/// Williams cycles. Without them, the rounds are fitted to the cost, and where a whole cycle would
/// cost too much, each block takes another part of it.
Rounds solveRounds(const Plan& plan, std::span<const double> sampleSeconds, int block);

/// The same for set-ups, which are always fitted, and never outnumber the plan's rounds.
Rounds setupRounds(const Plan& plan, std::span<const double> sampleSeconds, int block);

} // namespace solverscope
