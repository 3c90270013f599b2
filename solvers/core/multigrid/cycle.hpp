#pragma once

// A cycle as a list of sparse products, which each back end runs in its own way.

#include "solvers/core/sparse.hpp"
#include "solverscope/hierarchy.hpp"

#include <chrono>
#include <functional>
#include <span>
#include <vector>

namespace solverscope::multigrid {

/// A weighted vector. It is left out if its values are null.
struct Term {
    float weight = 0;
    const float* values = nullptr;

    [[nodiscard]] SOLVERSCOPE_PORTABLE float at(std::ptrdiff_t row) const {
        return values != nullptr ? weight * values[row] : 0;
    }
};

/// out = product.weight·M·product.values + first + second. Only `first` may be `out` itself.
struct CyclePass {
    int level = 0;
    int matrix = 0; ///< Which M, in Multigrid::matrices.
    float* out = nullptr;
    Term product;
    Term first;
    Term second;

    [[nodiscard]] SOLVERSCOPE_PORTABLE float result(float rowProduct, std::ptrdiff_t row) const {
        return product.weight * rowProduct + (first.at(row) + second.at(row));
    }
};

/// A level's vectors, and the places of its matrices. On a level that is solved, `down` and `up`
/// are the two factors of the inverse, and there is no `a`.
struct CycleLevel {
    Buffer<float> b;
    Buffer<float> x;
    Buffer<float> scratch;
    int a = -1;
    int down = -1;
    int up = -1;
};

/// The passes that turn b into x on the finest level. They form a symmetric positive definite
/// operator, because the smoothing after each coarse correction mirrors that before it, and shrinks
/// every eigenvector of a matrix whose eigenvalues are at most 1.
std::vector<CyclePass> planCycle(std::span<const CycleLevel> levels);

/// Runs a few cycles, and gives each level the shortest time that its passes took in one of them.
/// `run` gets consecutive passes of one level.
Hierarchy
timeLevels(Hierarchy hierarchy, std::span<const CyclePass> passes,
           const std::function<std::chrono::nanoseconds(std::span<const CyclePass>)>& run);

/// The passes from the first on that belong to its level.
std::span<const CyclePass> leadingLevel(std::span<const CyclePass> passes);

template <class Layout>
struct Multigrid {
    Hierarchy hierarchy;
    Buffer<double> scale; ///< S of the finest level: z = S·cycle(S·r).
    std::vector<Layout> matrices;
    std::vector<CycleLevel> levels;
    std::vector<CyclePass> passes; ///< Empty if the preconditioner is plain Jacobi.
};

} // namespace solverscope::multigrid
