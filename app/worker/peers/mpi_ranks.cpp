#include "app/worker/openblas_kernels.hpp"
#include "app/worker/peers/rank.hpp"
#include "app/worker/server/server.hpp"

#include <fmt/core.h>

#include <sys/prctl.h>

#include <csignal>
#include <thread>

namespace solverscope {
namespace {

class RankedSolver final : public LibrarySolver {
public:
    RankedSolver(Rank& rank, const Matrix& a, const PrepareRequest& request) : m_rank(rank) {
        rank.makeSolver(a, request);
    }

    /// After an exception the other ranks may be anywhere, so nothing more is asked of them. The
    /// coordinator replaces a worker that has refused a request.
    ~RankedSolver() override {
        if (std::uncaught_exceptions() == 0 && std::current_exception() == nullptr) {
            m_rank.dropSolver();
        }
    }
    RankedSolver(const RankedSolver&) = delete;
    RankedSolver& operator=(const RankedSolver&) = delete;

    void loadVectors(std::span<const double> b, std::span<const double> x0) override {
        m_rank.loadVectors(b, x0);
    }
    void setUp() override { m_rank.setUp(); }
    void tearDown() override { m_rank.tearDown(); }
    Work solve(const SolveOptions& options) override { return m_rank.solve(options); }
    std::vector<double> answer() override { return m_rank.answer(); }
    [[nodiscard]] PrepareReply describe(const SolveOptions& options) const override {
        return m_rank.solver().describe(options);
    }

private:
    Rank& m_rank;
};

class RankedBackend final : public LibraryBackend {
public:
    RankedBackend(RowLibrary& library, Rank& rank) : m_library(library), m_rank(rank) {}

    [[nodiscard]] std::vector<Candidate> candidates() const override {
        std::vector<Candidate> offered = m_library.candidates();
        for (Candidate& candidate : offered) {
            if (m_rank.ranks() > 1) {
                candidate.caveats.push_back({fmt::format(
                    "it ran as {} MPI ranks on {}. Handing out the rows and gathering x is not "
                    "timed.",
                    m_rank.ranks(),
                    m_rank.machines() == 1 ? "one machine"
                                           : fmt::format("{} machines", m_rank.machines()))});
            }
        }
        return offered;
    }

    [[nodiscard]] Identity identity() const override {
        Identity identity = m_library.identity();
        identity["mpi_ranks"] = std::to_string(m_rank.ranks());
        identity["mpi_machines"] = std::to_string(m_rank.machines());
        return identity;
    }

    std::optional<std::string> open(const HelloRequest& hello) override {
        return m_rank.open(hello);
    }
    void fence() override { m_rank.fence(); }
    void rest() override { m_rank.rest(); }
    std::int64_t otherPeakBytes() override { return m_rank.otherPeakBytes(); }

    std::unique_ptr<LibrarySolver> makeSolver(const Matrix& a,
                                              const PrepareRequest& request) override {
        return std::make_unique<RankedSolver>(m_rank, a, request);
    }

private:
    RowLibrary& m_library;
    Rank& m_rank;
};

void followOrExit(Rank& rank) {
    try {
        rank.follow();
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        // Rank 0 has usually met the same error, and gets a moment to report it.
        std::this_thread::sleep_for(std::chrono::seconds(1));
        std::_Exit(2);
    }
}

} // namespace

int serveLibrary(RowLibrary& library, char** argv) {
    restartIfOpenBlasIsSlowed(argv);
    // A launcher puts each rank into a process group of its own, which the coordinator cannot kill.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const int replies = takeOverStandardOutput();
    MPI_Init(nullptr, nullptr);
    Rank rank(library);
    int exitCode = 0;
    if (rank.leads()) {
        std::vector<std::unique_ptr<Backend>> backends;
        backends.push_back(std::make_unique<RankedBackend>(library, rank));
        exitCode = serveCoordinator(replies, std::move(backends));
        rank.finish();
    } else {
        followOrExit(rank);
    }
    MPI_Finalize();
    // A solver that is left over from an error must not call MPI from its destructor.
    std::_Exit(exitCode);
}

} // namespace solverscope
