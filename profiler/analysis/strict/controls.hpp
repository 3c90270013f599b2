#pragma once

// What the controls say about the rows beside them.

#include "profiler/analysis/strict/comparison.hpp"

namespace solverscope {

/// Gives each native row the controls that have its case, device and configuration.
void linkControls(std::vector<StrictRow>& rows);

/// For sides that did not take turns. A row becomes inconclusive if the controls, or the load that
/// its blocks recorded, show that a change in the machine may have caused its verdict.
void allowForMachineChanges(Comparison& comparison);

} // namespace solverscope
