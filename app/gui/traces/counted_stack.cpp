#include "app/gui/traces/counted_stack.hpp"

#include "app/gui/traces/short_names.hpp"
#include "widgets/style/text.hpp"

namespace solverscope {
namespace {

bool hasCollectives(const TraceStats& stats) {
    return stats.deviceTotal(&DeviceTime::communicationNs) > 0;
}

std::optional<RankComparison> ranksOf(const TraceStack& stack, const std::vector<DiffSide>& sides) {
    std::vector<RankSummary> ranks;
    for (std::size_t i = 0; i < sides.size(); ++i) {
        if (hasCollectives(sides[i].stats)) {
            const LinkedTrace& linked = stack.traces[i].loaded->linked;
            std::ranges::move(summariseRanks(linked, selectEvents(linked, sides[i].stats.selection),
                                             diffLetter(i) + (": " + sides[i].label)),
                              std::back_inserter(ranks));
        }
    }
    return ranks.size() > 1 ? std::optional(compareRanks(std::move(ranks))) : std::nullopt;
}

} // namespace

QString CountedStack::shortName(const std::string& kernel) const {
    return shortNames.value(toQt(kernel), toQt(kernel));
}

Counted countStack(const TraceStack& stack, const std::stop_token& stop,
                   const std::function<void(double)>& progress) {
    std::vector<DiffSide> sides;
    QStringList kernels;
    for (const StackedTrace& trace : stack.traces) {
        sides.push_back({trace.loaded->source.label.toStdString(),
                         traceStats(trace.loaded->linked, selectionOf(stack, trace), {}, stop)});
        if (stop.stop_requested()) {
            return nullptr;
        }
        for (const Tally& kernel : sides.back().stats.tallies.kernels) {
            kernels << toQt(kernel.name);
        }
        if (progress) {
            progress(static_cast<double>(sides.size()) / static_cast<double>(stack.traces.size()));
        }
    }
    const auto counted = std::make_shared<CountedStack>(
        CountedStack{stack, {}, ranksOf(stack, sides), distinctShortNames(kernels)});
    const bool repeats = sides.front().stats.summary.repetitions > 0;
    counted->analysis = sides.size() > 1
                            ? diffTraces(std::move(sides))
                            : TraceDiff{.sides = std::move(sides), .perRepetition = repeats};
    return counted;
}

std::size_t traceOfRank(const ComparedRank& rank) {
    return static_cast<std::size_t>(rank.summary.label.front() - diffLetter(0));
}

} // namespace solverscope
