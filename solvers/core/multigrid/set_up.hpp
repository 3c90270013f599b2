#pragma once

// Builds the levels of smoothed aggregation. This works in FP64, so that a mode whose energy is a
// tiny difference of large entries reaches the coarse levels intact.

#include "solvers/core/multigrid/coarsest.hpp"
#include "solvers/core/multigrid/cycle.hpp"
#include "solvers/core/multigrid/prolongator.hpp"

#include <optional>
#include <string>
#include <variant>

namespace solverscope::multigrid {

struct CoarseLevel {
    SparseMatrix p;
    SparseMatrix r; ///< Pᵀ
    SparseMatrix a; ///< PᵀAP
    Buffer<double> modes;
};

/// A limit in proportion to the entries of a level. It allows for modes that outnumber a node's
/// unknowns, and never stops a small level.
inline Index entryLimit(const LevelView& level, double entries) {
    const double growth = std::max(1.0, static_cast<double>(level.modeCount) / level.blockSize);
    return static_cast<Index>(std::min(growth * entries + 1e5, 2e9));
}

template <class Executor>
std::variant<CoarseLevel, CoarseningEnd> coarsen(Executor& executor, const LevelView& level,
                                                 double spareEntries) {
    CoarseLevel coarse;
    {
        [[maybe_unused]] const auto range = executor.range("amg:prolongator");
        const Couplings couplings = findCouplings(executor, level);
        const Aggregates found = aggregate(executor, couplings.view);
        if (found.count == 0 || 1.0 * found.count * level.modeCount > 0.75 * level.a.rows) {
            return CoarseningEnd::WeakCouplings;
        }
        coarse.modes = findCoarseModes(executor, level, found);
        coarse.p = smoothProlongator(executor, level, couplings.view, found, coarse.modes.data(),
                                     entryLimit(level, level.a.entries));
    }
    [[maybe_unused]] const auto range = executor.range("amg:product");
    const auto ap =
        coarse.p.rows == 0
            ? std::nullopt
            : executor.multiply(level.a, coarse.p.view(),
                                {.mostEntries = entryLimit(level, 2.0 * level.a.entries),
                                 .sortsColumns = false,
                                 .wantedRows = coarse.p.rowStarts.data()});
    if (!ap) {
        return CoarseningEnd::TooMuchFill;
    }
    coarse.r = executor.transpose(coarse.p.view());
    auto product = executor.multiply(
        coarse.r.view(), ap->view(),
        {.mostEntries = entryLimit(level, std::min(spareEntries, 1.25 * level.a.entries))});
    if (!product) {
        return CoarseningEnd::TooMuchFill;
    }
    coarse.a = std::move(*product);
    return coarse;
}

/// Collects what the cycle keeps, one level after another.
template <class Executor>
class CycleBuilder {
public:
    explicit CycleBuilder(Executor& executor) : m_executor(executor) {}

    Multigrid<typename Executor::Layout> multigrid;

    CycleLevel& addLevel(const SparseView& a) {
        const auto vector = [&] { return Buffer<float>(a.rows, m_executor.keptMemory()); };
        CycleLevel& level = multigrid.levels.emplace_back(CycleLevel{vector(), vector(), vector()});
        multigrid.hierarchy.levels.push_back({a.rows, a.entries, 3 * level.b.bytes()});
        return level;
    }

    int addMatrix(const SparseView& matrix, const Scaling& scaling) {
        [[maybe_unused]] const auto range = m_executor.range("amg:layout");
        multigrid.matrices.push_back(m_executor.layOut(matrix, scaling));
        multigrid.hierarchy.levels.back().bytes += multigrid.matrices.back().bytes();
        return static_cast<int>(multigrid.matrices.size()) - 1;
    }

private:
    Executor& m_executor;
};

/// The diagonal of `matrix` has to be positive.
template <class Executor>
Multigrid<typename Executor::Layout> setUp(Executor& executor, const MatrixView& matrix) {
    const auto jacobiOnly = [&](CoarseningEnd end, int blockSize) {
        return Multigrid<typename Executor::Layout>{
            {{{matrix.n, matrix.nnz}}, end, blockSize, matrix.nearNullCount}};
    };
    if (matrix.format == Format::Dense) {
        return jacobiOnly(CoarseningEnd::DenseMatrix, 1);
    }
    CycleBuilder builder(executor);
    auto& multigrid = builder.multigrid;
    LevelView level{sparseView(matrix)};
    level.blockSize = multigrid.hierarchy.blockSize = findBlockSize(executor, level.a);
    multigrid.hierarchy.nearNullCount = matrix.nearNullCount;
    level.modeCount = matrix.nearNullCount > 0 ? matrix.nearNullCount : level.blockSize;
    level.modes = matrix.nearNullCount > 0 ? matrix.nearNull : nullptr;
    // About the rounding error of a coarse entry, relative to the diagonal of the level above.
    const double floor = 2e-15 * matrix.n;
    double spareEntries = 2.0 * level.a.entries;
    LevelScales scales = scalesOf(executor, level.a, 0, executor.keptMemory());
    CoarseLevel current;
    for (bool last = false; !last;) {
        [[maybe_unused]] const auto range =
            executor.range("amg:set-up level " + std::to_string(multigrid.levels.size()));
        const bool finest = multigrid.levels.empty();
        const double* scale = scales.scale.data();
        level.inverseRoots = scales.inverseRoots.data();
        LevelScales coarseScales;
        if (level.a.rows <= kMostCoarsestUnknowns) {
            const SparseMatrix w = inverseFactor(executor, level.a, scale, floor);
            CycleLevel& added = builder.addLevel(level.a);
            added.down = builder.addMatrix(w.view(), {});
            added.up = builder.addMatrix(executor.transpose(w.view()).view(), {});
            last = true;
        } else if (auto next = coarsen(executor, level, spareEntries);
                   auto* coarse = std::get_if<CoarseLevel>(&next)) {
            coarseScales = scalesOf(executor, coarse->a.view(), floor, executor.memory());
            const double* inverse = scales.inverseScale.data();
            CycleLevel& added = builder.addLevel(level.a);
            added.down = builder.addMatrix(std::exchange(coarse->r, {}).view(),
                                           {coarseScales.scale.data(), inverse});
            added.up = builder.addMatrix(std::exchange(coarse->p, {}).view(),
                                         {inverse, coarseScales.scale.data()});
            added.a = builder.addMatrix(level.a, {scale, scale});
            current = std::move(*coarse);
            level = {current.a.view(), level.modeCount, level.modeCount, current.modes.data()};
            spareEntries = std::max(0.0, spareEntries - level.a.entries);
        } else if (finest) {
            return jacobiOnly(std::get<CoarseningEnd>(next), level.blockSize);
        } else {
            CycleLevel& added = builder.addLevel(level.a);
            added.a = builder.addMatrix(level.a, {scale, scale});
            multigrid.hierarchy.end = std::get<CoarseningEnd>(next);
            last = true;
        }
        if (finest) {
            multigrid.scale = std::move(scales.scale);
            multigrid.hierarchy.levels.front().bytes += multigrid.scale.bytes();
        }
        scales = std::move(coarseScales);
    }
    multigrid.passes = planCycle(multigrid.levels);
    return std::move(multigrid);
}

} // namespace solverscope::multigrid
