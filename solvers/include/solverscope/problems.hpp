#pragma once

#include "solverscope/matrix.hpp"

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace solverscope {

struct Problem {
    Matrix a;
    std::vector<double> b;
    std::vector<double> x0; ///< Empty means zero.
};

inline constexpr std::uint64_t kDefaultSeed = 20261015;

/// Whether `name` has the form dense-N, poisson-G or poisson3d-G.
bool isBuiltInCase(std::string_view name);

/// A built-in case: b = A·x* with x* standard normal, from the stream of NumPy's
/// `default_rng(seed)`. Throws Error, before allocating, if it cannot fit this machine.
Problem builtInCase(std::string_view name, std::uint64_t seed = kDefaultSeed);

/// A·x in plain FP64, for making right-hand sides.
std::vector<double> multiply(const Matrix& a, std::span<const double> x);

} // namespace solverscope
