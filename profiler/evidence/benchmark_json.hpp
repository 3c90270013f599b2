#pragma once

#include "profiler/model/imported.hpp"

#include <filesystem>

namespace solverscope {

/// Reads the JSON output of Google Benchmark, hyperfine or pytest-benchmark, told apart by content.
/// It may be gzipped. No two of its benchmarks get the same name. Throws Error.
ImportedFile readBenchmarkJson(const std::filesystem::path& file);

} // namespace solverscope
