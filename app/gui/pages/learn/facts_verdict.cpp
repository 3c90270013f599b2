// The lesson on noise.

#include "app/gui/pages/learn/lesson_data.hpp"

#include "profiler/analysis/strict/noise.hpp"
#include "profiler/report/table.hpp"
#include "widgets/style/text.hpp"

#include <algorithm>
#include <cmath>

namespace solverscope {
namespace {

Facts selfTestFacts(const Comparison& comparison, const StrictRow& row, const Noise& noise) {
    const auto figure = [](double value) {
        return toQt(displayText(value, Notation::Significant));
    };
    const auto percent = [](double fraction) { return roughly(100 * fraction) + '%'; };
    const double budget = comparison.rules.maxRegression;
    const double aMs = median(row.a.processMediansMs);
    const double bMs = median(row.b.processMediansMs);
    return {{"hardware", toQt(comparison.hardware)},
            {"case", toQt(row.key.caseName)},
            {"candidate", toQt(row.key.candidate)},
            {"a_ms", figure(aMs)},
            {"b_ms", figure(bMs)},
            {"winner", bMs < aMs ? "B" : "A"},
            {"gap", percent(1 - std::min(aMs / bMs, bMs / aMs))},
            {"processes", QString::number(row.a.processMediansMs.size())},
            {"fastest_ms", figure(std::min(row.a.timeMs->min, row.b.timeMs->min))},
            {"slowest_ms", figure(std::max(row.a.timeMs->max, row.b.timeMs->max))},
            {"ratio", figure(*row.ratio)},
            {"low", figure(row.interval->low)},
            {"high", figure(row.interval->high)},
            {"budget", toQt(percentText(budget))},
            {"verdict", toQt(verdictText(row.verdict, budget))},
            {"floor", percent(noise.floor)}};
}

} // namespace

Facts verdictFacts(const LessonData& data) {
    Facts facts;
    double widest = -1;
    for (std::size_t folder = 0; folder < data.folders.size(); ++folder) {
        const Evidence& evidence = data.folders[folder];
        if (!evidence.campaign.ab || !evidence.campaign.ab->selfTest) {
            continue;
        }
        const Comparison comparison = *compareSides(evidence);
        for (const StrictRow& row : comparison.rows) {
            const std::optional<Noise> noise = noiseOf(row, comparison.rules.maxRegression);
            if (noise && std::abs(std::log(*row.ratio)) > widest) {
                widest = std::abs(std::log(*row.ratio));
                facts = selfTestFacts(comparison, row, *noise);
                facts["folder"] = data.paths[static_cast<qsizetype>(folder)];
            }
        }
    }
    return facts;
}

} // namespace solverscope
