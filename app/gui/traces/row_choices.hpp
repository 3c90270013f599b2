#pragma once

#include "widgets/timeline/timeline.hpp"

namespace solverscope {

/// The GPU's rows first, with the busiest of them pinned. The more traces, the fewer are pinned.
std::vector<RowChoice> usualRows(const TraceIndex& index, std::size_t traces);

/// The rows' numbers from the top down, each followed by p if it is pinned, h if hidden, u if
/// unfolded and c if collapsed: "3p,0u,1,2h".
QString rowsText(const std::vector<RowChoice>& rows);

/// Empty if the text is not of that form.
std::optional<std::vector<RowChoice>> parseRows(const QString& text);

} // namespace solverscope
