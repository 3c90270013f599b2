#pragma once

#include "profiler/analysis/estimators.hpp"
#include "profiler/analysis/strict/samples.hpp"
#include "profiler/analysis/strict/verdict.hpp"

namespace solverscope {

/// With fewer blocks per side, a 95% interval holds the true ratio less than 95% of the time.
inline constexpr int kTrustedBlocks = 6;

/// With fewer samples per side, chance alone separates the sides more than one time in twenty.
inline constexpr int kFewestSamples = 4;

struct SideEstimate {
    /// The median pooled over all rounds, with the range of the process medians.
    std::optional<Spread> timeMs;
    std::vector<double> processMediansMs;
    std::int64_t samples = 0;
    std::int64_t omitted = 0; ///< Entries of an imported file that gave no sample.
    std::optional<GatedSolve> solve;
    std::optional<OutputCheck> outputCheck;
    std::optional<double> cpuMs;
    std::optional<std::int64_t> peakBytes;
    int contendedBlocks = 0;
};

struct StrictRow {
    RowKey key;
    Role role = Role::Native;
    Device device = Device::Cpu;
    bool gated = true;   ///< False if nothing has checked its answers.
    bool decides = true; ///< Whether it counts towards Comparison::verdict.
    SideEstimate a;
    SideEstimate b;
    std::optional<double> ratio; ///< B/A. Empty if a side has no time or the comparison failed.
    std::optional<Interval> interval;
    double confidence = BootstrapOptions{}.confidence;
    Verdict verdict = Verdict::Inconclusive;
    std::vector<std::string> reasons;    ///< Why it failed or has no interval; what was left out.
    std::vector<std::size_t> controls;   ///< Its controls, as indexes into the rows.
    std::optional<std::string> baseline; ///< A's variant, if the sides are two variants.
    std::vector<double> pairRatios;      ///< In a paired A/B. `ratio` is then their median.
    double seconds = 0;                  ///< What the blocks of those pairs took.
    bool machineChanged = false;         ///< Whether that has made it inconclusive.

    [[nodiscard]] int contendedBlocks() const { return a.contendedBlocks + b.contendedBlocks; }
};

struct Comparison {
    VerdictRules rules;
    bool paired =
        false; ///< Whether its intervals come from pairs of blocks, or from the bootstrap.
    std::vector<StrictRow> rows;
    Verdict verdict = Verdict::Inconclusive; ///< The worst row that decides. It sets the exit code.
    Verdict batchVerdict = Verdict::Inconclusive; ///< The worst row, controls included.
    std::optional<Verdict> nativeVerdict;         ///< The worst row that is no control.
    std::string hardware;
    bool sharesSamples = false; ///< Whether a folder or file is on both sides.
    bool unfinished = false;    ///< Blocks are missing, so `verdict` is inconclusive at best.
    /// The original's deciding rows that are not within the budget, and that a confirmation did not
    /// repeat. They still count towards `verdict`.
    std::vector<StrictRow> unconfirmed;
};

/// Throws Error if the sides differ in hardware, threads, scopes or modes, which rules out a strict
/// comparison.
Comparison compare(const SideSamples& a, const SideSamples& b, const VerdictRules& rules);

/// The native candidates, which are the default of VerdictRules::gateOn. Empty if that is all rows.
std::vector<std::string> candidatesUnderTest(const SideSamples& a, const SideSamples& b);

/// Gives each row of the baseline variant the key of the row that it is to be compared with.
void pairVariants(SideSamples& a, const SideSamples& b, const VariantPair& pair);

/// An A/B by the rules that it declared; empty for other evidence.
std::optional<Comparison> compareSides(const Evidence& evidence);

/// A confirmation together with all of the original; empty for other evidence.
std::optional<Comparison> comparePooled(const Evidence& evidence);

} // namespace solverscope
