#include "solvers/cpu/sliced_kernels.hpp"
#include "tests/support/systems.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <set>

namespace solverscope::test {
namespace {

Problem systemOfSeed(unsigned seed) {
    if (seed % 10 == 0) {
        return builtInCase("poisson3d-" + std::to_string(1 + seed / 5));
    }
    return randomSystem({.n = static_cast<Index>(seed == 1 ? 70'000 : 1 + seed * 37 % 700),
                         .entriesPerRow = static_cast<int>(seed % 7 * 8),
                         .bandwidth = static_cast<Index>((seed - 1) % 4 * 3),
                         .denseRow = seed % 5 == 1,
                         .seed = seed});
}

TEST(SlicedMatrix, MultipliesLikeCsrInEveryKindOfSliceAndInstructionSet) {
    std::set<cpu::SliceKind> kinds;
    const std::int64_t supported = hwy::SupportedTargets();
    for (unsigned seed = 0; seed < 120; ++seed) {
        const Problem problem = systemOfSeed(seed);
        const std::vector<double> expected = multiply(problem.a, problem.b);
        const std::vector<float> operand(problem.b.begin(), problem.b.end());
        const int threads = 1 + static_cast<int>(seed % 3);
        const cpu::SlicedMatrix<double> exact(sparseView(problem.a.view()), {}, threads);
        const cpu::SlicedMatrix<float> rounded(sparseView(problem.a.view()), {}, threads);
        for (std::int64_t rest = supported; rest != 0; rest &= rest - 1) {
            hwy::SetSupportedTargetsForTest(rest);
            std::vector<double> y(expected.size() + cpu::kPanelRows);
            std::vector<float> out(expected.size());
            for (std::size_t part = 0; part < exact.parts.size(); ++part) {
                cpu::slicedProduct(exact.parts[part], problem.b.data(), y.data());
                cpu::slicedPass(rounded.parts[part],
                                {.out = out.data(), .product = {1, operand.data()}});
            }
            y.resize(expected.size());
            EXPECT_LT(relativeError(y, expected), 1e-13) << seed;
            EXPECT_LT(relativeError({out.begin(), out.end()}, expected), 1e-4) << seed;
        }
        for (const cpu::Slice& slice : exact.parts.front().slices) {
            kinds.insert(slice.kind);
        }
    }
    hwy::SetSupportedTargetsForTest(0);
    EXPECT_EQ(kinds.size(), 5U);
}

TEST(SlicedMatrix, StoresARepeatedSliceOnceAndPadsNoLongRow) {
    const auto bytesForAnEntry = [](const Matrix& a) {
        return static_cast<double>(cpu::SlicedMatrix<double>(sparseView(a.view()), {}, 1).bytes()) /
               static_cast<double>(a.nnz());
    };
    EXPECT_LT(bytesForAnEntry(builtInCase("poisson-128").a), 1.5);
    EXPECT_LT(bytesForAnEntry(randomSystem({.n = 5000, .denseRow = true}).a), 12);
}

} // namespace
} // namespace solverscope::test
