#include "widgets/chart/axis_ticks.hpp"

#include "widgets/style/text.hpp"

#include <algorithm>
#include <cmath>

namespace solverscope {
namespace {

using Ticks = std::vector<AxisTick>;

/// Where the labels have to go.
struct TickRoom {
    AxisScale scale;
    AxisRange range;
    int pixels;
    Qt::Orientation orientation;

    [[nodiscard]] bool fits(const Ticks& ticks, int gap) const {
        const auto extent = [&](const AxisTick& tick) {
            return orientation == Qt::Horizontal ? textWidth(tick.label, TextStyle::Small) : 9;
        };
        return std::ranges::adjacent_find(ticks, [&](const AxisTick& a, const AxisTick& b) {
                   const double apart =
                       fractionAlong(scale, range, b.value) - fractionAlong(scale, range, a.value);
                   return apart * pixels < (extent(a) + extent(b)) / 2.0 + gap;
               }) == ticks.end();
    }
};

QString scientificLabel(double value, int digits) {
    const QString text = QString::number(value, 'e', digits - 1);
    return QString("%1e%2")
        .arg(text.section('e', 0, 0).toDouble(), 0, 'g', digits)
        .arg(text.section('e', 1).toInt());
}

/// All in one notation.
Ticks labelled(const std::vector<double>& values) {
    const bool scientific = std::ranges::any_of(
        values, [](double value) { return value != 0 && (value < 9e-4 || value >= 1e6); });
    Ticks ticks;
    ticks.reserve(values.size());
    for (const double value : values) {
        ticks.push_back({value, scientific && value != 0 ? scientificLabel(value, 7)
                                                         : QString::number(value, 'g', 7)});
    }
    return ticks;
}

Ticks evenTicks(const TickRoom& room) {
    const auto [low, high] = room.range;
    const double decade = std::pow(10, std::floor(std::log10(high - low)));
    const int gap = room.orientation == Qt::Horizontal ? 18 : 8;
    std::vector<double> values;
    for (const double factor : {0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0}) {
        const double step = std::max(room.scale == AxisScale::Count ? 1.0 : 0.0, factor * decade);
        const double first = std::max(0.0, std::ceil(low / step));
        values.clear();
        for (int i = 0; (first + i) * step <= high && i < 8; ++i) {
            values.push_back((first + i) * step);
        }
        if (values.size() <= 7 && room.fits(labelled(values), gap)) {
            break;
        }
    }
    return labelled(values);
}

Ticks decadeTicks(const TickRoom& room) {
    struct Density {
        int decadeStep;
        std::vector<double> mantissas;
    };
    const auto [low, high] = room.range;
    const int first = static_cast<int>(std::floor(std::log10(low)));
    const int last = static_cast<int>(std::floor(std::log10(high)));
    for (const Density& density :
         {Density{1, {1, 1.5, 2, 3, 5, 7}}, Density{1, {1, 2, 5}}, Density{1, {1, 3}},
          Density{1, {1}}, Density{2, {1}}, Density{3, {1}}, Density{5, {1}}, Density{10, {1}},
          Density{30, {1}}, Density{100, {1}}}) {
        std::vector<double> values;
        for (int decade = first; decade <= last; ++decade) {
            for (const double mantissa : density.mantissas) {
                const double value = mantissa * std::pow(10, decade);
                if (decade % density.decadeStep == 0 && value >= low && value <= high) {
                    values.push_back(value);
                }
            }
        }
        if (Ticks ticks = labelled(values); room.fits(ticks, 10)) {
            return ticks;
        }
    }
    return {};
}

} // namespace

std::vector<AxisTick> axisTicks(AxisScale scale, AxisRange range, int pixels,
                                Qt::Orientation orientation) {
    const TickRoom room{scale, range, pixels, orientation};
    return isLogarithmic(scale) && range.high > 3 * range.low ? decadeTicks(room) : evenTicks(room);
}

} // namespace solverscope
