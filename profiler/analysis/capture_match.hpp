#pragma once

// Whether a capture shows exactly what a row measured.

#include "profiler/analysis/row_key.hpp"

#include <map>
#include <set>
#include <string>
#include <vector>

namespace solverscope {

/// What is known of the processes behind a row, under the keys of a trace's metadata, with every
/// value that occurred.
using RowOrigin = std::map<std::string, std::set<std::string>>;

RowOrigin originOf(const Evidence& evidence, const RowKey& key);

/// A sentence for each way in which the capture differs from the row, or may differ: in GPU,
/// binary, input or amount of work.
std::vector<std::string> captureMismatches(const RowOrigin& row, const Identity& capture);

} // namespace solverscope
