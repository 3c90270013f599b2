#pragma once

#include <filesystem>

namespace solverscope {

/// bin/solverscope-worker, or the CPU-only worker if CUDA's libraries are missing here.
const std::filesystem::path& nativeWorkerPath();

} // namespace solverscope
