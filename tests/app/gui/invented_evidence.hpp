#pragma once

#include "profiler/model/campaign.hpp"

#include <filesystem>

namespace solverscope::test {

inline constexpr const char* kInventedCaveat = "Its caching allocator makes no cudaMalloc.";

/// A complete campaign of `plan` that never ran, on a made-up machine. Candidates with "cuda" in
/// their name are on its GPU, and those with "torch" or "numpy" are controls. A control takes 2 ms;
/// a native candidate takes 3 ms in the api scope, a loss, and 1 ms in the others.
Evidence inventEvidence(const Plan& plan);

/// The same as an A/B, in which the first candidate, a native one, has become 20% slower in the api
/// scope.
Evidence inventAb(Plan plan);

/// In the prepared scope, native takes 0.1 ms to set up and 1 ms to solve. The control amg, which
/// has a preconditioner of its own, takes 2 ms and 0.25 ms.
Evidence inventAmg(const std::vector<std::string>& preconditioners = {kJacobi});

/// Writes it as a folder, and returns that.
std::filesystem::path saveEvidence(const Evidence& evidence, const std::filesystem::path& folder);

/// Three cases in three scopes for six candidates, which makes 54 rows.
inline Plan sixCandidatePlan() {
    Plan plan = presetPlan("quick");
    plan.candidates = {"native", "numpy", "torch", "cuda-native", "cuda-cublas", "torch-cuda"};
    return plan;
}

} // namespace solverscope::test
