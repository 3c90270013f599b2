#include "app/worker/copy_bandwidth.hpp"
#include "app/worker/gpu_identity.hpp"
#include "app/worker/native_backends.hpp"
#include "app/worker/scoped_runner.hpp"
#include "solvers/cuda/probes.hpp"
#include "solverscope/cuda.hpp"
#include "solverscope/device_array.hpp"
#include "solverscope/error.hpp"

#include <cuda_runtime_api.h>
#include <nvtx3/nvToolsExt.h>

namespace solverscope {
namespace {

using cuda::DeviceArray;

struct CudaLibrary {
    using Output = DeviceArray<double>;
    using Settings = cuda::Settings;
    using Session = cuda::Session;
    using Prepared = cuda::Prepared;
    static constexpr auto solve = &cuda::solve;
    static constexpr const char* kName = "cuda";

    static std::string settingsCode(const Settings& settings) {
        return fmt::format("{{.mode = Mode::{}, .product = cuda::Product::{}}}",
                           enumeratorName(settings.mode),
                           settings.product == cuda::Product::Cublas     ? "Cublas"
                           : settings.product == cuda::Product::Cusparse ? "Cusparse"
                                                                         : "Native");
    }
};

struct UploadedProblem {
    explicit UploadedProblem(const Problem& host)
        : values(host.a.values), b(host.b), x0(host.x0), nearNull(host.a.nearNull),
          rowStarts(host.a.rowStarts), columns(host.a.columns),
          view{{host.a.format, host.a.n, host.a.nnz(), values.data(), rowStarts.data(),
                columns.data(), nearNull.data(), host.a.nearNullCount()},
               b.span(),
               x0.span()} {}

    DeviceArray<double> values;
    DeviceArray<double> b;
    DeviceArray<double> x0;
    DeviceArray<double> nearNull;
    DeviceArray<Index> rowStarts;
    DeviceArray<Index> columns;
    ResidentProblem view;
};

cuda::Settings cudaSettingsOf(const PrepareRequest& request) {
    if (!request.mode) {
        throw Error(request.candidate + " needs a mode");
    }
    const cuda::Product product = request.candidate == "cuda-cublas"     ? cuda::Product::Cublas
                                  : request.candidate == "cuda-cusparse" ? cuda::Product::Cusparse
                                                                         : cuda::Product::Native;
    return {.mode = *request.mode, .product = product, .repeatable = false};
}

class CudaBackend final : public Backend {
public:
    [[nodiscard]] std::vector<Candidate> candidates() const override { return gpuCandidates(); }

    std::optional<std::string> open(const HelloRequest& hello) override {
        m_device = hello.device;
        return cuda::selectDevice(m_device);
    }

    /// The upload waits for the first GPU candidate, so that a problem too large for the GPU does
    /// not cost the CPU candidates their results.
    void load(const Problem& problem) override {
        m_uploaded.reset();
        m_problem = &problem;
    }

    void refresh() override {
        if (m_uploaded) {
            m_uploaded->values.assign(m_problem->a.values);
            m_uploaded->b.assign(m_problem->b);
        }
    }

    std::unique_ptr<Runner> prepare(const PrepareRequest& request) override {
        const cuda::Settings settings = cudaSettingsOf(request);
        return std::make_unique<ScopedRunner<CudaLibrary>>(resident(), request, settings);
    }

    std::function<void()> probe(const PrepareRequest& prepared, Probe part) override {
        const cuda::Settings settings = cudaSettingsOf(prepared);
        const Options options = libraryOptions(prepared.options);
        return part == Probe::Workspace
                   ? cuda::workspaceProbe(resident().a, options, settings, prepared.scope)
                   : cuda::snapshotProbe(resident().a, options, settings);
    }

    void fence() override {
        if (const cudaError_t status = cudaDeviceSynchronize(); status != cudaSuccess) {
            throw Error(std::string("the GPU failed: ") + cudaGetErrorString(status));
        }
    }

    void pushRange(const char* name) override { nvtxRangePushA(name); }
    void popRange() override { nvtxRangePop(); }

    [[nodiscard]] double copyBytesPerSecond() const override {
        const DeviceArray<char> source(kCopyBytes);
        const DeviceArray<char> destination(kCopyBytes);
        return copyBandwidth([&] { destination.assign(source.span()); });
    }

    [[nodiscard]] Identity identity() const override { return gpuIdentity(m_device); }

private:
    const ResidentProblem& resident() {
        if (!m_uploaded) {
            m_uploaded.emplace(*m_problem);
        }
        return m_uploaded->view;
    }

    int m_device = 0;
    const Problem* m_problem = nullptr;
    std::optional<UploadedProblem> m_uploaded;
};

} // namespace

std::unique_ptr<Backend> makeGpuBackend() {
    return std::make_unique<CudaBackend>();
}

} // namespace solverscope
