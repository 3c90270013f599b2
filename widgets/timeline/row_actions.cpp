#include "widgets/timeline/row_actions.hpp"

#include "widgets/timeline/timeline_actions.hpp"

#include <QAction>

#include <algorithm>

namespace solverscope {
namespace {

/// The row that is drawn above or below the current one, or the first if none is current.
std::optional<RowRef> neighbourRow(const TimelineView& view, int step) {
    const std::vector<RowPlace>& rows = view.places().rows;
    const auto current = std::ranges::find(rows, view.currentRow(), &RowPlace::ref);
    const std::ptrdiff_t next = current == rows.end() ? 0 : current - rows.begin() + step;
    return next >= 0 && next < std::ssize(rows) ? std::optional(rows[next].ref) : std::nullopt;
}

/// A row stays among those of its trace, and among the pinned or the other ones.
void moveRow(TimelineView& view, int step) {
    const std::optional<RowRef> from = view.currentRow();
    const std::optional<RowRef> to = neighbourRow(view, step);
    if (!from || !to || from->trace != to->trace) {
        return;
    }
    std::vector<RowChoice> rows = view.timeline().traces[from->trace].rows;
    const auto first = std::ranges::find(rows, from->row, &RowChoice::row);
    const auto second = std::ranges::find(rows, to->row, &RowChoice::row);
    if (first->pinned == second->pinned) {
        std::iter_swap(first, second);
        view.setRows(from->trace, std::move(rows));
        view.setCurrentRow(from);
    }
}

void showAllRows(TimelineView& view) {
    for (std::size_t trace = 0; trace < view.timeline().traces.size(); ++trace) {
        std::vector<RowChoice> rows = view.timeline().traces[trace].rows;
        for (RowChoice& row : rows) {
            row.hidden = false;
        }
        view.setRows(trace, std::move(rows));
    }
}

} // namespace

void toggleFolding(RowChoice& row) {
    row.folding = row.folding == Folding::Usual ? Folding::Unfolded : Folding::Usual;
}

void addRowActions(TimelineView& view) {
    const auto addChange = [&view](const char* text, const char* keys, void (*change)(RowChoice&)) {
        addTimelineAction(view, text, keys, [&view, change] {
            if (const std::optional<RowRef> row = view.currentRow()) {
                view.changeRow(*row, change);
            }
        });
    };
    const auto goToRow = [&view](int step) {
        if (const std::optional<RowRef> row = neighbourRow(view, step)) {
            view.setCurrentRow(row);
        }
    };
    addTimelineAction(view, "", "", [] {})->setSeparator(true);
    addTimelineAction(view, "Row above", "Ctrl+Up", [goToRow] { goToRow(-1); });
    addTimelineAction(view, "Row below", "Ctrl+Down", [goToRow] { goToRow(1); });
    addTimelineAction(view, "Move the row up", "Alt+Up", [&view] { moveRow(view, -1); });
    addTimelineAction(view, "Move the row down", "Alt+Down", [&view] { moveRow(view, 1); });
    addChange("Pin or unpin the row", "P", [](RowChoice& row) { row.pinned = !row.pinned; });
    addChange("Fold or unfold the row", "Space", toggleFolding);
    addChange("Collapse or restore the row", "C", [](RowChoice& row) {
        row.folding = row.folding == Folding::Collapsed ? Folding::Usual : Folding::Collapsed;
    });
    addChange("Hide the row", "H", [](RowChoice& row) { row.hidden = true; });
    addTimelineAction(view, "Show all rows", "Shift+H", [&view] { showAllRows(view); });
    addTimelineAction(view, "", "", [] {})->setSeparator(true);
}

} // namespace solverscope
