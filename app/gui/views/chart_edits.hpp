#pragma once

// Charts made from other charts.

#include "profiler/report/row_filter.hpp"
#include "widgets/chart/chart.hpp"

namespace solverscope {

enum class Overlay {
    Together, ///< The folders' marks share panels.
    Apart,    ///< Each folder's panels follow the last one's, since their marks would tangle.
};

struct SourcedChart {
    QString source;
    Chart chart;
};

/// The same view of several folders on shared axes. Each mark is numbered after its folder, and no
/// figure mixes two.
Chart overlaid(const std::vector<SourcedChart>& parts, Overlay how);

/// The marks that pass, on axes that fit them. The caption, and the text for an empty chart, say
/// what is hidden.
Chart filtered(const Chart& chart, const RowFilter& filter, const FlaggedRows& flagged);

} // namespace solverscope
