#include "profiler/analysis/traces/diff/kernel_matching.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <set>

namespace solverscope {
namespace {

using KernelsOfSides = std::vector<std::vector<Tally>>;

/// Gives the kernels that some side lacks, and that have a key which several sides share, the name
/// of the first of them. An empty key matches nothing.
void matchByKey(KernelsOfSides& sides,
                const std::function<std::string(std::size_t, const Tally&)>& keyOf) {
    std::map<std::string, std::set<std::size_t>> holders;
    for (std::size_t side = 0; side < sides.size(); ++side) {
        for (const Tally& kernel : sides[side]) {
            holders[kernel.name].insert(side);
        }
    }
    std::map<std::string, std::vector<std::pair<std::size_t, Tally*>>> groups;
    for (std::size_t side = 0; side < sides.size(); ++side) {
        for (Tally& kernel : sides[side]) {
            if (holders[kernel.name].size() < sides.size()) {
                groups[keyOf(side, kernel)].emplace_back(side, &kernel);
            }
        }
    }
    groups.erase("");
    for (const auto& [key, members] : groups) {
        for (const auto& [side, kernel] : members) {
            if (members.front().first != members.back().first) {
                kernel->name = members.front().second->name;
            }
        }
    }
}

std::vector<Tally> summedByName(const std::vector<Tally>& kernels) {
    std::map<std::string_view, PatternTotal> totals;
    for (const Tally& kernel : kernels) {
        totals.try_emplace(kernel.name, PatternTotal{0, 0}).first->second.add(kernel);
    }
    std::vector<Tally> summed;
    summed.reserve(totals.size());
    for (const auto& [name, total] : totals) {
        summed.push_back(
            {.name = std::string(name), .count = *total.count, .totalNs = total.timeNs});
    }
    return summed;
}

} // namespace

KernelsOfSides matchKernels(const std::vector<DiffSide>& sides) {
    KernelsOfSides kernels;
    bool withOperators = true;
    for (const DiffSide& side : sides) {
        kernels.push_back(side.stats.tallies.kernels);
        withOperators = withOperators && !side.stats.attribution.operators.empty();
    }
    const auto operatorOf = [&](std::size_t side, const Tally& kernel) {
        const auto& operators = sides[side].stats.attribution.operatorOfKernel;
        const auto found = operators.find(kernel.name);
        return withOperators && found != operators.end() ? found->second : std::string();
    };
    matchByKey(kernels, [&](std::size_t side, const Tally& kernel) {
        return kernelBaseName(kernel.name) + '\n' + operatorOf(side, kernel);
    });
    matchByKey(kernels, [&](std::size_t side, const Tally& kernel) {
        const std::string operation = operatorOf(side, kernel);
        return operation.empty() ? "" : operation + '\n' + nameOf(classifyKernel(kernel.name));
    });
    std::ranges::transform(kernels, kernels.begin(), summedByName);
    return kernels;
}

std::optional<double> workRatio(const TraceDiff& diff, std::size_t first, std::size_t second) {
    constexpr std::size_t kFewestKernels = 3;
    constexpr double kSmallestChange = 0.03;
    constexpr double kAgreeingShare = 0.75;
    std::vector<std::pair<double, double>> ratios; // Each with its weight, the count.
    double launches = 0;
    for (const DiffEntry& entry : diff.entries) {
        if (entry.kind == DiffKind::Kernel && entry.counts[first] && entry.counts[second]) {
            launches += *entry.counts[first];
            if (entry.counts[first] > 0 && entry.counts[second] > 0) {
                ratios.emplace_back(*entry.counts[second] / *entry.counts[first],
                                    *entry.counts[first]);
            }
        }
    }
    std::ranges::sort(ratios);
    double median = 1;
    double below = 0;
    for (const auto& [ratio, weight] : ratios) {
        median = below < launches / 2 ? ratio : median;
        below += weight;
    }
    double agreeing = 0;
    for (const auto& [ratio, weight] : ratios) {
        agreeing += std::abs(std::log(ratio / median)) < 0.1 ? weight : 0;
    }
    const bool clear = !diff.perRepetition && ratios.size() >= kFewestKernels &&
                       agreeing >= kAgreeingShare * launches &&
                       std::abs(median - 1) > kSmallestChange;
    return clear ? std::optional(median) : std::nullopt;
}

} // namespace solverscope
