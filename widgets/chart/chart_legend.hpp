#pragma once

#include "widgets/chart/chart.hpp"
#include "widgets/style/theme.hpp"

#include <QRect>

#include <vector>

class QPainter;

namespace solverscope {

struct LegendEntry {
    QString text;
    bool isCandidate = false;
    bool hidden = false;
    QRect box;
};

/// The candidates, then the keys, wrapped at a width.
struct Legend {
    std::vector<LegendEntry> entries;
    ColourChoices colours;
    int height = 0;
};

Legend layOutLegend(const Chart& chart, int width);
void paintLegend(QPainter& painter, const Legend& legend, const Theme& theme);

} // namespace solverscope
