#include "solverscope/worker.hpp"

#include "app/worker/server/library_backend.hpp"
#include "app/worker/server/server.hpp"
#include "profiler/protocol/payload.hpp"
#include "profiler/system/sha256.hpp"

#include <algorithm>
#include <charconv>

namespace solverscope::worker {
namespace {

using SetUp = std::function<Solve(const System&)>;

class FunctionSolver final : public LibrarySolver {
public:
    FunctionSolver(SetUp setUp, const Matrix& a, const PrepareRequest& request, int threads)
        : m_setUp(std::move(setUp)), m_problem{a},
          m_system{m_problem.a.view(), request.settings, threads} {}

    void loadVectors(std::span<const double> b, std::span<const double> x0) override {
        m_problem.b.assign(b.begin(), b.end());
        m_problem.x0.assign(x0.begin(), x0.end());
        m_problem.x0.resize(b.size());
        m_x.resize(b.size());
        m_inputHash = sha256(problemBytes(m_problem));
    }

    void setUp() override { m_solve = m_setUp(m_system); }
    void tearDown() override { m_solve = nullptr; }

    Work solve(const SolveOptions& options) override {
        std::ranges::copy(m_problem.x0, m_x.begin());
        return {.iterations =
                    m_solve({m_problem.b, m_x, options.rtol, options.atol,
                             options.maxIterations.value_or(defaultMaxIterations(m_system.a.n))})};
    }

    std::vector<double> answer() override {
        if (sha256(problemBytes(m_problem)) != m_inputHash) {
            throw Error("the solver changed A or b, so its next call would solve another system");
        }
        return m_x;
    }

    [[nodiscard]] PrepareReply describe(const SolveOptions& /*options*/) const override {
        return {.stoppingNorm = StoppingNorm::Other};
    }

private:
    SetUp m_setUp;
    Problem m_problem;
    System m_system;
    std::string m_inputHash;
    std::vector<double> m_x;
    Solve m_solve;
};

SettingSpec specOf(const Setting& setting) {
    double number = 0;
    const char* end = setting.defaultValue.data() + setting.defaultValue.size();
    const auto [stop, error] = std::from_chars(setting.defaultValue.data(), end, number);
    const SettingKind kind = !setting.choices.empty()              ? SettingKind::Choice
                             : error == std::errc() && stop == end ? SettingKind::Number
                                                                   : SettingKind::Text;
    return {setting.name, setting.description, setting.defaultValue, kind, setting.choices};
}

class FunctionBackend final : public LibraryBackend {
public:
    FunctionBackend(const Offer& offer, SetUp setUp, SetupKind kind)
        : m_setUp(std::move(setUp)),
          m_candidate(libraryCandidate(offer.name, offer.description, {"own"})) {
        m_candidate.role = Role::Native;
        m_candidate.caveats.clear();
        m_candidate.formats = offer.formats;
        m_candidate.setup = kind;
        std::ranges::transform(offer.settings, std::back_inserter(m_candidate.settings), specOf);
    }

    [[nodiscard]] std::vector<Candidate> candidates() const override { return {m_candidate}; }

    std::optional<std::string> open(const HelloRequest& hello) override {
        m_threads = hello.threads;
        return std::nullopt;
    }

    std::unique_ptr<LibrarySolver> makeSolver(const Matrix& a,
                                              const PrepareRequest& request) override {
        return std::make_unique<FunctionSolver>(m_setUp, a, request, m_threads);
    }

    [[nodiscard]] Identity identity() const override { return {}; }

private:
    SetUp m_setUp;
    Candidate m_candidate;
    int m_threads = 1;
};

int serveFunction(const Offer& offer, const SetUp& setUp, SetupKind kind) {
    std::vector<std::unique_ptr<Backend>> backends;
    backends.push_back(std::make_unique<FunctionBackend>(offer, setUp, kind));
    return serveCoordinator(takeOverStandardOutput(), std::move(backends));
}

} // namespace

int serve(const Offer& offer, const std::function<Iterations(const System&, const Call&)>& solve) {
    const SetUp bind = [&solve](const System& system) -> Solve {
        return [&solve, &system](const Call& call) { return solve(system, call); };
    };
    return serveFunction(offer, bind, SetupKind::None);
}

int serve(const Offer& offer, const std::function<Solve(const System&)>& setUp) {
    return serveFunction(offer, setUp, SetupKind::Timed);
}

} // namespace solverscope::worker
