#include "app/cli/progress_printer.hpp"

#include "profiler/model/utf8.hpp"
#include "profiler/report/render/render.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <sstream>
#include <utility>

namespace solverscope {
namespace {

constexpr std::chrono::seconds kLineInterval(4);

/// A reader that has gone away is no reason to stop measuring, so errors are ignored.
void toStderr(const std::string& text) {
    std::fputs(text.c_str(), stderr);
}

std::string standing(const ProgressEvent& event) {
    return fmt::format("{:3.0f}%{}", 100 * event.fraction.value_or(0),
                       event.secondsLeft ? ", " + durationText(*event.secondsLeft) + " left" : "");
}

} // namespace

ProgressPrinter::ProgressPrinter(ProgressStyle style) : m_style(style) {
    if (style == ProgressStyle::Auto) {
        m_style = isatty(STDERR_FILENO) != 0 ? ProgressStyle::Bar : ProgressStyle::Lines;
    }
}

ProgressPrinter::~ProgressPrinter() {
    clearBar();
}

void ProgressPrinter::show(const ProgressEvent& event) {
    if (m_style == ProgressStyle::Json) {
        toStderr(encode(event) + "\n");
    } else if (event.kind == ProgressKind::Warning) {
        clearBar();
        toStderr("warning: " + printable(event.text) + "\n");
    } else if (event.kind == ProgressKind::CommandFailed) {
        std::istringstream lines(event.text);
        for (std::string line; std::getline(lines, line);) {
            remark(line);
        }
    } else if (event.kind == ProgressKind::Finished) {
        clearBar();
        toStderr(m_style == ProgressStyle::None ? "" : printable(event.text) + "\n");
    } else if (m_style == ProgressStyle::Bar && event.kind == ProgressKind::Progress) {
        drawBar(event);
    } else if (m_style == ProgressStyle::Lines && (event.kind == ProgressKind::Saved ||
                                                   (event.kind == ProgressKind::Progress &&
                                                    Clock::now() - m_lastLine >= kLineInterval))) {
        m_lastLine = Clock::now();
        toStderr(fmt::format("[{}] {}\n", standing(event), printable(event.text)));
    }
}

void ProgressPrinter::remark(const std::string& line) {
    if (m_style == ProgressStyle::Json) {
        show({ProgressKind::Progress, line});
    } else {
        clearBar();
        toStderr(printable(line) + "\n");
    }
}

void ProgressPrinter::drawBar(const ProgressEvent& event) {
    constexpr int kCells = 20;
    winsize window{};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    const int width = window.ws_col > 1 ? window.ws_col - 1 : 79;
    const auto done = static_cast<std::size_t>(kCells * event.fraction.value_or(0));
    const std::string line = fmt::format("[{:-<{}}] {}  {}", std::string(done, '#'), kCells,
                                         standing(event), printable(event.text));
    toStderr(fmt::format("\r{}\x1b[K", fitText(line, width).text));
    m_barShown = true;
}

void ProgressPrinter::clearBar() {
    if (std::exchange(m_barShown, false)) {
        std::fputs("\r\x1b[K", stderr);
    }
}

} // namespace solverscope
