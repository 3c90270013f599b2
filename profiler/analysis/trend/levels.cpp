#include "profiler/analysis/trend/levels.hpp"

#include <cmath>

namespace solverscope {
namespace {

/// What the baseline of an A/B has in common with the A/B before it.
enum class BaselineLink { SameBaseline, FormerCurrent };

double measuredStep(const TrendPoint& before, const TrendPoint& point) {
    return std::log(point.timeMs.median / before.timeMs.median);
}

/// Along a chain, the errors of the ratios would add up, so only a proven one counts there.
double linkedStep(const TrendPoint& before, const TrendPoint& point, BaselineLink link) {
    if (link == BaselineLink::SameBaseline) {
        return std::log(point.baseline->ratio / before.baseline->ratio);
    }
    return point.baseline->proven ? std::log(point.baseline->ratio) : 0;
}

bool hasSameBaselineHash(const TrendPoint& before, const TrendPoint& point) {
    return before.baseline && point.baseline && before.baseline->aHash == point.baseline->aHash;
}

/// An unchanged hash does not prove an unchanged baseline, since a script may load other code. So
/// this takes the reading that agrees better with the measured times.
BaselineLink linkOfEqualHashes(std::span<const TrendPoint> points) {
    double favoursSame = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
        if (hasSameBaselineHash(points[i - 1], points[i])) {
            const auto error = [&](BaselineLink link) {
                return std::pow(linkedStep(points[i - 1], points[i], link) -
                                    measuredStep(points[i - 1], points[i]),
                                2);
            };
            favoursSame += error(BaselineLink::FormerCurrent) - error(BaselineLink::SameBaseline);
        }
    }
    return favoursSame >= 0 ? BaselineLink::SameBaseline : BaselineLink::FormerCurrent;
}

} // namespace

std::vector<double> logLevels(std::span<const TrendPoint> points) {
    const BaselineLink ofEqualHashes = linkOfEqualHashes(points);
    std::vector<double> levels(points.size());
    for (std::size_t i = 1; i < points.size(); ++i) {
        const TrendPoint& before = points[i - 1];
        const TrendPoint& point = points[i];
        double step = measuredStep(before, point);
        if (hasSameBaselineHash(before, point)) {
            step = linkedStep(before, point, ofEqualHashes);
        } else if (before.baseline && point.baseline &&
                   before.baseline->bHash == point.baseline->aHash) {
            step = linkedStep(before, point, BaselineLink::FormerCurrent);
        }
        levels[i] = levels[i - 1] + step;
    }
    return levels;
}

} // namespace solverscope
