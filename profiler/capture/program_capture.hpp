#pragma once

#include "profiler/capture/capture_output.hpp"
#include "profiler/capture/foreground.hpp"
#include "profiler/model/lifecycle.hpp"
#include "profiler/trace/recording/recording.hpp"

#include <optional>
#include <string>
#include <vector>

namespace solverscope {

struct CaptureWindow {
    std::optional<std::string> range; ///< Only what happens inside this NVTX range.
    bool profilerCalls = false;       ///< Only what lies between cudaProfilerStart and Stop.
};

struct ProgramCapture {
    std::vector<std::string> command; ///< Looked up in PATH; no shell is involved.
    RecordedExtras extras;
    CaptureWindow window;
};

struct SavedCapture {
    std::filesystem::path file;
    std::size_t events = 0;
    std::size_t processes = 0;
    TraceHealth health;
    std::vector<std::string> notes; ///< See missingExtras().
};

struct CapturedProgram {
    ProgramEnding ending;
    SavedCapture saved;
};

/// Cuts the trace to the window and writes it. It replaces a file only if it is healthy and the
/// program has succeeded. Throws Error.
SavedCapture saveCapture(Trace trace, const CaptureWindow& window, const CaptureOutput& output,
                         bool programSucceeded);

/// Runs the program in the foreground and saves its trace, however it ends. Throws Error if it
/// cannot be started. If the trace cannot be merged or saved, the recording stays on disk, and the
/// Error gives the command that finishes it.
CapturedProgram captureForeground(const ProgramCapture& request, const CaptureOutput& output);

} // namespace solverscope
