#include "solverscope/cpu.hpp"
#include "solverscope/error.hpp"
#include "tests/solvers/core/policy_suite.hpp"

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <atomic>
#include <cmath>
#include <cstdlib>
#include <set>

namespace {

std::atomic<long> alignedAllocations = 0;

} // namespace

// The library takes its vectors from here, so the tests can count them.
void* operator new(std::size_t bytes, std::align_val_t alignment) {
    ++alignedAllocations;
    const auto line = static_cast<std::size_t>(alignment);
    return std::aligned_alloc(line, (bytes / line + 1) * line);
}

void operator delete(void* memory, std::align_val_t) noexcept {
    std::free(memory);
}

namespace solverscope::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

SolverUnderTest cpuVariant(const std::string& name, Scope scope, cpu::Settings settings) {
    const auto solve = [=](const Problem& problem, const Options& options, bool record) {
        Solution solution{.x = std::vector<double>(problem.b.size(), std::nan(""))};
        const Buffers buffers{problem.b, solution.x, problem.x0,
                              record ? &solution.history : nullptr};
        const MatrixView a = problem.a.view();
        if (scope == Scope::Prepared) {
            cpu::Prepared prepared(a, options, settings);
            solution.hierarchy = prepared.hierarchy();
            solution.result = prepared.solve(buffers);
        } else {
            solution.result = scope == Scope::Api
                                  ? cpu::solve(a, buffers, options, settings)
                                  : cpu::Session(a.n, settings).solve(a, buffers, options);
        }
        return solution;
    };
    return {name, solve,
            settings.kernels == cpu::Kernels::Blas ? std::vector{Format::Dense}
                                                   : allValues<Format>()};
}

const std::vector<SolverUnderTest> kCpuSolvers{
    cpuVariant("FusedApi", Scope::Api, {}),
    cpuVariant("FusedPrepared", Scope::Prepared, {}),
    cpuVariant("UnfusedSession", Scope::Session, {cpu::Kernels::Unfused}),
    cpuVariant("UnfusedPrepared", Scope::Prepared, {cpu::Kernels::Unfused}),
    cpuVariant("BlasApi", Scope::Api, {cpu::Kernels::Blas}),
    cpuVariant("BlasPrepared", Scope::Prepared, {cpu::Kernels::Blas}),
    cpuVariant("ThreeThreadsApi", Scope::Api, {.threads = 3}),
    cpuVariant("ThreeThreadsPrepared", Scope::Prepared, {.threads = 3}),
};

INSTANTIATE_TEST_SUITE_P(Cpu, CgPolicy, testing::ValuesIn(kCpuSolvers), solverName);
INSTANTIATE_TEST_SUITE_P(Cpu, Safeguards, testing::ValuesIn(kCpuSolvers), solverName);
INSTANTIATE_TEST_SUITE_P(Cpu, Multigrid,
                         testing::Values(kCpuSolvers[1], kCpuSolvers[2], kCpuSolvers[7]),
                         solverName);

TEST(CpuKernels, EveryInstructionSetOfThisMachineMatchesTheReference) {
    std::set<std::string> tried;
    const std::int64_t supported = hwy::SupportedTargets();
    for (std::int64_t rest = supported; rest != 0; rest &= rest - 1) {
        hwy::SetSupportedTargetsForTest(rest);
        if (!tried.insert(cpu::simdTarget()).second) {
            continue;
        }
        for (const Format format : allValues<Format>()) {
            for (const Index n : {1, 3, 4, 8, 9, 15, 16, 17, 63, 64, 65, 257}) {
                SCOPED_TRACE(cpu::simdTarget() + " " + nameOf(format) + " " + std::to_string(n));
                const Problem problem = randomSystem({.n = n, .format = format});
                const Options options{.preconditioner = static_cast<Preconditioner>(n % 2)};
                for (int variant = 0; variant < 4; ++variant) {
                    expectMatchesReference(problem, options,
                                           kCpuSolvers[variant].solve(problem, options, false));
                }
            }
        }
    }
    hwy::SetSupportedTargetsForTest(0);
    EXPECT_FALSE(tried.empty());
}

TEST(CpuScopes, AllocateWhatTheirContractsSay) {
    const Problem problem = builtInCase("poisson-8");
    std::vector<double> x(problem.b.size());
    const Buffers buffers{problem.b, x};
    const Options jacobi{.preconditioner = Preconditioner::Jacobi};
    cpu::Session session(problem.a.n);
    cpu::Prepared prepared(problem.a.view(), jacobi);
    const auto allocationsOf = [](auto call) {
        const long before = alignedAllocations;
        call();
        return alignedAllocations - before;
    };
    EXPECT_EQ(allocationsOf([&] { cpu::solve(problem.a.view(), buffers, jacobi); }), 2);
    EXPECT_EQ(allocationsOf([&] { session.solve(problem.a.view(), buffers, jacobi); }), 1);
    EXPECT_EQ(allocationsOf([&] { prepared.solve(buffers); }), 0);
}

TEST(CpuScopes, OnlyPreparedKeepsTheMatrix) {
    for (const Format format : allValues<Format>()) {
        Problem problem = randomSystem({.n = 50, .format = format});
        std::vector<double> before(50), fromSession(50), fromPrepared(50);
        const Options jacobi{.preconditioner = Preconditioner::Jacobi};
        cpu::Session session(50);
        cpu::Prepared prepared(problem.a.view(), jacobi);
        session.solve(problem.a.view(), {problem.b, before}, jacobi);
        for (double& value : problem.a.values) {
            value *= 2;
        }
        session.solve(problem.a.view(), {problem.b, fromSession}, jacobi);
        prepared.solve({problem.b, fromPrepared});
        EXPECT_NEAR(relativeError(fromSession, before), 0.5, 1e-6);
        EXPECT_LT(relativeError(fromPrepared, before), 1e-6);
    }
}

TEST(CpuScopes, WarmStartInPlace) {
    const Problem problem = builtInCase("poisson-8");
    std::vector<double> x(problem.b.size());
    EXPECT_GT(cpu::solve(problem.a.view(), {problem.b, x}).iterations, 0);
    EXPECT_EQ(cpu::solve(problem.a.view(), {problem.b, x, x}).iterations, 0);
}

TEST(CpuScopes, RefuseUnusableArguments) {
    Problem problem = builtInCase("poisson-2");
    const MatrixView a = problem.a.view();
    std::vector<double> x(4), tooShort(3);
    const auto refuses = [](auto call, const char* cause) {
        EXPECT_THAT(call, ThrowsMessage<Error>(HasSubstr(cause)));
    };
    refuses([&] { cpu::solve(a, {problem.b, tooShort}); }, "x has 3 elements");
    refuses([&] { cpu::solve(a, {problem.b, problem.b}); }, "overlaps b");
    refuses([&] { cpu::solve(a, {problem.b, x}, {.rtol = -1}); }, "rtol");
    refuses([&] { cpu::solve(a, {problem.b, x}, {Preconditioner::Jacobi, Algorithm::Explicit}); },
            "no preconditioner");
    refuses([&] { cpu::solve(a, {problem.b, x}, {}, {cpu::Kernels::Blas}); }, "dense");
    refuses([&] { cpu::solve(a, {problem.b, x}, {}, {.threads = 0}); }, "threads");
    refuses([&] { cpu::Session(5).solve(a, {problem.b, x}); }, "session is for 5");
    refuses([&] { cpu::solve(MatrixView::dense(4, nullptr), {problem.b, x}); }, "incomplete");
}

} // namespace
} // namespace solverscope::test
