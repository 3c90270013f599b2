#pragma once

// The device work that stands behind a row of the attribution.

#include "profiler/analysis/traces/selection.hpp"

#include <span>
#include <string>

namespace solverscope {

/// What the work is called in a tree of frames.
std::string workFrameName(std::string_view name, EventKind kind, CopyDirection direction);

/// The work whose frames start with these, from the outermost on, or else from the work itself.
std::vector<EventIndex> workOfFrames(const LinkedTrace& linked, const SelectedEvents& selected,
                                     std::span<const std::string> frames, bool fromWork);

/// The work, and the occurrences of the operator that launched it.
std::vector<EventIndex> eventsOfOperator(const LinkedTrace& linked, const SelectedEvents& selected,
                                         std::string_view name);

} // namespace solverscope
