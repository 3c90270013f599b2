#pragma once

#include "profiler/trace/recording/recording.hpp"

#include <filesystem>
#include <string>

namespace solverscope::test {

std::filesystem::path collectorLibrary();

struct CapturedRun {
    int status = 0; ///< The exit code, or 128 plus the signal.
    Trace trace;
};

/// Runs a program from bin/tests/programs under the collector.
CapturedRun captureProgram(const std::string& program, const std::string& scenario,
                           RecordedExtras extras = {});

/// The health and the first events of a trace, a line each, for the message of a failed test.
std::string listing(const Trace& trace);

} // namespace solverscope::test
