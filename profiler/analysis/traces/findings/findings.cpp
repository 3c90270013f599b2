#include "profiler/analysis/traces/findings/finding_rules.hpp"

#include "profiler/analysis/traces/wording.hpp"
#include "profiler/trace/saturating.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

namespace solverscope {

std::vector<EventIndex> FindingInput::ownCalls(std::initializer_list<Lifecycle> classes) const {
    std::vector<EventIndex> calls;
    for (const EventIndex i : selected.calls) {
        if (std::ranges::find(classes, *linked.callClass(i)) != classes.end() &&
            !std::ranges::binary_search(handles.calls, i)) {
            calls.push_back(i);
        }
    }
    return calls;
}

std::int64_t FindingInput::totalNs(const std::vector<EventIndex>& events) const {
    std::int64_t ns = 0;
    for (const EventIndex i : events) {
        ns = saturatingSum(ns, std::max<std::int64_t>(linked.events().durationsNs[i], 0));
    }
    return ns;
}

std::string FindingInput::howMany(std::int64_t count, std::string_view one,
                                  std::string_view many) const {
    std::vector<std::string> rates;
    if (stats.summary.repetitions > 1) {
        rates.push_back(wording::amount(*stats.perRepetition(count)) + " per repetition");
    }
    if (const auto rate = stats.perIteration(count); rate >= 0.1) {
        rates.push_back(wording::amount(*rate) + " per iteration");
    }
    const std::string total = wording::counted(count, one, many);
    return rates.empty() ? total : fmt::format("{} ({})", total, fmt::join(rates, ", "));
}

std::string FindingInput::howLong(std::int64_t ns) const {
    std::string text = wording::duration(static_cast<double>(ns));
    // The times of several threads or devices may together pass the elapsed time.
    if (stats.elapsedNs > 0 && ns <= stats.elapsedNs) {
        const double percent =
            100 * static_cast<double>(ns) / static_cast<double>(*stats.elapsedNs);
        text += fmt::format(" ({}% of the elapsed time)",
                            percent < 1 ? "under 1" : fmt::format("{:.0f}", percent));
    }
    return text;
}

Findings applyFindingRules(const FindingInput& input) {
    Findings findings;
    for (const auto rule :
         {findRepeatedHandles, findRepeatedObjects, findRepeatedAllocation, findLeaks,
          findHostRoundTrips, findCostlyCopies, findDeviceSyncs, addAccountFindings}) {
        rule(input, findings);
    }
    std::ranges::sort(findings, [](const Finding& a, const Finding& b) {
        return std::tie(b.savingNs, b.timeNs, a.code) < std::tie(a.savingNs, a.timeNs, b.code);
    });
    return findings;
}

} // namespace solverscope
