#pragma once

#include "profiler/trace/formats/nsys/nsys_database.hpp"

namespace solverscope {

inline constexpr std::string_view kNsysNvtxTable = "NVTX_EVENTS";

/// Adds ranges, marks and thread names, in two scans. It comes after the other events, since a
/// range that was never closed lasts until the last of them.
void readNvtx(NsysDatabase& nsys);

} // namespace solverscope
