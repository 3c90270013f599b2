#pragma once

#include "solverscope/names.hpp"

#include <optional>
#include <string>
#include <vector>

namespace solverscope {

enum class Side {
    Baseline, ///< A
    Current,  ///< B
};

/// What two rows must have in common to be compared.
enum class Basis {
    EqualWork,      ///< The same solver, limits, iterations and matvecs.
    EqualTolerance, ///< Passed gates, on the same input and with the same threshold.
};

/// Which time a verdict is about.
enum class JudgedPhase {
    Solve,
    Setup,
    Total, ///< The set-up and a number of solves.
};

/// How intervals become a verdict and an exit code.
struct VerdictRules {
    double maxRegression = 0.05;
    std::vector<std::string> gateOn; ///< Candidates or cases whose rows decide; empty: all rows.
    bool simultaneous = true;        ///< Whether those rows' intervals hold all at once.
    Basis basis = Basis::EqualWork;
    JudgedPhase phase = JudgedPhase::Solve;
    int solves = 1; ///< For JudgedPhase::Total.

    bool operator==(const VerdictRules&) const = default;
};

/// The names of two variants, each of which runs on one side only.
struct VariantPair {
    std::string baseline;
    std::string current;

    [[nodiscard]] const std::string& of(Side side) const {
        return side == Side::Baseline ? baseline : current;
    }
    bool operator==(const VariantPair&) const = default;
};

/// What evidence knows about an A/B of two commands. It never holds the commands themselves.
struct CommandDesign {
    std::string name;                 ///< The row's case.
    std::optional<std::string> range; ///< The NVTX range that is timed; empty: the whole run.
    bool checked = false;             ///< Whether a check command judges each run's output.

    bool operator==(const CommandDesign&) const = default;
};

/// The candidate of a row that measures a command.
inline constexpr const char* kCommandCandidate = "command";

/// The order in which an A/B with a fixed order is confirmed.
inline constexpr const char* kConfirmationOrder = "ABBABAABABBA";

inline constexpr int kUsualTracedRuns = 6;

/// What makes a campaign an A/B. It is stored before the first block, and so declared in advance.
struct AbDesign {
    /// The side of each pass. Empty: blocks run in pairs, until the verdict is clear.
    std::string order;
    VerdictRules rules;
    bool selfTest = false;                  ///< The same solver is on both sides.
    std::optional<std::string> confirms;    ///< The hash of the evidence that this one confirms.
    std::optional<VariantPair> variants;    ///< Set if the sides are two variants.
    std::optional<double> timeLimitSeconds; ///< For the pairs; empty: the default limit.
    int tracedRuns = 1;                     ///< Of each captured row, on each side.

    [[nodiscard]] bool paired() const { return order.empty(); }
    bool operator==(const AbDesign&) const = default;
};

/// Both throw Error.
void validate(const VerdictRules& rules);
void validate(const AbDesign& design);

constexpr const char* letterOf(Side side) {
    return side == Side::Baseline ? "A" : "B";
}

template <>
struct EnumNames<Basis> {
    static constexpr auto kKind = "basis";
    static constexpr std::array kNames{"equal-work", "equal-tolerance"};
};

template <>
struct EnumNames<JudgedPhase> {
    static constexpr auto kKind = "phase";
    static constexpr std::array kNames{"solve", "setup", "total"};
};

template <>
struct EnumNames<Side> {
    static constexpr auto kKind = "side";
    static constexpr std::array kNames{"baseline", "current"};
};

} // namespace solverscope
