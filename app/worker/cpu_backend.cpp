#include "app/worker/copy_bandwidth.hpp"
#include "app/worker/host_output.hpp"
#include "app/worker/native_backends.hpp"
#include "app/worker/scoped_runner.hpp"
#include "solvers/problems/large_array.hpp"
#include "solverscope/cpu.hpp"

#include <cblas.h>
#include <fmt/core.h>

#include <cstring>
#include <thread>

namespace solverscope {
namespace {

struct CpuLibrary {
    using Output = HostOutput;
    using Settings = cpu::Settings;
    using Session = cpu::Session;
    using Prepared = cpu::Prepared;
    static constexpr auto solve = &cpu::solve;
    static constexpr const char* kName = "cpu";

    static std::string settingsCode(const Settings& settings) {
        return fmt::format("{{cpu::Kernels::{}, {}}}",
                           settings.kernels == cpu::Kernels::Blas    ? "Blas"
                           : settings.kernels == cpu::Kernels::Fused ? "Fused"
                                                                     : "Unfused",
                           settings.threads);
    }
};

class CpuBackend final : public Backend {
public:
    [[nodiscard]] std::vector<Candidate> candidates() const override {
        return {{.name = "native",
                 .description = "Our SIMD kernels, fused or unfused",
                 .preconditioners = {kNoPreconditioner, kJacobi, kAmg},
                 .algorithms = allValues<Algorithm>(),
                 .fusable = true,
                 .setup = SetupKind::Timed,
                 .takesNearNull = true},
                {.name = "native-blas",
                 .description = "Our loop on OpenBLAS",
                 .formats = {Format::Dense},
                 .algorithms = allValues<Algorithm>(),
                 .setup = SetupKind::Timed}};
    }

    std::optional<std::string> open(const HelloRequest& hello) override {
        m_threads = hello.threads;
        openblas_set_num_threads(m_threads);
        return std::nullopt;
    }

    void load(const Problem& problem) override {
        m_problem = {problem.a.view(), problem.b, problem.x0};
    }

    std::unique_ptr<Runner> prepare(const PrepareRequest& request) override {
        const cpu::Kernels kernels = request.candidate == "native-blas" ? cpu::Kernels::Blas
                                     : request.fused.value_or(true)     ? cpu::Kernels::Fused
                                                                        : cpu::Kernels::Unfused;
        return std::make_unique<ScopedRunner<CpuLibrary>>(m_problem, request,
                                                          cpu::Settings{kernels, m_threads});
    }

    [[nodiscard]] double copyBytesPerSecond() const override {
        std::vector<char> source;
        std::vector<char> destination;
        for (std::vector<char>* array : {&source, &destination}) {
            reserveLarge(*array, kCopyBytes);
            array->resize(kCopyBytes, 1);
        }
        const std::size_t share = kCopyBytes / static_cast<std::size_t>(m_threads);
        return copyBandwidth([&] {
            std::vector<std::jthread> threads;
            for (std::size_t first = 0; first + share <= kCopyBytes; first += share) {
                threads.emplace_back(std::memcpy, &destination[first], &source[first], share);
            }
        });
    }

    [[nodiscard]] Identity identity() const override {
        return {{"simd", cpu::simdTarget()},
                {"openblas", openblas_get_config()},
                {"thread_pools",
                 fmt::format("OpenMP {}, OpenBLAS {}", m_threads, openblas_get_num_threads())}};
    }

private:
    int m_threads = 1;
    ResidentProblem m_problem;
};

} // namespace

std::unique_ptr<Backend> makeCpuBackend() {
    return std::make_unique<CpuBackend>();
}

} // namespace solverscope
