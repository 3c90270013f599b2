#pragma once

#include "profiler/model/lifecycle.hpp"

#include <optional>
#include <string_view>

namespace solverscope {

/// Drops leading underscores and any stack of `_vN`, `_ptsz` and `_ptds` suffixes.
std::string_view normaliseApiName(std::string_view name);

/// The count that a runtime or driver call belongs to, if any. The name need not be normalised.
std::optional<Lifecycle> classifyApi(std::string_view name);

/// Whether the name is that of a copy call without `Async`.
bool namesSynchronousCopy(std::string_view name);

/// Between these calls, launches are recorded into a graph and run nothing.
bool beginsStreamCapture(std::string_view name);
bool endsStreamCapture(std::string_view name);

/// A graph needs such a condition for each of its loops and branches.
bool createsGraphCondition(std::string_view name);

/// With these calls a program marks the part that is worth profiling.
bool startsProfiling(std::string_view name);
bool stopsProfiling(std::string_view name);

/// Whether a capture of lifecycle calls records this one: counts, health or windows depend on it.
bool recordedByDefault(std::string_view name);

} // namespace solverscope
