#pragma once

#include "profiler/analysis/row_key.hpp"

#include <map>
#include <vector>

namespace solverscope {

/// The samples of one process, as they were taken.
struct ProcessRounds {
    int block = 0;
    std::vector<double> milliseconds; ///< Per solve.
    /// The median of the later half of the rounds divided by that of the earlier half.
    /// Empty with fewer than four rounds.
    std::optional<double> drift;
};

/// Every process that took a sample, accepted or not, in the order of the blocks. Take an A/B's
/// sides apart first.
std::map<RowKey, std::vector<ProcessRounds>> roundsByRow(const Evidence& evidence);

} // namespace solverscope
