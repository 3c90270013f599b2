#include "solverscope/problems.hpp"

#include "solvers/problems/input/size_guard.hpp"
#include "solvers/problems/normal_stream.hpp"
#include "solverscope/error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

namespace solverscope {
namespace {

struct CaseName {
    int dimensions = 0; ///< Of the Poisson grid; 0 for a dense case.
    double size = 0;
};

std::optional<CaseName> parseCaseName(std::string_view name) {
    for (const auto& [prefix, dimensions] :
         {std::pair<std::string_view, int>{"dense-", 0}, {"poisson-", 2}, {"poisson3d-", 3}}) {
        if (name.starts_with(prefix) && name.size() > prefix.size() &&
            name.find_first_not_of("0123456789", prefix.size()) == std::string_view::npos) {
            const std::string digits(name.substr(prefix.size()));
            return CaseName{dimensions, std::strtod(digits.c_str(), nullptr)};
        }
    }
    return std::nullopt;
}

/// Off the diagonal (G + Gᵀ)/(2n); on it, the row's absolute sum plus 100^(i/(n-1)).
Matrix denseMatrix(Index size, NormalStream& normals) {
    const auto n = static_cast<std::size_t>(size);
    Matrix a{.format = Format::Dense, .n = size, .values = std::vector<double>(n * n)};
    std::ranges::generate(a.values, [&] { return normals.next(); });
    for (std::size_t i = 0; i < n; ++i) {
        double* row = &a.values[i * n];
        for (std::size_t j = i + 1; j < n; ++j) {
            row[j] = a.values[j * n + i] = (row[j] + a.values[j * n + i]) / (2.0 * size);
        }
        row[i] = 0;
        double sum = 0;
        for (std::size_t j = 0; j < n; ++j) {
            sum += std::abs(row[j]);
        }
        row[i] = sum + std::pow(100.0, static_cast<double>(i) / std::max(size - 1, 1));
    }
    return a;
}

/// The Dirichlet Laplacian on a grid with `side` points in each dimension.
Matrix poissonMatrix(Index side, int dimensions) {
    std::array<Index, 4> strides{1};
    for (int d = 0; d < dimensions; ++d) {
        strides[d + 1] = strides[d] * side;
    }
    Matrix a{.format = Format::Csr, .n = strides[dimensions], .rowStarts = {0}};
    a.rowStarts.reserve(a.n + std::size_t{1});
    a.columns.reserve(static_cast<std::size_t>(a.n) * (2 * dimensions + 1));
    a.values.reserve(a.columns.capacity());
    const auto add = [&a](Index column, double value) {
        a.columns.push_back(column);
        a.values.push_back(value);
    };
    for (Index row = 0; row < a.n; ++row) {
        for (int d = dimensions - 1; d >= 0; --d) {
            if (row / strides[d] % side > 0) {
                add(row - strides[d], -1);
            }
        }
        add(row, 2.0 * dimensions);
        for (int d = 0; d < dimensions; ++d) {
            if (row / strides[d] % side < side - 1) {
                add(row + strides[d], -1);
            }
        }
        a.rowStarts.push_back(static_cast<Index>(a.values.size()));
    }
    return a;
}

} // namespace

bool isBuiltInCase(std::string_view name) {
    return parseCaseName(name).has_value();
}

Problem builtInCase(std::string_view name, std::uint64_t seed) {
    const auto parsed = parseCaseName(name);
    if (!parsed || parsed->size < 1) {
        throw Error(fmt::format("'{}' is not a built-in case; those are dense-N, poisson-G and "
                                "poisson3d-G, with a size of at least 1",
                                name));
    }
    const bool dense = parsed->dimensions == 0;
    const double n = dense ? parsed->size : std::pow(parsed->size, parsed->dimensions);
    if (const auto problem = sizeProblem(dense ? Format::Dense : Format::Csr, n,
                                         n * (dense ? n : 2 * parsed->dimensions + 1))) {
        throw Error(fmt::format("{}: {}", name, *problem));
    }

    NormalStream normals(seed);
    const auto size = static_cast<Index>(parsed->size);
    Problem problem{dense ? denseMatrix(size, normals) : poissonMatrix(size, parsed->dimensions)};
    std::vector<double> solution(problem.a.n);
    std::ranges::generate(solution, [&] { return normals.next(); });
    problem.b = multiply(problem.a, solution);
    return problem;
}

std::vector<double> multiply(const Matrix& a, std::span<const double> x) {
    const auto n = static_cast<std::size_t>(a.n);
    std::vector<double> y(n);
    for (std::size_t i = 0; i < n; ++i) {
        double sum = 0;
        if (a.format == Format::Dense) {
            for (std::size_t j = 0; j < n; ++j) {
                sum += a.values[i * n + j] * x[j];
            }
        } else {
            for (Index k = a.rowStarts[i]; k < a.rowStarts[i + 1]; ++k) {
                sum += a.values[k] * x[a.columns[k]];
            }
        }
        y[i] = sum;
    }
    return y;
}

} // namespace solverscope
