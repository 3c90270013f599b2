#pragma once

// The scopes for a solver that manages its own memory: another library's, or a user's.

#include "app/worker/server/backend.hpp"

namespace solverscope {

/// One solver, which holds the matrix in its own format. Only setUp() and solve() are timed.
class LibrarySolver {
public:
    virtual ~LibrarySolver() = default;

    /// An empty `x0` means zero.
    virtual void loadVectors(std::span<const double> b, std::span<const double> x0) = 0;
    virtual void setUp() = 0;
    virtual void tearDown() = 0;
    /// Starts from x0 every time.
    virtual Work solve(const SolveOptions& options) = 0;
    virtual std::vector<double> answer() = 0;
    [[nodiscard]] virtual PrepareReply describe(const SolveOptions& options) const = 0;
};

/// In `prepared`, the solver is set up once. In the other scopes, every call sets it up, solves and
/// tears it down.
class LibraryBackend : public Backend {
public:
    void load(const Problem& problem) override { m_problem = &problem; }
    std::unique_ptr<Runner> prepare(const PrepareRequest& request) final;

    /// The solver must copy what it needs of `a`.
    virtual std::unique_ptr<LibrarySolver> makeSolver(const Matrix& a,
                                                      const PrepareRequest& request) = 0;

private:
    const Problem* m_problem = nullptr;
};

/// The description of a library's solver, to be completed by the caller.
Candidate libraryCandidate(std::string name, std::string description,
                           std::vector<std::string> preconditioners);

/// Throws Error unless the request has this setting.
const std::string& settingOf(const PrepareRequest& request, const std::string& name);

} // namespace solverscope
