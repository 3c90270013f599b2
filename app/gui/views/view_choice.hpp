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
    std::optional<int> pngScale;
};

/// Throws Error for an unknown column, or for a choice of columns or order in a chart.
View chosenView(const View& view, const ViewChoice& choice, const FlaggedRows& flagged);

/// The values that each key column takes in a table, in the order in which they first occur.
using FacetValues = std::map<Facet, std::vector<std::string>>;
FacetValues facetValuesOf(const Table& medians);

/// --filter, --hide and --losses, as far as they are needed.
std::vector<std::string> filterArguments(const RowFilter& filter);

/// The command that saves this view of these folders, ready to paste into a shell.
QString exportCommand(const QStringList& paths, const std::string& view,
                      const ReportOptions& options, const ViewChoice& choice);

} // namespace solverscope
