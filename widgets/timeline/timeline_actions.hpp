#pragma once

#include "widgets/timeline/timeline_view.hpp"

namespace solverscope {

/// Adds a key for everything that the pointer can do. The same actions form the context menu.
void addTimelineActions(TimelineView& view);

} // namespace solverscope
