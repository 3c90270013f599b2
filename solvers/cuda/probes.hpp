#pragma once

// The parts of a solver's set-up, one at a time, so that a profiler can see what each costs. The
// matrix must outlive the function that is returned.

#include "solverscope/cuda.hpp"

#include <functional>

namespace solverscope::cuda {

/// Builds and destroys the workspace that this scope uses, with its handle or its graph.
std::function<void()> workspaceProbe(const MatrixView& a, const Options& options,
                                     const Settings& settings, Scope scope);

/// Builds and destroys a snapshot of the matrix and its preconditioner, in a workspace that is
/// kept.
std::function<void()> snapshotProbe(const MatrixView& a, const Options& options,
                                    const Settings& settings);

} // namespace solverscope::cuda
