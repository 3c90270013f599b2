#include "profiler/campaign/setup/cases.hpp"

#include "profiler/protocol/payload.hpp"
#include "profiler/system/cancellation.hpp"
#include "solverscope/error.hpp"
#include "solverscope/files.hpp"

#include <fmt/core.h>
#include <strings.h>

#include <algorithm>
#include <cmath>

namespace solverscope {
namespace {

/// A row's sum counts as zero below this fraction of its magnitudes. That allows for weights that
/// were added in another order, or printed with 15 digits.
constexpr double kRoundedZero = 1e-12;

bool rowSumsAreZero(const Problem& problem) {
    const Matrix& a = problem.a;
    for (std::int64_t row = 0; row < a.n; ++row) {
        const bool csr = a.format == Format::Csr;
        const std::int64_t end = csr ? a.rowStarts[row + 1] : (row + 1) * a.n;
        double rounding = 0;
        for (std::int64_t k = csr ? a.rowStarts[row] : row * a.n; k < end; ++k) {
            rounding += kRoundedZero * std::abs(a.values[k]);
        }
        if (std::abs(problem.b[row]) > rounding) {
            return false;
        }
    }
    return true;
}

std::string nameOfFile(std::filesystem::path file) {
    for (const char* extension : {".gz", ".tgz", ".tar", ".mtx", ".npy", ".npz", ".petsc"}) {
        if (strcasecmp(file.extension().c_str(), extension) == 0) {
            file.replace_extension();
        }
    }
    return file.filename();
}

bool dividesByDiagonal(const Plan& plan) {
    const auto divides = [](const std::string& name) {
        return name == kJacobi || strcasecmp(name.c_str(), kAmg) == 0;
    };
    return std::ranges::any_of(plan.preconditioners, divides) ||
           std::ranges::any_of(plan.variants, [&](const Variant& variant) {
               const auto chosen = variant.settings.find(kPreconditionerSetting);
               return chosen != variant.settings.end() && divides(chosen->second);
           });
}

Problem problemFromFile(const CaseSource& source, const Plan& plan) {
    if (std::error_code error; !std::filesystem::exists(source.matrix, error)) {
        throw Error(fmt::format("{}: no such file, and no built-in case (dense-N, poisson-G or "
                                "poisson3d-G)",
                                source.matrix));
    }
    Problem problem{readMatrix(source.matrix)};
    if (dividesByDiagonal(plan)) {
        requirePositiveDiagonal(problem.a, source.matrix);
    }
    if (!source.rhs && holdsRightHandSide(source.matrix)) {
        problem.b = readVector(source.matrix, problem.a.n);
    } else if (!source.rhs) {
        problem.b = multiply(problem.a, std::vector<double>(problem.a.n, 1));
        if (!std::ranges::all_of(problem.b, [](double value) { return std::isfinite(value); })) {
            throw Error(fmt::format("{}: b = A·1 overflows; give --rhs", source.matrix));
        }
    }
    return problem;
}

LoadedCase loadCase(const CaseSource& source, const Plan& plan) {
    const bool builtIn = isBuiltInCase(source.matrix);
    Problem problem =
        builtIn ? builtInCase(source.matrix, plan.seed) : problemFromFile(source, plan);
    const Index n = problem.a.n;
    if (source.rhs) {
        problem.b = readVector(*source.rhs, n);
    }
    if (source.x0) {
        problem.x0 = readVector(*source.x0, n);
    }
    if (source.nearNull) {
        problem.a.nearNull = readNearNull(*source.nearNull, n);
    }
    CaseInfo info{.name = builtIn ? source.matrix : nameOfFile(source.matrix),
                  .format = problem.a.format,
                  .n = n,
                  .nnz = problem.a.nnz(),
                  .inputHash = sha256(problemBytes(problem)),
                  .maxIterations = plan.maxIterations.value_or(defaultMaxIterations(n)),
                  .residualRefresh = plan.residualRefresh.value_or(Options{}.residualRefresh)};
    return {std::move(info), std::move(problem)};
}

} // namespace

std::vector<LoadedCase> loadCases(const Plan& plan) {
    std::vector<LoadedCase> cases;
    for (const CaseSource& source : plan.cases) {
        throwIfCancelled();
        LoadedCase loaded = loadCase(source, plan);
        const std::string plainName = loaded.info.name;
        const auto nameOfCase = [](const LoadedCase& other) { return other.info.name; };
        for (int copy = 2; std::ranges::count(cases, loaded.info.name, nameOfCase) > 0; ++copy) {
            loaded.info.name = fmt::format("{} ({})", plainName, copy);
        }
        cases.push_back(std::move(loaded));
    }
    return cases;
}

void requireNonzeroDefaultRhs(const Plan& plan, const std::vector<LoadedCase>& cases) {
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const CaseSource& source = plan.cases[i];
        if (!source.rhs && !isBuiltInCase(source.matrix) && rowSumsAreZero(cases[i].problem) &&
            !holdsRightHandSide(source.matrix)) {
            throw Error(fmt::format("{}: every row adds up to zero, as in a graph Laplacian, so "
                                    "the default b = A·1 leaves nothing to solve; give --rhs",
                                    source.matrix));
        }
    }
}

SolveOptions optionsFor(const Plan& plan, const CaseInfo& info,
                        const Configuration& configuration) {
    return {.preconditioner = configuration.preconditioner,
            .algorithm = configuration.algorithm,
            .rtol = plan.rtol,
            .atol = plan.atol,
            .maxIterations = info.maxIterations,
            .residualRefresh = info.residualRefresh};
}

} // namespace solverscope
