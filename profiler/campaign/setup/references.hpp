#pragma once

#include "profiler/model/candidate.hpp"

namespace solverscope {

/// Fills in Candidate::references, so that a campaign gives ratios without being asked. A user's
/// solver or a native variant is compared with our own solvers too. If a kind of device still has
/// no ratio, its candidates are compared with its first.
void chooseReferences(std::vector<Candidate>& candidates);

} // namespace solverscope
