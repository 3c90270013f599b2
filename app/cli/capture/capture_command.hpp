#pragma once

#include "app/cli/options.hpp"

#include <string>
#include <vector>

namespace solverscope {

/// If the command is `trace capture`, takes `--` and the words after it off the command line. They
/// bypass the parser, which would split a word such as `[1,2]`.
std::vector<std::string> takeCapturedProgram(int& argc, char** argv);

void addCaptureCommand(CLI::App& trace, const std::vector<std::string>& program, int& exitCode);

void addMergeCommand(CLI::App& trace, int& exitCode);

} // namespace solverscope
