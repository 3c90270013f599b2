#include "solverscope/error.hpp"
#include "tests/solvers/core/policy_suite.hpp"
#include "tests/solvers/cuda/device_problem.hpp"

#include <cuda_runtime_api.h>
#include <gmock/gmock.h>

namespace solverscope::test {
namespace {

struct GpuCandidate {
    const char* name;
    cuda::Product product;
    std::vector<Format> formats;
    std::vector<Mode> modes;
    bool portable = false;
};

const std::vector<GpuCandidate> kGpuCandidates{
    {"native", cuda::Product::Native, allValues<Format>(), allValues<Mode>()},
    {"portable", cuda::Product::Native, allValues<Format>(), {Mode::Persistent}, true},
    {"cusparse", cuda::Product::Cusparse, {Format::Csr}, {Mode::Host, Mode::Device}},
    {"cublas", cuda::Product::Cublas, {Format::Dense}, {Mode::Host, Mode::Device}},
};

std::vector<SolverUnderTest> gpuSolvers() {
    std::vector<SolverUnderTest> variants;
    for (const GpuCandidate& candidate : kGpuCandidates) {
        for (const Mode mode : candidate.modes) {
            for (const Scope scope : allValues<Scope>()) {
                const cuda::Settings settings{mode, candidate.product, nullptr, candidate.portable};
                variants.push_back(
                    {std::string(candidate.name) + "_" + nameOf(mode) + "_" + nameOf(scope),
                     [=](const Problem& problem, const Options& options, bool record) {
                         return solveOnGpu(problem, options, scope, settings, record);
                     },
                     candidate.formats, [] { return cuda::selectDevice(0); }});
            }
        }
    }
    return variants;
}

INSTANTIATE_TEST_SUITE_P(Cuda, CgPolicy, testing::ValuesIn(gpuSolvers()), solverName);
INSTANTIATE_TEST_SUITE_P(Cuda, Safeguards, testing::ValuesIn(gpuSolvers()), solverName);

std::vector<SolverUnderTest> multigridSolvers() {
    std::vector<SolverUnderTest> chosen = gpuSolvers();
    std::erase_if(chosen, [](const SolverUnderTest& solver) {
        return !solver.name.starts_with("native") || solver.name.ends_with("_api");
    });
    return chosen;
}

INSTANTIATE_TEST_SUITE_P(Cuda, Multigrid, testing::ValuesIn(multigridSolvers()), solverName);

template <class Body>
void forEachSetting(Body body) {
    for (const GpuCandidate& candidate : kGpuCandidates) {
        for (const Mode mode : candidate.modes) {
            for (const Format format : candidate.formats) {
                SCOPED_TRACE(std::string(candidate.name) + " " + nameOf(mode) + " " +
                             nameOf(format));
                body(cuda::Settings{mode, candidate.product, nullptr, candidate.portable}, format);
            }
        }
    }
}

TEST(CudaScopes, OnlyPreparedKeepsTheMatrix) {
    SKIP_WITHOUT_GPU();
    forEachSetting([](const cuda::Settings& settings, Format format) {
        Problem problem = randomSystem({.n = 300, .format = format});
        const DeviceProblem device(problem);
        const Options jacobi{.preconditioner = Preconditioner::Jacobi};
        cuda::Session session(300, settings);
        cuda::Prepared prepared(device.a, jacobi, settings);
        session.solve(device.a, device.buffers(), jacobi);
        const std::vector<double> before = device.x.toHost();
        for (double& value : problem.a.values) {
            value *= 2;
        }
        device.values.assign(problem.a.values);
        session.solve(device.a, device.buffers(), jacobi);
        EXPECT_NEAR(relativeError(device.x.toHost(), before), 0.5, 1e-6);
        prepared.solve(device.buffers());
        EXPECT_LT(relativeError(device.x.toHost(), before), 1e-6);
    });
}

TEST(CudaScopes, RunOnTheCallersStream) {
    SKIP_WITHOUT_GPU();
    cudaStream_t stream = nullptr;
    ASSERT_EQ(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), cudaSuccess);
    forEachSetting([&](cuda::Settings settings, Format format) {
        settings.stream = stream;
        const Problem problem = randomSystem({.n = 600, .format = format});
        const Options jacobi{.preconditioner = Preconditioner::Jacobi};
        for (const Scope scope : allValues<Scope>()) {
            expectMatchesReference(problem, jacobi, solveOnGpu(problem, jacobi, scope, settings));
        }
    });
    cudaStreamDestroy(stream);
}

TEST(CudaScopes, RunningOutOfMemoryIsAClearErrorThatPasses) {
    SKIP_WITHOUT_GPU();
    EXPECT_THAT([] { const cuda::DeviceArray<double> tooLarge(std::size_t{1} << 42); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("out of GPU memory")));
    const Problem problem = randomSystem({.n = 20});
    expectMatchesReference(problem, {}, solveOnGpu(problem, {}, Scope::Api, {}));
}

} // namespace
} // namespace solverscope::test
