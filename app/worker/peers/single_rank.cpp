#include "app/worker/openblas_kernels.hpp"
#include "app/worker/peers/row_library.hpp"
#include "app/worker/server/process_memory.hpp"
#include "app/worker/server/server.hpp"

namespace solverscope {
namespace {

class SingleRankBackend final : public LibraryBackend {
public:
    explicit SingleRankBackend(RowLibrary& library) : m_library(library) {}

    [[nodiscard]] std::vector<Candidate> candidates() const override {
        return m_library.candidates();
    }
    std::optional<std::string> open(const HelloRequest& hello) override {
        return m_library.open(hello);
    }
    [[nodiscard]] Identity identity() const override { return m_library.identity(); }
    void fence() override { m_library.fence(); }

    std::unique_ptr<LibrarySolver> makeSolver(const Matrix& a,
                                              const PrepareRequest& request) override {
        // CUDA reserves far more addresses than it uses.
        if (!m_library.usesGpu()) {
            limitMemoryToAvailable(1);
        }
        return m_library.makeSolver(rowsOf(a, 0, a.n), request);
    }

private:
    RowLibrary& m_library;
};

} // namespace

int serveLibrary(RowLibrary& library, char** argv) {
    restartIfOpenBlasIsSlowed(argv);
    std::vector<std::unique_ptr<Backend>> backends;
    backends.push_back(std::make_unique<SingleRankBackend>(library));
    return serveCoordinator(takeOverStandardOutput(), std::move(backends));
}

} // namespace solverscope
