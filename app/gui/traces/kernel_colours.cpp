#include "app/gui/traces/kernel_colours.hpp"

#include "app/gui/traces/short_names.hpp"
#include "widgets/style/text.hpp"

#include <algorithm>
#include <ranges>

namespace solverscope {
namespace {

constexpr std::size_t kNamedColours = kActivities - 1 - static_cast<std::size_t>(Activity::Kernel);

/// By StringId. It is negative for a name that no kernel has.
std::vector<double> kernelNsByName(const Trace& trace) {
    std::vector<double> totals(trace.strings.size(), -1);
    for (std::size_t i = 0; i < trace.events.size(); ++i) {
        if (trace.events.kinds[i] == EventKind::Kernel) {
            double& ns = totals[static_cast<std::size_t>(trace.events.names[i])];
            ns =
                std::max(ns, 0.0) + std::max(static_cast<double>(trace.events.durationsNs[i]), 0.0);
        }
    }
    return totals;
}

Recolouring recoloured(const LoadedTrace& loaded, const std::vector<std::string>& names) {
    Recolouring result{KernelColours(loaded.trace.strings.size(), Activity::Kernel)};
    for (std::size_t id = 0; id < result.colours.size(); ++id) {
        if (const auto found = std::ranges::find(names, loaded.trace.strings.texts()[id]);
            found != names.end()) {
            result.colours[id] = static_cast<Activity>(static_cast<int>(Activity::Kernel) + 1 +
                                                       (found - names.begin()));
        }
    }
    std::vector<bool> work(loaded.trace.events.size());
    std::transform(loaded.trace.events.kinds.begin(), loaded.trace.events.kinds.end(), work.begin(),
                   isDeviceWork);
    result.lanes = loaded.index.lanesOf(work, result.colours);
    return result;
}

} // namespace

Activity activityOfKernel(std::string_view name) {
    switch (classifyKernel(name)) {
        using enum KernelClass;
    case Collective:
        return Activity::CollectiveKernel;
    case Attention:
    case Convolution:
    case Gemm:
        return Activity::MatrixKernel;
    case Normalisation:
    case Reduction:
        return Activity::ReductionKernel;
    case Sparse:
    case SortOrScan:
    case Indexing:
        return Activity::IndexingKernel;
    case Elementwise:
        return Activity::ElementwiseKernel;
    case Other:
        break;
    }
    return Activity::Kernel;
}

KernelColours classColours(const Trace& trace) {
    const std::vector<double> totals = kernelNsByName(trace);
    KernelColours colours(totals.size(), Activity::Kernel);
    for (std::size_t id = 0; id < totals.size(); ++id) {
        if (totals[id] >= 0) {
            colours[id] = activityOfKernel(trace.strings.texts()[id]);
        }
    }
    return colours;
}

void colourByName(TraceStack& stack) {
    std::map<std::string, double> totals;
    for (const StackedTrace& each : stack.traces) {
        const Trace& trace = each.loaded->trace;
        const std::vector<double> own = kernelNsByName(trace);
        for (std::size_t id = 0; id < own.size(); ++id) {
            if (own[id] >= 0) {
                totals[trace.strings.texts()[id]] += own[id];
            }
        }
    }
    const auto keys = std::views::keys(totals);
    std::vector<std::string> names(keys.begin(), keys.end());
    std::ranges::stable_sort(names, std::greater(), [&](const auto& name) { return totals[name]; });
    names.resize(std::min(names.size(), kNamedColours));
    const ShortTexts shortNames = distinctShortNames(toQt(names));
    for (StackedTrace& trace : stack.traces) {
        const auto recolouring = std::make_shared<Recolouring>(recoloured(*trace.loaded, names));
        for (const std::string& name : names) {
            recolouring->names << shortNames[toQt(name)];
        }
        trace.recolouring = recolouring;
    }
}

} // namespace solverscope
