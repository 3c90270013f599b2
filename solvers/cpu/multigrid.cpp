#include "solvers/cpu/multigrid.hpp"

#include "solvers/core/multigrid/set_up.hpp"
#include "solvers/cpu/sliced_kernels.hpp"
#include "solvers/cpu/sparse_algebra.hpp"
#include "solvers/cpu/team.hpp"

namespace solverscope::cpu {
namespace {

/// level.hpp says what each function does.
struct HostExecutor {
    using Layout = SlicedMatrix<float>;

    int threads;

    /// A row of the set-up takes as long as many elements of a vector.
    [[nodiscard]] int partsForRows(Index n) const {
        return partsFor(16 * static_cast<std::size_t>(n), threads);
    }

    static std::pmr::memory_resource& memory() { return alignedMemory(); }
    static std::pmr::memory_resource& keptMemory() { return alignedMemory(); }
    static Index scan(Index* counts, Index n) { return countsToStarts(counts, n); }
    static std::monostate range(const std::string&) { return {}; }

    template <class Body>
    void forEach(Index n, const Body& body) const {
        forEachShare(n, partsForRows(n), [&](std::size_t first, std::size_t count) {
            const Body own = body; // Its pointers then stay in registers.
            for (auto i = static_cast<Index>(first); i < static_cast<Index>(first + count); ++i) {
                own(i);
            }
        });
    }

    template <class Body>
    [[nodiscard]] std::int64_t sum(Index n, const Body& body) const {
        return sumOverShares(n, partsForRows(n), [&](std::size_t first, std::size_t count) {
            const Body own = body;
            std::int64_t total = 0;
            for (auto i = static_cast<Index>(first); i < static_cast<Index>(first + count); ++i) {
                total += own(i);
            }
            return total;
        });
    }

    [[nodiscard]] std::optional<SparseMatrix> multiply(const SparseView& a, const SparseView& b,
                                                       const ProductRules& rules) const {
        return multiplySparse(a, b, rules, threads);
    }

    [[nodiscard]] SparseMatrix transpose(const SparseView& a) const {
        return transposeSparse(a, threads);
    }
    [[nodiscard]] Layout layOut(const SparseView& a, const Scaling& scaling) const {
        return {a, scaling, threads};
    }
};

multigrid::Multigrid<SlicedMatrix<float>> setUpOnHost(const MatrixView& a, int threads) {
    HostExecutor executor{threads};
    return multigrid::setUp(executor, a);
}

} // namespace

HostMultigrid::HostMultigrid(const MatrixView& a, int threads)
    : m_n(static_cast<std::size_t>(a.n)), m_parts(partsFor(m_n, threads)),
      m_multigrid(setUpOnHost(a, threads)) {}

void HostMultigrid::run(const multigrid::CyclePass& pass) const {
    const auto& parts = m_multigrid.matrices[pass.matrix].parts;
    forEachPart(static_cast<int>(parts.size()), [&](int part) { slicedPass(parts[part], pass); });
}

double HostMultigrid::cycle(const double* r, double cycleScale) const {
    const double* scale = m_multigrid.scale.data();
    float* b = m_multigrid.levels.front().b.data();
    const float* x = m_multigrid.levels.front().x.data();
    forEachShare(m_n, m_parts, [&](std::size_t first, std::size_t count) {
        for (std::size_t i = first; i < first + count; ++i) {
            b[i] = static_cast<float>(cycleScale * (scale[i] * r[i]));
        }
    });
    for (const multigrid::CyclePass& pass : m_multigrid.passes) {
        run(pass);
    }
    const double scaled = sumOverShares(m_n, m_parts, [&](std::size_t first, std::size_t count) {
        double sum = 0;
#pragma omp simd reduction(+ : sum)
        for (std::size_t i = first; i < first + count; ++i) {
            sum += static_cast<double>(b[i]) * x[i];
        }
        return sum;
    });
    return scaled / cycleScale / cycleScale;
}

void HostMultigrid::advance(const Coefficients& c, double* p, double* x) const {
    const double* scale = m_multigrid.scale.data();
    const float* z = m_multigrid.levels.front().x.data();
    forEachShare(m_n, m_parts,
                 [=, unscale = 1 / c.cycleScale](std::size_t first, std::size_t count) {
                     for (std::size_t i = first; i < first + count; ++i) {
                         x[i] += c.stepLength * p[i];
                         p[i] = scale[i] * (unscale * z[i]) + c.beta * p[i];
                     }
                 });
}

Hierarchy HostMultigrid::timedHierarchy() const {
    if (hasCycle()) {
        std::fill_n(m_multigrid.levels.front().b.data(), m_n, 1.0F);
    }
    return multigrid::timeLevels(m_multigrid.hierarchy, m_multigrid.passes,
                                 [&](std::span<const multigrid::CyclePass> passes) {
                                     const auto start = std::chrono::steady_clock::now();
                                     for (const multigrid::CyclePass& pass : passes) {
                                         run(pass);
                                     }
                                     return std::chrono::nanoseconds(
                                         std::chrono::steady_clock::now() - start);
                                 });
}

} // namespace solverscope::cpu
