#pragma once

// Turns your solver into a SolverScope worker. Link SolverScope::worker, and return serve(...) from
// main. docs/your-solver.md is the manual.

#include "solverscope/matrix.hpp"

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace solverscope::worker {

/// Something that a variant can choose, as in --variant fast=my-cg,sweeps=2.
struct Setting {
    std::string name;
    std::string defaultValue;
    std::vector<std::string>
        choices{}; ///< Empty: any number if the default is one, or else any text.
    std::string description{};
};

struct Offer {
    std::string name;
    std::string description{};
    std::vector<Setting> settings{};
    std::vector<Format> formats{Format::Dense, Format::Csr};
};

/// It stays valid for as long as the function that was set up from it.
struct System {
    MatrixView a; ///< Dense or CSR, on the host.
    std::map<std::string, std::string> settings;
    int threads = 1;
};

/// Stop when ‖b − Ax‖₂ ≤ max(atol, rtol·‖b‖₂).
struct Call {
    std::span<const double> b;
    std::span<double> x; ///< Holds the first guess, and receives the answer.
    double rtol = 0;
    double atol = 0;
    int maxIterations = 0;
};

/// The iterations that a solve took, if it counts them. A solve that fails may throw.
using Iterations = std::optional<int>;
using Solve = std::function<Iterations(const Call&)>;

/// Serves a solver that does all its work in each call, and returns the exit code.
int serve(const Offer& offer, const std::function<Iterations(const System&, const Call&)>& solve);

/// Serves a solver with a set-up, which is timed apart and returns the function that solves.
int serve(const Offer& offer, const std::function<Solve(const System&)>& setUp);

} // namespace solverscope::worker
