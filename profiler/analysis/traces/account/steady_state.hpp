#pragma once

#include "profiler/analysis/traces/selection.hpp"

namespace solverscope {

/// The part of a capture of a whole program in which it repeats its work. It starts once each
/// kernel that runs often has run for the first time, and ends with the last of those kernels. For
/// any other selection or trace, and for a program that repeats too little, it is all time.
TimeWindow steadyState(const LinkedTrace& linked, const SelectedEvents& selected);

} // namespace solverscope
