#include "app/worker/native_backends.hpp"
#include "solverscope/error.hpp"

namespace solverscope {
namespace {

constexpr const char* kNoCuda = SOLVERSCOPE_NO_CUDA_REASON;

class NoGpuBackend final : public Backend {
public:
    [[nodiscard]] std::vector<Candidate> candidates() const override { return gpuCandidates(); }
    std::optional<std::string> open(const HelloRequest&) override { return kNoCuda; }
    void load(const Problem&) override { throw Error(kNoCuda); }
    std::unique_ptr<Runner> prepare(const PrepareRequest&) override { throw Error(kNoCuda); }
    [[nodiscard]] Identity identity() const override { return {}; }
};

} // namespace

std::unique_ptr<Backend> makeGpuBackend() {
    return std::make_unique<NoGpuBackend>();
}

} // namespace solverscope
