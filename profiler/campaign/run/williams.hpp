#pragma once

#include <vector>

namespace solverscope {

/// The order of `candidates` candidates in each round, for at least `rounds` rounds and a whole
/// number of cycles. Within a cycle, each candidate takes each position equally often and follows
/// each other candidate equally often.
std::vector<std::vector<int>> williamsRounds(int candidates, int rounds);

} // namespace solverscope
