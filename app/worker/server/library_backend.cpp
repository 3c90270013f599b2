#include "app/worker/server/library_backend.hpp"

namespace solverscope {
namespace {

class LibraryRunner final : public Runner {
public:
    LibraryRunner(LibraryBackend& backend, const Problem& problem, PrepareRequest request)
        : m_backend(backend), m_problem(problem), m_request(std::move(request)) {
        importProblem();
    }

    void setUp() override { m_solver->setUp(); }
    void tearDown() override { m_solver->tearDown(); }
    [[nodiscard]] PrepareReply describe() const override {
        return m_solver->describe(m_request.options);
    }

    void setTolerances(double rtol, double atol) override {
        m_request.options.rtol = rtol;
        m_request.options.atol = atol;
    }

    void refresh(UpdatedArray array) override {
        if (array == UpdatedArray::B) {
            m_solver->loadVectors(m_problem.b, m_problem.x0);
        } else if (m_request.scope != Scope::Prepared) {
            importProblem();
        }
    }

    Work call(History* /*history*/) override {
        if (m_request.scope == Scope::Prepared) {
            return m_solver->solve(m_request.options);
        }
        m_solver->setUp();
        Work work = m_solver->solve(m_request.options);
        m_solver->tearDown();
        return work;
    }

    /// Every solve begins by overwriting the last answer with x0.
    void poisonOutput() override {}
    [[nodiscard]] std::vector<double> output() override { return m_solver->answer(); }

private:
    void importProblem() {
        m_solver.reset();
        m_solver = m_backend.makeSolver(m_problem.a, m_request);
        m_solver->loadVectors(m_problem.b, m_problem.x0);
    }

    LibraryBackend& m_backend;
    const Problem& m_problem;
    PrepareRequest m_request;
    std::unique_ptr<LibrarySolver> m_solver;
};

} // namespace

std::unique_ptr<Runner> LibraryBackend::prepare(const PrepareRequest& request) {
    return std::make_unique<LibraryRunner>(*this, *m_problem, request);
}

Candidate libraryCandidate(std::string name, std::string description,
                           std::vector<std::string> preconditioners) {
    Candidate candidate{
        .name = std::move(name),
        .description = std::move(description),
        .role = Role::Control,
        .preconditioners = std::move(preconditioners),
        .caveats = {{"converting the matrix to the library's own format is not timed."},
                    {"it keeps nothing in the session scope, so every call includes the set-up.",
                     Scope::Session}},
        .setup = SetupKind::Timed,
        .ownProcess = true};
    candidate.ownPreconditioner = candidate.preconditioners.front();
    return candidate;
}

const std::string& settingOf(const PrepareRequest& request, const std::string& name) {
    const auto value = request.settings.find(name);
    if (value == request.settings.end()) {
        throw Error("the request lacks the setting " + name);
    }
    return value->second;
}

} // namespace solverscope
