#include "solvers/cpu/operations.hpp"

#include "solvers/core/cg_loop.hpp"
#include "solvers/core/rows.hpp"
#include "solvers/cpu/team.hpp"

#include <limits>

namespace solverscope::cpu {
namespace {

/// Slicing a borrowed matrix takes about as long as it saves in this many products, so a solve
/// that has needed them is likely to gain. A tiny matrix gains nothing.
constexpr int kProductsBeforeSlicing = 20;
constexpr std::int64_t kFewestEntriesToSlice = 2000;

/// The operations that runCg asks for; cg_loop.hpp gives their formulas.
class HostOperations {
public:
    HostOperations(const Operator& a, const Settings& settings, const Workspace& workspace,
                   const Buffers& buffers)
        : m_a(a), m_settings(settings), m_workspace(workspace), m_buffers(buffers),
          m_kernels(settings.kernels == Kernels::Blas ? blasVectorKernels() : simdVectorKernels()),
          m_fused(settings.kernels == Kernels::Fused), m_n(buffers.b.size()),
          m_parts(settings.kernels == Kernels::Blas ? 1 : partsFor(m_n, settings.threads)),
          m_d(a.inverseDiagonal), m_x(buffers.x.data()), m_r(workspace.r()), m_p(workspace.p()),
          m_q(workspace.q()), m_z(m_d != nullptr ? workspace.z() : m_r) {}

    double start() {
        if (m_buffers.x0.empty()) {
            std::ranges::fill(m_buffers.x, 0.0);
        } else if (m_buffers.x0.data() != m_x) {
            std::ranges::copy(m_buffers.x0, m_x);
        }
        return norm(m_buffers.b.data());
    }

    double trueResidual() {
        applyExactly(m_a, m_settings, m_workspace, m_x, m_r);
        pass([&](auto i, auto n) { m_kernels.xpby(n, m_buffers.b.data() + i, -1, m_r + i); });
        return norm(m_r);
    }

    [[nodiscard]] double largestTerm() const {
        return largestMagnitude(m_x) * (m_a.largestDiagonal
                                            ? *m_a.largestDiagonal
                                            : findLargestDiagonal(m_a.matrix, m_settings.threads));
    }

    double compensatedResidual() {
        pass([&](std::size_t first, std::size_t count) {
            for (std::size_t i = first; i < first + count; ++i) {
                m_r[i] = compensatedRowResidual(m_a.matrix, static_cast<Index>(i), m_buffers.b[i],
                                                [this](Index j) { return m_x[j]; });
            }
        });
        return norm(m_r);
    }

    [[nodiscard]] double residualDotProduct(const Coefficients& c) const {
        double sum = 0;
        for (std::size_t i = 0; i < m_n; ++i) {
            sum += c.scale * m_r[i] * m_q[i];
        }
        return sum;
    }

    double restart(const Coefficients& c) {
        pass([&](auto i, auto n) { m_kernels.scale(n, c.scale, m_r + i); });
        precondition();
        if (c.beta == 0) {
            pass([&](auto i, auto n) { std::copy_n(m_z + i, n, m_p + i); });
        } else {
            pass([&](auto i, auto n) { m_kernels.xpby(n, m_z + i, c.beta, m_p + i); });
        }
        return dot(m_r, m_p);
    }

    double curvature() {
        if (++m_products == kProductsBeforeSlicing && m_a.sliced == nullptr &&
            m_a.matrix.format == Format::Csr && m_a.matrix.nnz >= kFewestEntriesToSlice) {
            m_a.sliced =
                &m_ownSlices.emplace(sparseView(m_a.matrix), Scaling{}, m_settings.threads);
        }
        const auto fusedDot = apply(m_a, m_settings, m_workspace, m_p, m_q);
        return m_fused && fusedDot ? *fusedDot : dot(m_p, m_q);
    }

    StepSums step(const Coefficients& c) {
        for (std::size_t i = 0; c.checkStep && i < m_n; ++i) {
            if (!isFinite(m_x[i] + c.stepLength * m_p[i])) {
                return {.rr = std::numeric_limits<double>::quiet_NaN()};
            }
        }
        if (m_fused) {
            return sum([&](auto i, auto n) {
                return m_kernels.fusedStep(n, c.alpha, m_q + i, diagonalFrom(i), m_r + i);
            });
        }
        pass([&](auto i, auto n) { m_kernels.axpy(n, -c.alpha, m_q + i, m_r + i); });
        precondition();
        const double rr = dot(m_r, m_r);
        return {rr, m_d != nullptr ? dot(m_r, m_z) : rr};
    }

    [[nodiscard]] bool hasCycle() const {
        return m_a.multigrid != nullptr && m_a.multigrid->hasCycle();
    }
    [[nodiscard]] double cycle(const Coefficients& c) const {
        return m_a.multigrid->cycle(m_r, c.cycleScale);
    }

    void advance(const Coefficients& c) {
        if (hasCycle() && c.newDirection) {
            m_a.multigrid->advance(c, m_p, m_x);
            return;
        }
        if (m_fused && c.newDirection) {
            pass([&](auto i, auto n) {
                m_kernels.fusedAdvance(n, c, diagonalFrom(i), m_r + i, m_p + i, m_x + i);
            });
            return;
        }
        pass([&](auto i, auto n) { m_kernels.axpy(n, c.stepLength, m_p + i, m_x + i); });
        if (c.newDirection) {
            pass([&](auto i, auto n) { m_kernels.xpby(n, m_z + i, c.beta, m_p + i); });
        }
    }

    [[nodiscard]] bool recording() const { return m_buffers.history != nullptr; }
    void record(const ResidualPoint& point) const { m_buffers.history->push_back(point); }

private:
    template <class Body>
    void pass(Body body) const {
        forEachShare(m_n, m_parts, body);
    }

    template <class Body>
    [[nodiscard]] std::invoke_result_t<Body, std::size_t, std::size_t> sum(Body body) const {
        return sumOverShares(m_n, m_parts, body);
    }

    double dot(const double* a, const double* b) const {
        return sum([&](auto i, auto n) { return m_kernels.dot(n, a + i, b + i); });
    }

    /// ‖v‖₂ at any scale. A second pass is needed only if the squares overflow or underflow.
    double norm(const double* v) const {
        const double squares = dot(v, v);
        if (std::isnan(squares) || (squares > 0x1p-900 && isFinite(squares))) {
            return std::sqrt(squares);
        }
        const double scale = isFinite(squares) ? 0x1p600 : 0x1p-600;
        double scaled = 0;
        for (std::size_t i = 0; i < m_n; ++i) {
            scaled += (scale * v[i]) * (scale * v[i]);
        }
        return std::sqrt(scaled) / scale;
    }

    double largestMagnitude(const double* v) const {
        double largest = 0;
        for (std::size_t i = 0; i < m_n; ++i) {
            largest = std::max(largest, std::abs(v[i]));
        }
        return largest;
    }

    void precondition() const {
        if (m_d != nullptr) {
            pass([&](auto i, auto n) { m_kernels.precondition(n, m_d + i, m_r + i, m_z + i); });
        }
    }

    [[nodiscard]] const double* diagonalFrom(std::size_t i) const {
        return m_d != nullptr ? m_d + i : nullptr;
    }

    Operator m_a;
    std::optional<SlicedMatrix<double>> m_ownSlices;
    std::int64_t m_products = 0;
    const Settings& m_settings;
    const Workspace& m_workspace;
    const Buffers& m_buffers;
    const VectorKernels& m_kernels;
    bool m_fused;
    std::size_t m_n;
    int m_parts;
    const double* m_d;
    double* m_x;
    double* m_r;
    double* m_p;
    double* m_q;
    double* m_z;
};

} // namespace

Result iterate(const Operator& a, const Settings& settings, const Workspace& workspace,
               const Buffers& buffers, const Limits& limits) {
    if (buffers.history != nullptr) {
        buffers.history->clear();
    }
    HostOperations operations(a, settings, workspace, buffers);
    return runCg(operations, limits);
}

} // namespace solverscope::cpu
