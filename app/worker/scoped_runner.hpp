#pragma once

#include "app/worker/backend.hpp"
#include "solverscope/buffers.hpp"

#include <optional>

namespace solverscope {

struct ResidentProblem {
    MatrixView a;
    std::span<const double> b;
    std::span<const double> x0;
};

/// Implements the three scopes over the CPU or the CUDA library. The library manages its workspace
/// and Jacobi. The output belongs to the caller, so this class keeps or allocates it.
template <class Library>
class ScopedRunner final : public Runner {
public:
    using Output = typename Library::Output;
    using Settings = typename Library::Settings;

    ScopedRunner(const ResidentProblem& problem, const PrepareRequest& request,
                 const Settings& settings)
        : m_problem(problem), m_options(request.options), m_settings(settings),
          m_output(problem.b.size()) {
        if (request.scope == Scope::Session) {
            m_session.emplace(problem.a.n, settings);
        } else if (request.scope == Scope::Prepared) {
            m_prepared.emplace(problem.a, m_options, settings);
        }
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
    [[nodiscard]] std::vector<double> output() const override { return m_output.toHost(); }

private:
    ResidentProblem m_problem;
    Options m_options;
    Settings m_settings;
    Output m_output;
    std::optional<typename Library::Session> m_session;
    std::optional<typename Library::Prepared> m_prepared;
};

} // namespace solverscope
