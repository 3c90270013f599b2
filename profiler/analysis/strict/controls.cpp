#include "profiler/analysis/strict/controls.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace solverscope {
namespace {

/// The median B/A of the row's own controls, or else of all those on its device.
std::optional<double> machineRatio(const std::vector<StrictRow>& rows, const StrictRow& row) {
    std::vector<double> own;
    std::vector<double> all;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (rows[i].role == Role::Control && rows[i].device == row.device && rows[i].ratio) {
            (std::ranges::binary_search(row.controls, i) ? own : all).push_back(*rows[i].ratio);
        }
    }
    return own.empty() && all.empty() ? std::nullopt
                                      : std::optional(median(own.empty() ? all : own));
}

double contendedShare(const SideEstimate& side) {
    return side.contendedBlocks / static_cast<double>(side.processMediansMs.size());
}

std::optional<std::string> doubtAbout(const StrictRow& row, std::optional<double> machine,
                                      double limit) {
    const double moved = machine.value_or(1);
    if (row.verdict == Verdict::Regression &&
        (moved > limit || row.interval->low / moved <= limit)) {
        return fmt::format("the controls were slower in B too, by a factor of {:.3f}", moved);
    }
    if (row.verdict == Verdict::Within && moved * limit < 1 && row.interval->high / moved > limit) {
        return fmt::format("the controls were faster in B, by a factor of {:.3f}, which could hide "
                           "a regression",
                           1 / moved);
    }
    const double moreLoad = contendedShare(row.b) - contendedShare(row.a);
    if (!machine &&
        (row.verdict == Verdict::Regression ? moreLoad >= 0.5
                                            : row.verdict == Verdict::Within && moreLoad <= -0.5)) {
        return fmt::format("{} ran under other load, and no control shows what that cost",
                           moreLoad > 0 ? "B" : "A");
    }
    return std::nullopt;
}

} // namespace

void linkControls(std::vector<StrictRow>& rows) {
    std::multimap<std::string, std::size_t> controlsByCase;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (rows[i].role == Role::Control) {
            controlsByCase.emplace(rows[i].key.caseName, i);
        }
    }
    for (StrictRow& row : rows) {
        for (auto [it, end] = controlsByCase.equal_range(row.key.caseName); it != end; ++it) {
            const StrictRow& control = rows[it->second];
            if (row.role == Role::Native && control.device == row.device &&
                (row.baseline ? control.key.configuration.scope == row.key.configuration.scope
                              : control.key.configuration == row.key.configuration)) {
                row.controls.push_back(it->second);
            }
        }
    }
}

void allowForMachineChanges(Comparison& comparison) {
    for (StrictRow& row : comparison.rows) {
        if (row.role != Role::Native || !row.interval) {
            continue;
        }
        if (const auto doubt = doubtAbout(row, machineRatio(comparison.rows, row),
                                          1 + comparison.rules.maxRegression)) {
            row.verdict = Verdict::Inconclusive;
            row.machineChanged = true;
            row.reasons.push_back(*doubt);
        }
    }
}

} // namespace solverscope
