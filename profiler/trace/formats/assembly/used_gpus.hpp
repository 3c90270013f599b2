#pragma once

#include "profiler/trace/trace.hpp"

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>

namespace solverscope {

/// The machine's models of GPU, each with its device number in the trace if it has one. A merged
/// file may have several for one number.
using GpuModels = std::set<std::pair<std::optional<std::int64_t>, std::string>>;

/// Sets the metadata `gpu` to the models that the trace's work ran on. If none of these is
/// known, it names the machine's model, provided that there is only one.
void nameUsedGpus(Trace& trace, const GpuModels& models);

} // namespace solverscope
