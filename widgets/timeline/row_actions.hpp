#pragma once

#include "widgets/timeline/timeline_view.hpp"

namespace solverscope {

/// Adds the keys, and the entries of the context menu, that arrange the rows.
void addRowActions(TimelineView& view);

void toggleFolding(RowChoice& row);

} // namespace solverscope
