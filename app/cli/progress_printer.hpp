#pragma once

#include "profiler/protocol/progress.hpp"

#include <string>

#include <chrono>

namespace solverscope {

enum class ProgressStyle {
    Auto,  ///< A bar on a terminal, otherwise lines.
    Bar,   ///< One line that is redrawn.
    Lines, ///< A line whenever something is saved, and every few seconds in between.
    Json,  ///< Every event, for programs.
    None,  ///< Warnings only.
};

/// Shows a campaign's events on stderr.
class ProgressPrinter {
public:
    explicit ProgressPrinter(ProgressStyle style);
    ~ProgressPrinter();
    ProgressPrinter(const ProgressPrinter&) = delete;
    ProgressPrinter& operator=(const ProgressPrinter&) = delete;

    void show(const ProgressEvent& event);
    /// A line from another program, such as a launcher. It is shown in every style.
    void remark(const std::string& line);

private:
    void drawBar(const ProgressEvent& event);
    void clearBar();

    using Clock = std::chrono::steady_clock;

    ProgressStyle m_style;
    Clock::time_point m_lastLine = Clock::now();
    bool m_barShown = false;
};

template <>
struct EnumNames<ProgressStyle> {
    static constexpr auto kKind = "progress style";
    static constexpr std::array kNames{"auto", "bar", "lines", "json", "none"};
};

} // namespace solverscope
