#pragma once

#include "profiler/model/lifecycle.hpp"
#include "profiler/trace/trace.hpp"

#include <optional>
#include <vector>

namespace solverscope {

using CallClasses = std::vector<std::optional<Lifecycle>>;

/// By StringId: the count that a call of that name belongs to, if any.
CallClasses classifyNames(const StringPool& strings);

/// For each event, the count that it belongs to, if it is a call. A CUDA call whose name matches no
/// count is classified by the device work that it started.
CallClasses classifyCalls(const Trace& trace);

} // namespace solverscope
