#pragma once

#include "profiler/model/lifecycle.hpp"
#include "profiler/trace/trace.hpp"

namespace solverscope {

struct CallLinks;

/// Every reason to think the trace incomplete or wrong: its data losses, and gaps or contradictions
/// in its events.
TraceHealth assessHealth(const Trace& trace);
TraceHealth assessHealth(const Trace& trace, const CallLinks& links);

/// Why counters or stacks that were asked for are missing. The rest of such a trace is whole.
std::vector<std::string> missingExtras(const std::map<std::string, std::string>& metadata);

} // namespace solverscope
