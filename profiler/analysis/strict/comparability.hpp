#pragma once

// What rules out a strict comparison of two sides, or of one row.

#include "profiler/analysis/strict/samples.hpp"

namespace solverscope {

/// Throws Error if hardware or thread counts differ.
void requireSameConditions(const SideSamples& a, const SideSamples& b);

/// Throws Error if the sides share no scope or no mode.
void requireSharedSettings(const SideSamples& a, const SideSamples& b);

/// Each way in which the processes of a row differ in what the basis needs to be equal.
std::vector<std::string> workDifferences(const Series& a, const Series& b, Basis basis);

} // namespace solverscope
