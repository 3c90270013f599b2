#pragma once

// Values to places along an axis, and back.

namespace solverscope {

enum class AxisScale {
    Amount, ///< Linear, from zero.
    Count,  ///< The same, with whole ticks.
    Ratio,  ///< Logarithmic, around 1.
    Log,
};

struct AxisRange {
    double low = 0;
    double high = 1;

    bool operator==(const AxisRange&) const = default;
};

bool isLogarithmic(AxisScale scale);

/// 0 at the range's low end and 1 at its high end. A logarithmic axis puts zero at the low end.
double fractionAlong(AxisScale scale, AxisRange range, double value);
double valueAlong(AxisScale scale, AxisRange range, double fraction);

/// The range that shows the part of `range` between two fractions, moved and cut to lie within
/// `limits`, and never narrower than a ten-thousandth of them.
AxisRange partOf(AxisScale scale, AxisRange range, double from, double to, AxisRange limits);

} // namespace solverscope
