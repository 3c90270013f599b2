#pragma once

#include "profiler/model/measurement.hpp"
#include "solverscope/problems.hpp"

#include <span>

namespace solverscope {

/// Judges a returned x against the full original system: it passes if ‖b − Ax‖₂ is finite and at
/// most max(atol, rtol·‖b‖₂), give or take 64 ε. This shares no code with any solver.
GateResult applyGate(const Problem& problem, std::span<const double> x, double rtol, double atol);

} // namespace solverscope
