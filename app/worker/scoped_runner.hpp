#pragma once

#include "app/worker/server/backend.hpp"
#include "solverscope/buffers.hpp"

#include <optional>

#include <fmt/core.h>

namespace solverscope {

/// As a recipe spells it, such as "Jacobi".
template <NamedEnum E>
std::string enumeratorName(E value) {
    std::string name = nameOf(value);
    name.front() = static_cast<char>(std::toupper(name.front()));
    return name;
}

struct ResidentProblem {
    MatrixView a;
    std::span<const double> b;
    std::span<const double> x0;
};

/// Implements the three scopes over the CPU or the CUDA library. The library manages its workspace
/// and the preconditioner. The output belongs to the caller, so this class keeps or allocates it.
template <class Library>
class ScopedRunner final : public Runner {
public:
    using Output = typename Library::Output;
    using Settings = typename Library::Settings;

    ScopedRunner(const ResidentProblem& problem, const PrepareRequest& request,
                 const Settings& settings)
        : m_problem(problem), m_options(libraryOptions(request.options)), m_settings(settings),
          m_output(problem.b.size()) {
        if (request.scope == Scope::Session) {
            m_session.emplace(problem.a.n, settings);
        }
    }

    void setUp() override { m_prepared.emplace(m_problem.a, m_options, m_settings); }
    void tearDown() override { m_prepared.reset(); }

    [[nodiscard]] PrepareReply describe() const override {
        return {.recipe = fmt::format(
                    "#include <solverscope/{0}.hpp> // Link SolverScope::{0}.\n"
                    "using namespace solverscope;\n"
                    "{0}::Prepared solver(a, {{.preconditioner = Preconditioner::{1}, .rtol = {2}, "
                    ".atol = {3}}}, {4});\n"
                    "const Result result = solver.solve({{b, x}});",
                    Library::kName, enumeratorName(m_options.preconditioner), m_options.rtol,
                    m_options.atol, Library::settingsCode(m_settings)),
                .hierarchy = hierarchy()};
    }

    Work call(History* history) override {
        if (!m_prepared) {
            m_output = Output();
            m_output = Output(m_problem.b.size());
        }
        const Buffers buffers{m_problem.b, m_output.span(), m_problem.x0, history};
        const Result result = m_prepared ? m_prepared->solve(buffers)
                              : m_session
                                  ? m_session->solve(m_problem.a, buffers, m_options)
                                  : Library::solve(m_problem.a, buffers, m_options, m_settings);
        return {result.status, result.iterations, result.matvecs};
    }

    void poisonOutput() override { m_output.assign(poison(m_problem.b.size())); }
    [[nodiscard]] std::vector<double> output() override { return m_output.toHost(); }

private:
    /// The other scopes build the same levels in each call, and keep none.
    [[nodiscard]] std::optional<Hierarchy> hierarchy() const {
        if (m_options.preconditioner != Preconditioner::Amg) {
            return std::nullopt;
        }
        return m_prepared
                   ? m_prepared->hierarchy()
                   : typename Library::Prepared(m_problem.a, m_options, m_settings).hierarchy();
    }

    ResidentProblem m_problem;
    Options m_options;
    Settings m_settings;
    Output m_output;
    std::optional<typename Library::Session> m_session;
    std::optional<typename Library::Prepared> m_prepared;
};

} // namespace solverscope
