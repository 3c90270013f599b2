#pragma once

#include "widgets/chart/axis.hpp"

#include <QString>

#include <vector>

namespace solverscope {

struct AxisTick {
    double value = 0;
    QString label;
};

/// Round values within `range`, as many as fit into `pixels` without their labels touching.
std::vector<AxisTick> axisTicks(AxisScale scale, AxisRange range, int pixels,
                                Qt::Orientation orientation = Qt::Horizontal);

} // namespace solverscope
