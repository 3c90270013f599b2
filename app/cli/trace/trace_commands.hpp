#pragma once

#include "app/cli/options.hpp"

namespace solverscope {

void addTraceCommands(CLI::App& trace, int& exitCode);

} // namespace solverscope
