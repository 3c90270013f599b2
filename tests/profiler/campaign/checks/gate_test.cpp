#include "profiler/campaign/checks/gate.hpp"
#include "tests/support/systems.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace solverscope::test {
namespace {

TEST(Gate, PassesAtTheThresholdAndNotAboveIt) {
    const Problem problem{matrixOf({{1, 0}, {0, 1}}, Format::Csr), {3, 4}};
    const GateResult atIt = applyGate(problem, std::vector{3.0, 4.625}, 0.125, 0);
    EXPECT_EQ(atIt.residual, 0.625);
    EXPECT_EQ(atIt.threshold, 0.625);
    EXPECT_TRUE(atIt.passed);
    EXPECT_FALSE(applyGate(problem, std::vector{3.0, 4.625 + 1e-13}, 0.125, 0).passed);
    EXPECT_TRUE(applyGate(problem, std::vector{3.0, 5.0}, 0.125, 1).passed);
}

TEST(Gate, SeesAResidualThatFp64AndLongDoubleRoundAway) {
    // (1 + 2⁻⁴⁰)² = 1 + 2⁻³⁹ + 2⁻⁸⁰
    const Problem problem{matrixOf({{1 + 0x1p-40}}, Format::Dense), {1 + 0x1p-39}};
    const GateResult result = applyGate(problem, std::vector{1 + 0x1p-40}, 0, 0x1p-81);
    EXPECT_EQ(result.residual, 0x1p-80);
    EXPECT_FALSE(result.passed);
}

TEST(Gate, WorksAtExtremeScales) {
    for (const double scale : {1e-300, 1e-170, 1e170, 1e300}) {
        const Problem problem{matrixOf({{2, 0}, {0, 2}}, Format::Dense), {6 * scale, 8 * scale}};
        EXPECT_TRUE(applyGate(problem, std::vector{3 * scale, 4 * scale}, 1e-8, 0).passed);
        const GateResult zero = applyGate(problem, std::vector{0.0, 0.0}, 1e-8, 0);
        EXPECT_FALSE(zero.passed);
        EXPECT_NEAR(zero.residual / scale, 10, 1e-12);
    }
}

TEST(Gate, FailsWhatIsNotFiniteEvenWhereTheMatrixIgnoresIt) {
    const Problem problem{matrixOf({{1, 0}, {0, 0}}, Format::Csr), {1, 0}};
    EXPECT_TRUE(applyGate(problem, std::vector{1.0, 5.0}, 1e-8, 0).passed);
    EXPECT_FALSE(applyGate(problem, std::vector{1.0, std::nan("")}, 1e-8, 0).passed);
    EXPECT_FALSE(applyGate(problem, std::vector{HUGE_VAL, 0.0}, 1e-8, 0).passed);
    EXPECT_FALSE(applyGate(problem, std::vector{1.0}, 1e-8, 0).passed);
}

} // namespace
} // namespace solverscope::test
