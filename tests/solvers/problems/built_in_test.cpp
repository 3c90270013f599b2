#include "solvers/problems/normal_stream.hpp"
#include "solverscope/error.hpp"
#include "tests/support/systems.hpp"

#include <gmock/gmock.h>

#include <cmath>

namespace solverscope::test {
namespace {

TEST(NormalStream, StartsLikeNumpy) {
    NormalStream bits(kDefaultSeed);
    EXPECT_EQ(bits.nextBits(), 0x47e86248cc6622b1U);
    EXPECT_EQ(bits.nextBits(), 0x9667bb9b6611bd90U);
    NormalStream normals(kDefaultSeed);
    for (const double expected : {0.4681779566832183, -1.1522084067664964, -1.7058636961449993}) {
        EXPECT_NEAR(normals.next(), expected, 1e-14);
    }
}

TEST(NormalStream, StaysWithNumpyThroughTailsAndWedges) {
    // numpy.random.default_rng(2**40 + 5).standard_normal(10**6): its last element and its sum.
    NormalStream normals((std::uint64_t{1} << 40) + 5);
    double last = 0;
    double sum = 0;
    for (int i = 0; i < 1'000'000; ++i) {
        sum += last = normals.next();
    }
    EXPECT_NEAR(last, -1.701919783285029, 1e-13);
    EXPECT_NEAR(sum, 19.64887797850571, 1e-8);
}

TEST(BuiltInCases, HaveTheirStencils) {
    const Matrix square = builtInCase("poisson-2").a;
    const Matrix expected =
        matrixOf({{4, -1, -1, 0}, {-1, 4, 0, -1}, {-1, 0, 4, -1}, {0, -1, -1, 4}}, Format::Csr);
    EXPECT_EQ(square.values, expected.values);
    EXPECT_EQ(square.columns, expected.columns);
    const Matrix cube = builtInCase("poisson3d-5").a;
    EXPECT_EQ(cube.nnz(), 7 * 125 - 6 * 25);
    EXPECT_EQ(cube.values.front(), 6);
    EXPECT_EQ(builtInCase("dense-1").a.values, std::vector<double>{1});
}

TEST(BuiltInCases, RestartsCostIterations) {
    const Problem problem = builtInCase("poisson-64");
    EXPECT_EQ(referenceCg(problem, {.residualRefresh = 50}).result.iterations, 290);
    EXPECT_EQ(referenceCg(problem, {}).result.iterations, 172);
    EXPECT_NE(builtInCase("poisson-64", 1).b, problem.b);
}

TEST(BuiltInCases, RefuseWhatCannotFitBeforeAllocating) {
    for (const char* name : {"dense-9000000", "poisson3d-100000", "poisson-99999999999999999999"}) {
        EXPECT_THAT([&] { builtInCase(name); },
                    testing::ThrowsMessage<Error>(testing::HasSubstr("of memory")));
    }
    EXPECT_THROW(builtInCase("dense-0"), Error);
    EXPECT_FALSE(isBuiltInCase("dense-64.mtx"));
    EXPECT_FALSE(isBuiltInCase("dense-"));
}

} // namespace
} // namespace solverscope::test
