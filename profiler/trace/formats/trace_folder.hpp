#pragma once

#include <string>
#include <vector>

namespace solverscope {

/// The files whose names end like those of traces, in order of their names, with numbers by their
/// value. A folder that cannot be read has none.
std::vector<std::string> traceFilesIn(const std::string& folder);

} // namespace solverscope
