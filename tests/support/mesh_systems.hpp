#pragma once

// Systems of the kinds that multigrid is for, with random right-hand sides.

#include "solverscope/problems.hpp"

namespace solverscope::test {

struct DiffusionShape {
    Index side = 2;
    double weakDirection = 1; ///< Multiplies the couplings between the grid's lines.
    double inclusions = 1;    ///< The coefficient inside islands, over that around them.
    double boundary = 1;      ///< Multiplies the couplings to the boundary. 0 makes it singular.
    bool hub = false;         ///< One more unknown, which is weakly coupled to all.
};

/// On a square grid, with a coefficient that varies from cell to cell.
Problem diffusionSystem(const DiffusionShape& shape);

/// A beam of elastic bars between neighbouring nodes, held at one end. It has three unknowns to a
/// node, and its six rigid-body modes as near-null vectors.
Problem trussSystem(Index length, Index side);

/// The shifted Laplacian of a random graph, on which every coarse level would be dense.
Problem expanderSystem(Index n);

} // namespace solverscope::test
