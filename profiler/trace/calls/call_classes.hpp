#pragma once

#include "profiler/model/lifecycle.hpp"
#include "profiler/trace/trace.hpp"

#include <optional>
#include <vector>

namespace solverscope {

using CallClasses = std::vector<std::optional<Lifecycle>>;

/// By StringId: the count that a call of that name belongs to, if any.
CallClasses classifyNames(const StringPool& strings);

/// By event: the count that a record of a call belongs to, if any. A CUDA call whose name belongs
/// to none goes by the device work that it started.
CallClasses classifyCalls(const Trace& trace);

} // namespace solverscope
