#pragma once

#include "solverscope/names.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace solverscope {

enum class ProgressKind {
    Progress, ///< `text` says what is running.
    Saved,    ///< The evidence folder has gained something, and can be read again.
    Warning,  ///< Something was skipped or failed, and the campaign goes on.
    Failure,  ///< The campaign cannot go on; `text` says why.
    Finished, ///< The last event of a campaign that completed or was cancelled.
    /// How a command failed, and its last output on further lines. No evidence holds that output.
    CommandFailed,
};

/// What `solverscope run --progress json` writes to stderr, one event a line.
struct ProgressEvent {
    ProgressKind kind = ProgressKind::Progress;
    std::string text;
    std::optional<double> fraction; ///< From 0 to 1.
    std::optional<double> secondsLeft;
};

std::string encode(const ProgressEvent& event);

/// Empty if the line is no event that this version knows.
std::optional<ProgressEvent> decodeProgress(std::string_view line);

/// Such as "45 s" or "3 min 10 s".
std::string durationText(double seconds);

template <>
struct EnumNames<ProgressKind> {
    static constexpr auto kKind = "progress event";
    static constexpr std::array kNames{"progress", "saved",    "warning",
                                       "failure",  "finished", "command_failed"};
};

} // namespace solverscope
