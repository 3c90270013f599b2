#include "profiler/analysis/lifecycle_rows.hpp"

#include <algorithm>

namespace solverscope {

std::optional<double> LifecycleRow::perSolve(Lifecycle what) const {
    return totals.average(what, repetitions);
}

std::vector<LifecycleRow> lifecycleRows(const Evidence& evidence) {
    std::vector<LifecycleRow> rows;
    for (const Capture& capture : evidence.captures) {
        const Validation& validation = capture.validation;
        LifecycleRow row{.key = keyOf(evidence.campaign, capture),
                         .repetitions = capture.repetitions,
                         .totals = capture.totals,
                         .gatePassed = validation.accepted(),
                         .healthy = capture.repetitions > 0 && capture.health.healthy()};
        if (validation.before) {
            row.work = validation.before->work;
        }
        if (auto problem = rejection(validation)) {
            row.problems.push_back(std::move(*problem));
        }
        for (const HealthProblem& problem : capture.health.problems) {
            row.problems.push_back(problem.message);
        }
        if (const auto first = std::ranges::find(rows, row.key, &LifecycleRow::key);
            first == rows.end()) {
            rows.push_back(std::move(row));
        } else if (first->problems.empty() && !row.problems.empty()) {
            *first = std::move(row);
        }
    }
    std::ranges::sort(rows, ReadingOrder{&evidence.campaign}, &LifecycleRow::key);
    return rows;
}

} // namespace solverscope
