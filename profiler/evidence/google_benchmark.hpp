#pragma once

#include "profiler/json/codec.hpp"
#include "profiler/model/imported.hpp"

namespace solverscope {

/// `rows` is the file's list "benchmarks". A file is one process, and a repetition one sample of
/// wall time. Throws Error.
std::vector<ImportedBenchmark> readGoogleBenchmark(const JsonValue& rows);

} // namespace solverscope
