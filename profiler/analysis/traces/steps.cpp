#include "profiler/analysis/traces/steps.hpp"

#include "profiler/trace/calls/spans.hpp"
#include "profiler/trace/saturating.hpp"

#include <algorithm>
#include <cmath>

namespace solverscope {
namespace {

template <class Figure>
std::int64_t medianOverSteps(const std::vector<TraceStep>& steps, const Figure& figure) {
    std::vector<std::int64_t> values(steps.size());
    std::ranges::transform(steps, values.begin(), figure);
    const auto middle = values.begin() + (std::ssize(values) - 1) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

/// A step is unusual if it is off the median by over a quarter, and by over six times what is
/// usual.
void markUnusual(std::vector<TraceStep>& steps) {
    constexpr std::size_t kFewestSteps = 3;
    if (steps.size() < kFewestSteps) {
        return;
    }
    const std::int64_t medianNs = typicalStep(steps).durationNs;
    const auto distanceNs = [&](const TraceStep& step) {
        return std::abs(step.durationNs - medianNs);
    };
    const std::int64_t usualNs = medianOverSteps(steps, distanceNs);
    for (TraceStep& step : steps) {
        step.unusual = distanceNs(step) > medianNs / 4 && distanceNs(step) / 6 > usualNs;
    }
}

} // namespace

TraceStep typicalStep(const std::vector<TraceStep>& steps) {
    return {.durationNs = medianOverSteps(steps, &TraceStep::durationNs),
            .gpuNs = medianOverSteps(steps, &TraceStep::gpuNs),
            .kernels = medianOverSteps(steps, &TraceStep::kernels)};
}

std::vector<TraceStep> stepsOf(const LinkedTrace& linked, const SelectedEvents& selected) {
    const EventColumns& events = linked.events();
    std::vector<TraceStep> steps;
    std::vector<std::vector<std::size_t>> ofProcess(linked.trace().processes.size());
    for (const EventIndex i :
         selected.inRange() ? selected.occurrences : rangeOccurrences(linked.trace(), kStepRange)) {
        if (events.timed(i) && (selected.inRange() || selected.chosen[i])) {
            ofProcess[linked.processIndex(i)].push_back(steps.size());
            steps.push_back(
                {linked.trace().eventName(i), events.startsNs[i], events.durationsNs[i]});
        }
    }
    for (EventIndex i = 0; i < events.size() && !steps.empty(); ++i) {
        const EventIndex call = linked.owners()[i];
        if (!isDeviceWork(events.kinds[i]) || !events.timed(i) || !selected.chosen[i] ||
            call == kNoCall) {
            continue;
        }
        const std::vector<std::size_t>& own = ofProcess[linked.processIndex(call)];
        const auto after = std::ranges::upper_bound(
            own, events.startsNs[call], {}, [&](std::size_t step) { return steps[step].startNs; });
        if (TraceStep* step = after == own.begin() ? nullptr : &steps[*(after - 1)];
            step != nullptr && events.startsNs[call] < step->startNs + step->durationNs) {
            step->gpuNs = saturatingSum(step->gpuNs, events.durationsNs[i]);
            step->kernels += events.kinds[i] == EventKind::Kernel ? 1 : 0;
        }
    }
    markUnusual(steps);
    return steps;
}

} // namespace solverscope
