#pragma once

#include "profiler/trace/recording/gpu_numbers.hpp"
#include "profiler/trace/recording/symbols.hpp"

#include <filesystem>

namespace solverscope {

/// Adds a spool to `trace` as a new process, with API names normalised, kernel names demangled and
/// the halves of ranges paired. A spool that is cut short or damaged gives what precedes the fault
/// and a data loss. Throws Error if it cannot be opened or another version wrote it. Returns the
/// GPUs that the process used, for numberGpus().
std::vector<GpuOfProcess> appendSpool(Trace& trace, const std::filesystem::path& file,
                                      Symbols& symbols);

} // namespace solverscope
