// The lesson on a preconditioner's set-up.

#include "app/gui/pages/learn/lesson_data.hpp"

#include "profiler/analysis/break_even.hpp"
#include "widgets/style/text.hpp"

#include <algorithm>

namespace solverscope {

Facts setupFacts(const LessonData& data) {
    for (const Evidence& evidence : data.folders) {
        for (const BreakEven& one : breakEvens(medianRows(evidence))) {
            const std::vector<const CostLine*> winners = one.winners();
            if (winners.size() < 2 || !winners.back()->repaidAfter) {
                continue;
            }
            Facts facts{{"solves", QString::number(*winners.back()->repaidAfter)}};
            for (const auto& [prefix, line] : {std::pair{QString("cheap"), winners.front()},
                                               {QString("strong"), winners.back()}}) {
                const auto row =
                    std::ranges::find_if(data.rows, [&, key = line->key](const LessonRow& each) {
                        return each.key == key && &data.folders[each.folder] == &evidence;
                    });
                if (row != data.rows.end()) {
                    addRowFacts(facts, prefix, data, *row);
                }
                facts[prefix + "_setup"] = roughly(line->setupMs);
                facts[prefix + "_total"] = roughly(line->totalMs(1));
            }
            return facts;
        }
    }
    return {};
}

} // namespace solverscope
