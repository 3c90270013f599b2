#include "profiler/capture/program_capture.hpp"

#include "profiler/capture/capture_window.hpp"
#include "profiler/capture/collector_library.hpp"
#include "profiler/system/shell_words.hpp"
#include "profiler/trace/file/trace_file.hpp"
#include "profiler/trace/health/health.hpp"

#include <fmt/core.h>

namespace solverscope {
namespace {

std::string howToFinish(const std::vector<std::filesystem::path>& kept,
                        const CaptureWindow& window) {
    if (kept.empty()) {
        return "";
    }
    std::vector<std::string> command{"solverscope", "trace", "merge"};
    command.insert(command.end(), kept.begin(), kept.end());
    if (window.range) {
        command.push_back("--range=" + *window.range);
    } else if (window.profilerCalls) {
        command.emplace_back("--profiler-api");
    }
    return fmt::format(". The recording is kept, and this finishes it: {} --output FILE",
                       joinWords(command));
}

} // namespace

SavedCapture saveCapture(Trace trace, const CaptureWindow& window, const CaptureOutput& output,
                         bool programSucceeded) {
    if (window.range) {
        keepInsideRange(trace, *window.range);
    } else if (window.profilerCalls) {
        keepWhileProfiling(trace);
    }
    const TraceHealth health = assessHealth(trace);
    return {output.save(encodeTrace(trace), programSucceeded && health.healthy()),
            trace.events.size(), trace.processes.size(), health, missingExtras(trace.metadata)};
}

CapturedProgram captureForeground(const ProgramCapture& request, const CaptureOutput& output) {
    const Foreground foreground;
    Recording recording(installedCollector(), request.extras, output.folder());
    const ProgramEnding ending = foreground.run(request.command, recording.environment());
    // People share traces, and paths and arguments may be private.
    recording.addMetadata("program", std::filesystem::path(request.command.front()).filename());
    recording.addMetadata("ending", ending.text());
    try {
        return {ending,
                saveCapture(recording.collect(), request.window, output, ending.succeeded())};
    } catch (const std::exception& error) {
        throw Error(error.what() + howToFinish(recording.keep(), request.window));
    }
}

} // namespace solverscope
