#pragma once

// From a benchmark tool's file to JSON text. Both functions throw Error, without the file's name.

#include <filesystem>
#include <string>
#include <string_view>

namespace solverscope {

/// The content of the file, which may be gzipped.
std::string readBenchmarkText(const std::filesystem::path& file);

/// Google Benchmark and Python write numbers that JSON does not have; they become null. Lines that
/// a benchmark printed before or after the document are dropped.
std::string asStrictJson(std::string_view text);

} // namespace solverscope
