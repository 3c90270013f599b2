#pragma once

#include "app/cli/options.hpp"

namespace solverscope {

/// run, tune, ab, compare, trend, confirm and replay.
void addMeasuringCommands(CLI::App& parent, int& exitCode);

} // namespace solverscope
