#pragma once

#include "profiler/campaign/workers/candidate_registry.hpp"
#include "profiler/protocol/payload.hpp"
#include "tests/solvers/core/policy_suite.hpp"

#include <map>

namespace solverscope::test {

/// A candidate behind the worker protocol, as a variant of the policy suite. Its worker starts with
/// the first test that needs it.
inline SolverUnderTest workerSolver(const std::string& candidate, Scope scope) {
    struct State {
        std::optional<CandidateRegistry> registry;
        std::optional<Worker> worker;
    };
    // GoogleTest makes the variants anew for each test of a suite.
    static std::map<std::string, State> states;
    State* state = &states[candidate];
    const auto unavailable = [=] {
        if (!state->registry) {
            state->registry = registerCandidates({.candidates = {candidate}}, {}, false);
        }
        return state->registry->candidates.front().unavailable;
    };
    const auto solve = [=](const Problem& problem, const Options& options, bool) {
        if (!state->worker) {
            state->worker.emplace(state->registry->specFor({candidate}));
        }
        const SolveOptions resolved{
            nameOf(options.preconditioner),
            options.algorithm,
            options.rtol,
            options.atol,
            options.maxIterations.value_or(defaultMaxIterations(problem.a.n)),
            options.residualRefresh};
        state->worker->load({{.inputHash = sha256(problemBytes(problem))}, problem});
        state->worker->prepare(state->registry->candidates.front(), {scope}, resolved);
        Answer answer = state->worker->solve(candidate);
        return Solution{{answer.work.status.value(),
                         static_cast<int>(answer.work.iterations.value()),
                         answer.work.matvecs.value()},
                        std::move(answer.x)};
    };
    std::string name = candidate + "_" + nameOf(scope);
    std::ranges::replace(name, '-', '_');
    return {name, solve, allValues<Format>(), unavailable};
}

} // namespace solverscope::test
