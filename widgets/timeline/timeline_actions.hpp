#pragma once

#include "widgets/timeline/timeline_view.hpp"

namespace solverscope {

QAction* addTimelineAction(TimelineView& view, const char* text, const char* keys,
                           std::function<void()> act);

/// Adds a key for everything that the pointer can do. The same actions form the context menu.
void addTimelineActions(TimelineView& view);

} // namespace solverscope
