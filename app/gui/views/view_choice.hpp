#pragma once

// What someone has made of a view, and the options of --export that say the same.

#include "app/gui/views/views.hpp"
#include "profiler/report/row_filter.hpp"
#include "profiler/report/table_choice.hpp"

#include <map>

namespace solverscope {

struct ViewChoice {
    RowFilter filter;
    TableChoice table;
};

/// Throws Error for an unknown column, or for a choice of columns or order in a chart.
View chosenView(const View& view, const ViewChoice& choice, const FlaggedRows& flagged);

/// The values that each key column takes in a table, in the order in which they first occur.
using FacetValues = std::map<Facet, std::vector<std::string>>;
FacetValues facetValuesOf(const Table& medians);

/// The options of solverscope-gui that make these choices. Defaults are left out.
QStringList evidenceArguments(const QString& reference, const RowFilter& filter);
QStringList tableArguments(const TableChoice& table);

/// The command that saves this view of these paths, ready to paste into a shell.
QString exportCommand(const QStringList& paths, const QString& view, const QStringList& options);

QStringList absolutePaths(QStringList paths);

} // namespace solverscope
