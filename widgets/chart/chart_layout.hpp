#pragma once

// Where the parts of a chart go. Painting, hovering and exporting share this geometry.

#include "widgets/chart/panel_place.hpp"

namespace solverscope {

struct HeadingPlace {
    QString text;
    QRect box;
};

/// Points into the chart that it was made from.
struct ChartLayout {
    std::vector<HeadingPlace> headings;
    std::vector<PanelPlace> panels;
    QSize size;
};

/// Wraps the panels at `width`. They grow to fill `height`, but never get too thin for their
/// labels, so the result may be taller.
ChartLayout layOutChart(const Chart& chart, int width, int height);

} // namespace solverscope
