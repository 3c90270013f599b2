#pragma once

#include "profiler/analysis/traces/trace_stats.hpp"

#include <optional>
#include <string>
#include <vector>

namespace solverscope {

/// The traces of a diff are called A to Z.
inline constexpr std::size_t kMostDiffed = 26;

inline char diffLetter(std::size_t position) {
    return static_cast<char>('A' + position);
}

struct DiffSide {
    std::string label; ///< Such as the file's name.
    TraceStats stats;
};

/// One value for each trace; empty if its source does not record it.
using DiffValues = std::vector<std::optional<double>>;

enum class DiffUnit { Count, Nanoseconds, Size };

/// A count, time or size of the selections as a whole.
struct DiffFigure {
    std::string name; ///< Stable: a lifecycle count, "round_trips", "elapsed" and so on.
    DiffUnit unit = DiffUnit::Count;
    DiffValues values;
};

enum class DiffKind { Call, Kernel, Transfer, Range };

/// Against the first trace. Times within a tenth of each other are the same.
enum class DiffChange { Added, Removed, Changed, Same, Unknown };

/// A call, kernel, direction of copying or range, by its name.
struct DiffEntry {
    DiffKind kind = DiffKind::Call;
    std::string name;
    DiffChange change = DiffChange::Same;
    DiffValues counts;
    DiffValues timesNs;
    std::optional<double> effectNs; ///< The largest difference in time from the first trace.
};

struct DiffCause {
    std::string code; ///< Stable: "handle_creation", "allocation", "round_trips" and so on.
    std::string name; ///< As it stands in a sentence.
    bool moreInSecond = false;
    std::optional<double> effectNs; ///< The second trace's time less the first's.
    bool major = false;             ///< Whether the verdict names it.
    std::string sentence;
};

struct DiffExplanation {
    std::size_t first = 0;
    std::size_t second = 0;
    std::string verdict; ///< Which takes longer, and the names of the causes.
    /// The largest effect first. If both traces have a time account, the effects add up to the
    /// difference in elapsed time.
    std::vector<DiffCause> causes;
    /// See workRatio(). The second trace's figures are divided by it before they are compared.
    std::optional<double> workRatio;
};

struct TraceDiff {
    std::vector<DiffSide> sides;
    bool perRepetition = false; ///< If every side has repetitions. Otherwise all values are totals.
    std::vector<DiffFigure> figures;
    std::vector<DiffEntry> entries;   ///< Those that differ first, and then by effect.
    std::vector<std::string> caveats; ///< Why these traces may not be comparable.

    /// Each trace against the first; of three traces, also the third against the second.
    std::vector<DiffExplanation> explanations;

    /// A total of one side as the diff shows it.
    [[nodiscard]] std::optional<double> value(std::size_t side,
                                              std::optional<std::int64_t> total) const;

    /// The caveats and the explanations, in reading order.
    [[nodiscard]] std::vector<std::string> sentences() const;
};

/// Throws Error unless that is 2 to kMostDiffed.
void requireDiffable(std::size_t traces);

/// Throws as requireDiffable() does.
TraceDiff diffTraces(std::vector<DiffSide> sides);

template <>
struct EnumNames<DiffKind> {
    static constexpr auto kKind = "kind of event";
    static constexpr std::array kNames{"call", "kernel", "transfer", "range"};
};

template <>
struct EnumNames<DiffChange> {
    static constexpr auto kKind = "change";
    static constexpr std::array kNames{"added", "removed", "changed", "same", "unknown"};
};

} // namespace solverscope
