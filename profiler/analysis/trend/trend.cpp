#include "profiler/analysis/trend/trend.hpp"

#include "profiler/analysis/medians.hpp"
#include "profiler/analysis/strict/sides.hpp"
#include "profiler/analysis/trend/change_points.hpp"
#include "profiler/analysis/trend/levels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace solverscope {
namespace {

std::string inputText(const Campaign& campaign, const RowKey& key) {
    if (campaign.commands) {
        return campaign.commands->range ? "range " + *campaign.commands->range : "the whole run";
    }
    return fmt::format("input {:.8}, rtol {}, atol {}", campaign.findCase(key.caseName)->inputHash,
                       campaign.plan.rtol, campaign.plan.atol);
}

std::string hashOfSide(const Campaign& campaign, Side side) {
    const auto program = std::ranges::find(campaign.programs, side, &Program::side);
    return program == campaign.programs.end() ? "" : program->sha256;
}

std::optional<TrendBaseline> baselineOf(const Campaign& campaign, const Comparison& comparison,
                                        const RowKey& key) {
    const auto row = std::ranges::find(comparison.rows, key, &StrictRow::key);
    if (row == comparison.rows.end() || !row->ratio ||
        comparison.rules.phase != JudgedPhase::Solve) {
        return std::nullopt;
    }
    return TrendBaseline{row->a.timeMs->median, *row->ratio,
                         row->interval && (row->interval->low > 1 || row->interval->high < 1),
                         hashOfSide(campaign, Side::Baseline), hashOfSide(campaign, Side::Current)};
}

std::vector<TrendSeries> gatherSeries(const std::vector<const Evidence*>& runs) {
    std::vector<TrendSeries> all;
    std::map<std::tuple<std::string, RowKey, std::string>, std::size_t> places;
    for (std::size_t run = 0; run < runs.size(); ++run) {
        const Evidence& whole = *runs[run];
        const std::vector<Evidence> sides = sidesApart({&whole, 1});
        const Comparison comparison = sides.size() > 1 ? *compareSides(whole) : Comparison{};
        const Conditions conditions = conditionsOf(sides.back());
        for (const MedianRow& row : medianRows(sides.back())) {
            Conditions own = conditions;
            if (row.device == Device::Cpu && row.key.configured) {
                own.erase("GPU");
            }
            TrendSeries fresh{row.key, row.role, row.device, hardwareText(own),
                              inputText(whole.campaign, row.key)};
            const auto [place, isNew] =
                places.try_emplace({fresh.hardware, row.key, fresh.input}, all.size());
            TrendSeries& series = isNew ? all.emplace_back(std::move(fresh)) : all[place->second];
            if (row.gatePassed) {
                series.points.push_back(
                    {run, *row.timeMs, baselineOf(whole.campaign, comparison, row.key)});
            } else {
                series.failures.push_back({run, row.problems});
            }
        }
    }
    return all;
}

/// The median level of the series' points in the runs from `first` to `last`.
std::optional<double> levelIn(const TrendSeries& series, const std::vector<double>& levels,
                              std::size_t first, std::size_t last) {
    std::vector<double> within;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        if (series.points[i].run >= first && series.points[i].run <= last) {
            within.push_back(levels[i]);
        }
    }
    return within.empty() ? std::nullopt : std::optional(median(within));
}

/// How the machine moved over the same runs: for a native row by the controls on its case, and
/// for a control by all the other rows there. 0 if there are none.
double machineShift(const std::vector<TrendSeries>& all,
                    const std::vector<std::vector<double>>& levels, const TrendSeries& series,
                    const ChangePoint& change) {
    const auto run = [&](std::size_t point) { return series.points[point].run; };
    std::vector<double> shifts;
    for (std::size_t i = 0; i < all.size(); ++i) {
        const TrendSeries& other = all[i];
        if (other.key.caseName != series.key.caseName || other.hardware != series.hardware ||
            other.device != series.device || other.key.candidate == series.key.candidate ||
            (other.role == Role::Native && series.role == Role::Native)) {
            continue;
        }
        const auto before = levelIn(other, levels[i], run(change.from), run(change.at - 1));
        const auto after = levelIn(other, levels[i], run(change.at), run(change.to - 1));
        if (before && after) {
            shifts.push_back(*after - *before);
        }
    }
    return shifts.empty() ? 0 : median(shifts);
}

} // namespace

Trend trendOf(std::span<const Evidence> folders, double smallestChange, RunOrder order) {
    std::vector<const Evidence*> runs(folders.size());
    std::iota(runs.begin(), runs.end(), folders.data());
    if (order == RunOrder::ByStart) {
        std::ranges::stable_sort(runs, {},
                                 [](const Evidence* run) { return run->campaign.started; });
    }
    std::vector<TrendSeries> all = gatherSeries(runs);
    std::vector<std::vector<double>> levels(all.size());
    std::ranges::transform(all, levels.begin(), logLevels, &TrendSeries::points);
    const double smallest = std::log1p(smallestChange);
    for (std::size_t i = 0; i < all.size(); ++i) {
        for (const ChangePoint& change : changePoints(levels[i], smallest)) {
            const double own = change.shift - machineShift(all, levels, all[i], change);
            if (std::abs(own) >= std::max(smallest, std::abs(change.shift) / 2)) {
                all[i].points[change.at].change = std::exp(change.shift);
            }
        }
    }
    return {runs, all, smallestChange};
}

} // namespace solverscope
