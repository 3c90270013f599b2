#pragma once

#include "profiler/trace/file/trace_file.hpp"
#include "tests/support/files.hpp"
#include "tests/widgets/timeline/invented_trace.hpp"

#include <QString>

namespace solverscope::test {

/// Per repetition: 30 launches, 2 mallocs, and 10 memcpys with as many stream syncs.
inline constexpr InventedSolver kWastefulSolver{};

/// Per repetition: 30 launches, no malloc, and 2 memcpys with as many stream syncs.
inline constexpr InventedSolver kFrugalSolver{.mallocs = 0, .syncEvery = 5, .startNs = 5000};

inline QString saveTrace(const TempDir& folder, std::string_view name, const Trace& trace) {
    return folder.write(name, encodeTrace(trace)).c_str();
}

} // namespace solverscope::test
