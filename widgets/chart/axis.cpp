#include "widgets/chart/axis.hpp"

#include <algorithm>
#include <cmath>

namespace solverscope {

bool isLogarithmic(AxisScale scale) {
    return scale == AxisScale::Ratio || scale == AxisScale::Log;
}

double fractionAlong(AxisScale scale, AxisRange range, double value) {
    if (!isLogarithmic(scale)) {
        return (value - range.low) / (range.high - range.low);
    }
    const double low = std::log(range.low);
    return value > 0 ? (std::log(value) - low) / (std::log(range.high) - low) : 0;
}

double valueAlong(AxisScale scale, AxisRange range, double fraction) {
    return isLogarithmic(scale)
               ? std::exp(std::lerp(std::log(range.low), std::log(range.high), fraction))
               : std::lerp(range.low, range.high, fraction);
}

AxisRange partOf(AxisScale scale, AxisRange range, double from, double to, AxisRange limits) {
    const double low = fractionAlong(scale, limits, range.low);
    const double high = fractionAlong(scale, limits, range.high);
    const double width = (to - from) * (high - low);
    if (width > 1 - 1e-9) {
        return limits;
    }
    if (width < 1e-4) {
        return range;
    }
    const double start = std::clamp(std::lerp(low, high, from), 0.0, 1 - width);
    return {valueAlong(scale, limits, start), valueAlong(scale, limits, start + width)};
}

} // namespace solverscope
