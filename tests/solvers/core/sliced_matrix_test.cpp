#include "solvers/core/sliced_matrix.hpp"
#include "tests/support/systems.hpp"

#include <gtest/gtest.h>

#include <set>

namespace solverscope::test {
namespace {

/// Reads the layout as its header describes it; at() fails on any index outside its array.
std::vector<double> slicedProduct(const SlicedMatrix& a, int height, const std::vector<double>& x) {
    std::vector<double> y(a.slices.size() * height);
    for (std::size_t row = 0; row < y.size(); ++row) {
        const Slice& slice = a.slices[row / height];
        const auto lane = static_cast<Index>(row % height);
        for (Index k = 0; k < slice.width; ++k) {
            const Index offset = slice.kind == SliceKind::Scattered ? k * height + lane : k;
            const Index column = static_cast<Index>(row) + a.indexes.at(slice.indexStart + offset) -
                                 (slice.kind == SliceKind::Diagonals ? 0 : lane);
            y[row] += a.values.at(slice.valueStart + k * height + lane) * x.at(column);
        }
    }
    y.resize(x.size());
    return y;
}

TEST(SlicedMatrix, MultipliesExactlyLikeCsrInEveryKindOfSlice) {
    std::set<SliceKind> kinds;
    for (unsigned seed = 0; seed < 120; ++seed) {
        const Problem problem = seed % 10 == 0
                                    ? builtInCase("poisson3d-" + std::to_string(1 + seed / 10))
                                    : randomSystem({.n = static_cast<Index>(1 + seed * 7 % 150),
                                                    .entriesPerRow = static_cast<int>(seed % 7 * 8),
                                                    .bandwidth = static_cast<Index>(seed % 4 * 3),
                                                    .denseRow = seed % 5 == 1,
                                                    .seed = seed});
        for (const int height : {8, 32}) {
            const auto sliced = sliceMatrix(problem.a.view(), {height, 2, 1000});
            ASSERT_TRUE(sliced);
            EXPECT_EQ(slicedProduct(*sliced, height, problem.b), multiply(problem.a, problem.b));
            for (const Slice& slice : sliced->slices) {
                kinds.insert(slice.kind);
            }
        }
    }
    EXPECT_EQ(kinds.size(), 3U);
}

TEST(SlicedMatrix, StoresARepeatedSliceOnce) {
    const Matrix a = builtInCase("poisson-128").a;
    EXPECT_LT(sliceMatrix(a.view(), {32, 1.5, 2})->values.size(), a.values.size() / 20);
}

TEST(SlicedMatrix, DeclinesWhenOneLongRowWouldPadEverything) {
    EXPECT_FALSE(sliceMatrix(randomSystem({.n = 5000, .denseRow = true}).a.view(), {32, 1.5, 2}));
}

} // namespace
} // namespace solverscope::test
