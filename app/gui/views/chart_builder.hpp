#pragma once

#include "widgets/chart/chart.hpp"

namespace solverscope {

/// Collects marks into groups, panels, rows and lanes, each in the order of its first mark.
class ChartBuilder {
public:
    struct Place {
        QString heading;
        QString panel;
        QString axis; ///< Panels that name the same axis get the same ranges.
    };

    /// Takes the words and scales of `chart`, and leaves its marks.
    explicit ChartBuilder(Chart chart);

    void add(const Place& place, ChartMark mark, const std::vector<ChartGuide>& guides = {});

    /// Adds to the legend, once.
    void addKey(const QString& text);

    /// Gives each panel the ranges that hold the marks of all the panels on its axis.
    [[nodiscard]] Chart finish();

private:
    Chart m_chart;
};

} // namespace solverscope
