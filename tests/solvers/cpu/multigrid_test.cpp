#include "solvers/cpu/multigrid.hpp"
#include "tests/support/mesh_systems.hpp"
#include "tests/support/systems.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

namespace solverscope::test {
namespace {

std::vector<double> afterOneCycle(const cpu::HostMultigrid& multigrid,
                                  const std::vector<double>& r) {
    std::vector<double> z(r.size());
    std::vector<double> unused(r.size());
    const double rz = multigrid.cycle(r.data(), 1);
    multigrid.advance({}, z.data(), unused.data());
    EXPECT_NEAR(rz / std::inner_product(r.begin(), r.end(), z.begin(), 0.0), 1, 1e-5);
    return z;
}

/// Whether Cholesky's elimination meets only positive pivots.
bool isPositiveDefinite(Rows m) {
    for (std::size_t k = 0; k < m.size(); ++k) {
        if (m[k][k] <= 0) {
            return false;
        }
        for (std::size_t i = k + 1; i < m.size(); ++i) {
            for (std::size_t j = i; j < m.size(); ++j) {
                m[i][j] -= m[k][i] / m[k][k] * m[k][j];
            }
        }
    }
    return true;
}

TEST(HostMultigrid, IsASymmetricPositiveDefiniteOperator) {
    for (const Problem& problem : {diffusionSystem({23, 0.01}), trussSystem(12, 3),
                                   randomSystem({.n = 400, .bandwidth = 9}), expanderSystem(400)}) {
        const cpu::HostMultigrid multigrid(problem.a.view(), 1);
        ASSERT_TRUE(multigrid.hasCycle());
        Rows m;
        for (Index i = 0; i < problem.a.n; ++i) {
            std::vector<double> unit(problem.a.n);
            unit[i] = 1;
            m.push_back(afterOneCycle(multigrid, unit));
        }
        double asymmetry = 0;
        for (std::size_t i = 0; i < m.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                asymmetry =
                    std::max(asymmetry, std::abs(m[i][j] - m[j][i]) / std::sqrt(m[i][i] * m[j][j]));
            }
        }
        EXPECT_LT(asymmetry, 1e-4);
        EXPECT_TRUE(isPositiveDefinite(m));
    }
}

TEST(HostMultigrid, BuildsTheSameLevelsOnAnyNumberOfThreads) {
    const Problem problem = diffusionSystem({200});
    const cpu::HostMultigrid alone(problem.a.view(), 1);
    const cpu::HostMultigrid together(problem.a.view(), 5);
    EXPECT_TRUE(std::ranges::equal(alone.timedHierarchy().levels, together.timedHierarchy().levels,
                                   {}, &MultigridLevel::entries, &MultigridLevel::entries));
    EXPECT_LT(relativeError(afterOneCycle(together, problem.b), afterOneCycle(alone, problem.b)),
              1e-4);
}

} // namespace
} // namespace solverscope::test
