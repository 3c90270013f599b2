#pragma once

#include "profiler/model/configuration.hpp"
#include "profiler/model/variant.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace solverscope {

/// Where a system comes from.
struct CaseSource {
    std::string matrix;             ///< A built-in case such as "dense-64", or a file.
    std::optional<std::string> rhs; ///< A file. Without it, b is the matrix file's own, or A·1.
    std::optional<std::string> x0;  ///< A file. Without it, x0 = 0.
    std::optional<std::string> nearNull; ///< A file of near-null vectors, for multigrid.

    bool operator==(const CaseSource&) const = default;
};

inline constexpr int kUsualRounds = 30;

/// What a campaign measures: cases × candidates × configurations.
struct Plan {
    std::string name = "custom";
    std::vector<CaseSource> cases;
    std::vector<std::string> candidates{"native", "torch", "cuda-native", "torch-cuda",
                                        "torch-graph"};
    std::vector<Variant> variants; ///< They run beside the candidates.
    std::vector<Scope> scopes = allValues<Scope>();
    std::vector<Mode> modes{Mode::Device};
    std::vector<std::string> preconditioners{kNoPreconditioner};
    std::vector<bool> fused{true};
    Algorithm algorithm = Algorithm::Standard;

    double rtol = Options{}.rtol;
    double atol = Options{}.atol;
    std::optional<int> maxIterations;   ///< Empty: the case's own default.
    std::optional<int> residualRefresh; ///< Empty: the case's own default.
    std::uint64_t seed = 20261015;

    int passes = 2;
    std::optional<int> rounds; ///< Empty: fitted to secondsPerRow, up to kUsualRounds.
    double secondsPerRow = 2;  ///< What the fitted rounds of one row may take in a block.
    int warmups = 3;
    std::optional<int> repetitions; ///< Empty: 3 for dense cases and 1 for CSR.
    int threads = 1;
    std::vector<int> cpus; ///< Empty: as many as there are threads, chosen by the coordinator.
    int device = 0;
    double timeoutSeconds = 120;           ///< The longest a worker may take over one call.
    bool capture = false;                  ///< Also trace each GPU row, in a process of its own.
    std::vector<std::string> captureCases; ///< The names of the cases to trace; empty: all.
    bool history = false;                  ///< Record each row's residuals once, outside timing.
    bool copyInputs = true;                ///< Whether the evidence gets copies of the files.

    bool operator==(const Plan&) const = default;
};

/// Throws Error if the plan is empty, repeats itself or holds a number out of range.
void validate(const Plan& plan);
/// The same for its numbers alone.
void validateNumbers(const Plan& plan);

struct Preset {
    Plan plan;
    std::string description;
};

const std::vector<Preset>& presets();

/// Throws Error, listing the presets, if there is none of that name.
Plan presetPlan(std::string_view name);

} // namespace solverscope
