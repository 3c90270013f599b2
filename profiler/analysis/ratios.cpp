#include "profiler/analysis/ratios.hpp"

#include <map>
#include <tuple>

namespace solverscope {
namespace {

std::optional<RatioRow> ratioOf(const MedianRow& native, const MedianRow& reference) {
    std::vector<double> nativeMs;
    std::vector<double> referenceMs;
    std::vector<double> perBlock;
    for (const auto& [block, value] : native.processMediansMs) {
        if (const auto other = reference.processMediansMs.find(block);
            other != reference.processMediansMs.end()) {
            nativeMs.push_back(value);
            referenceMs.push_back(other->second);
            perBlock.push_back(value / other->second);
        }
    }
    if (perBlock.empty()) {
        return std::nullopt;
    }
    const Spread range = spread(perBlock);
    return RatioRow{.key = native.key,
                    .reference = reference.key.candidate,
                    .nativeMs = median(nativeMs),
                    .referenceMs = median(referenceMs),
                    .ratio = median(nativeMs) / median(referenceMs),
                    .minRatio = range.min,
                    .maxRatio = range.max,
                    .work = native.solve->work,
                    .referenceWork = reference.solve->work};
}

template <class IsReference>
std::vector<RatioRow> ratiosWhere(const std::vector<MedianRow>& rows, IsReference isReference) {
    std::map<std::string, std::vector<const MedianRow*>> acceptedByCase;
    for (const MedianRow& row : rows) {
        if (row.gatePassed) {
            acceptedByCase[row.key.caseName].push_back(&row);
        }
    }
    std::vector<RatioRow> ratios;
    for (const MedianRow& native : rows) {
        if ((native.role != Role::Native && native.references.empty()) || !native.gatePassed) {
            continue;
        }
        for (const MedianRow* other : acceptedByCase[native.key.caseName]) {
            if (other->key.candidate != native.key.candidate && isReference(native, *other)) {
                if (auto ratio = ratioOf(native, *other)) {
                    ratios.push_back(std::move(*ratio));
                }
            }
        }
    }
    return ratios;
}

/// Standard CG has a matvec for each iteration, the first residual and the last. Any further one is
/// a true residual that did not pass, and so a restart.
bool showsRestart(const Work& work) {
    return work.iterations && work.matvecs && *work.matvecs - 2 > *work.iterations;
}

} // namespace

std::optional<std::string> RatioRow::onlyRestarted() const {
    if (key.configuration.algorithm != Algorithm::Standard ||
        showsRestart(work) == showsRestart(referenceWork)) {
        return std::nullopt;
    }
    return showsRestart(work) ? key.candidate : reference;
}

std::vector<RatioRow> ratiosAgainst(const std::vector<MedianRow>& rows,
                                    const std::string& reference) {
    return ratiosWhere(rows, [&](const MedianRow&, const MedianRow& other) {
        return other.key.candidate == reference;
    });
}

std::vector<RatioRow> ratiosAgainstControls(const std::vector<MedianRow>& rows) {
    return ratiosWhere(rows, [](const MedianRow& native, const MedianRow& other) {
        return std::ranges::count(native.references, other.key.candidate) > 0 ||
               (native.role == Role::Native && other.role == Role::Control &&
                other.device == native.device);
    });
}

std::vector<RatioSummary> summarise(const std::vector<RatioRow>& ratios) {
    using Group = std::tuple<std::string, std::optional<Mode>, std::string>;
    std::vector<RatioSummary> summaries;
    std::vector<std::vector<double>> values;
    std::map<Group, std::size_t> places;
    for (const RatioRow& row : ratios) {
        const auto mode = row.key.configuration.mode;
        const auto [place, isNew] =
            places.try_emplace({row.key.candidate, mode, row.reference}, summaries.size());
        if (isNew) {
            summaries.push_back({row.key.candidate, mode, row.reference, 0, 0, 0, row});
            values.emplace_back();
        }
        RatioSummary& summary = summaries[place->second];
        values[place->second].push_back(row.ratio);
        summary.rows += 1;
        summary.losses += row.loss() ? 1 : 0;
        if (row.ratio > summary.worst.ratio) {
            summary.worst = row;
        }
    }
    for (std::size_t i = 0; i < summaries.size(); ++i) {
        summaries[i].geometricMean = geometricMean(values[i]);
    }
    return summaries;
}

} // namespace solverscope
