#pragma once

#include "profiler/system/files.hpp"
#include "profiler/trace/trace.hpp"

namespace solverscope {

void writeChromeExport(const Trace& trace, const ByteSink& sink);

} // namespace solverscope
