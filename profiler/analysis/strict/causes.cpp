#include "profiler/analysis/strict/causes.hpp"

#include "profiler/analysis/estimators.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace solverscope {
namespace {

using PartKey = std::pair<TimeUse, std::string>;
using Runs = std::vector<const Capture*>;

/// One value for each traced run of each side.
using SideValues = std::array<std::vector<double>, 2>;

struct PartValues {
    SideValues ms;
    SideValues laterIdleMs;
    SideValues counts;
};

std::optional<std::string> whyUnusable(const Capture& capture) {
    if (auto reason = rejection(capture.validation)) {
        return reason;
    }
    if (!capture.health.healthy()) {
        return capture.health.problems.front().message;
    }
    if (capture.parts.empty() || capture.repetitions < 1) {
        return "the trace holds no CUDA work";
    }
    return std::nullopt;
}

double tracedMs(const Capture* capture) {
    double ns = 0;
    for (const TimePart& part : capture->parts) {
        ns += part.ns + part.laterIdleNs;
    }
    return ns / 1e6 / static_cast<double>(capture->repetitions);
}

/// The variance of the mean.
double squaredError(const std::vector<double>& values) {
    const double centre = mean(values);
    double squares = 0;
    for (const double value : values) {
        squares += (value - centre) * (value - centre);
    }
    const auto n = static_cast<double>(values.size());
    return squares / (n - 1) / n;
}

/// How far below and above their mean the true mean may lie. Times vary by factors, so it takes
/// Student's interval on a logarithmic scale, where a few very slow runs cannot push it below 0.
Interval reachOfMean(const std::vector<double>& values, double bound) {
    const double centre = mean(values);
    const double factor =
        centre > 0 ? std::exp(std::min(bound * std::sqrt(squaredError(values)) / centre, 10.0)) : 1;
    return {centre - centre / factor, centre * factor - centre};
}

/// Joins the two sides' reaches as independent errors, with Welch's degrees of freedom.
PartChange changeOf(const PartKey& key, const SideValues& ms, double confidence) {
    PartChange change{key.first, key.second, mean(ms[0]), mean(ms[1])};
    const double a = squaredError(ms[0]);
    const double b = squaredError(ms[1]);
    const double degrees = (a + b) * (a + b) /
                           (a * a / static_cast<double>(ms[0].size() - 1) +
                            b * b / static_cast<double>(ms[1].size() - 1));
    const double bound = studentBound(
        confidence, degrees >= 1 && degrees < 1e6 ? static_cast<int>(degrees + 1e-9) : 1);
    const Interval ofA = reachOfMean(ms[0], bound);
    const Interval ofB = reachOfMean(ms[1], bound);
    change.interval = {change.changeMs() - std::hypot(ofB.low, ofA.high),
                       change.changeMs() + std::hypot(ofB.high, ofA.low)};
    return change;
}

std::map<PartKey, PartValues> valuesByPart(const std::array<Runs, 2>& runs) {
    const SideValues zeros{std::vector<double>(runs[0].size()),
                           std::vector<double>(runs[1].size())};
    const PartValues absent{zeros, zeros, zeros};
    const PartKey idle{TimeUse::Idle, kIdlePart};
    std::map<PartKey, PartValues> parts{{idle, absent}};
    for (const int side : {0, 1}) {
        for (std::size_t run = 0; run < runs[side].size(); ++run) {
            const auto repetitions = static_cast<double>(runs[side][run]->repetitions);
            for (const TimePart& part : runs[side][run]->parts) {
                PartValues& values = parts.try_emplace({part.use, part.name}, absent).first->second;
                values.ms[side][run] += part.ns / 1e6 / repetitions;
                values.laterIdleMs[side][run] += part.laterIdleNs / 1e6 / repetitions;
                values.counts[side][run] += static_cast<double>(part.count) / repetitions;
            }
        }
    }
    // Calls that both sides make equally often cannot be why the idle time after them has changed.
    for (auto& [key, values] : parts) {
        const bool sameCalls = median(values.counts[0]) == median(values.counts[1]);
        SideValues& charged = sameCalls ? parts.at(idle).ms : values.ms;
        for (const int side : {0, 1}) {
            std::ranges::transform(charged[side], values.laterIdleMs[side], charged[side].begin(),
                                   std::plus());
        }
    }
    return parts;
}

void splitDifference(TracedDifference& difference, const std::array<Runs, 2>& runs) {
    const double confidence = BootstrapOptions{}.confidence;
    SideValues totals;
    for (const int side : {0, 1}) {
        std::ranges::transform(runs[side], std::back_inserter(totals[side]), tracedMs);
    }
    difference.total = changeOf({}, totals, confidence);
    const auto parts = valuesByPart(runs);
    for (const auto& [key, values] : parts) {
        PartChange& part = difference.parts.emplace_back(
            changeOf(key, values.ms, 1 - (1 - confidence) / static_cast<double>(parts.size())));
        part.aCount = mean(values.counts[0]);
        part.bCount = mean(values.counts[1]);
        const double smallestMs = kSmallestCause * difference.total.aMs;
        part.isCause = std::max(part.interval.low, -part.interval.high) > smallestMs / 10 &&
                       std::abs(part.changeMs()) >= smallestMs;
    }
}

/// Noise that is no cause must not decide the direction, so the causes' sum does.
void sortParts(std::vector<PartChange>& parts) {
    double explained = 0;
    for (const PartChange& part : parts) {
        explained += part.isCause ? part.changeMs() : 0;
    }
    std::ranges::sort(parts, {}, [&](const PartChange& part) {
        return std::tuple(!part.isCause, part.isCause && part.changeMs() * explained < 0,
                          -std::abs(part.changeMs()), std::string_view(part.name));
    });
}

/// The baseline variant's captures go with the row of the current variant.
RowKey comparedKey(const Evidence& evidence, const Capture& capture) {
    const auto& variants = evidence.campaign.ab->variants;
    const auto rival = std::ranges::find_if(evidence.captures, [&](const Capture& other) {
        return variants && capture.candidate == variants->baseline &&
               other.candidate == variants->current && other.caseName == capture.caseName &&
               other.configuration.scope == capture.configuration.scope;
    });
    return keyOf(evidence.campaign, rival == evidence.captures.end() ? capture : *rival);
}

} // namespace

std::vector<TracedDifference> tracedDifferences(const Evidence& evidence) {
    std::vector<TracedDifference> differences;
    if (!evidence.campaign.ab || evidence.campaign.ab->tracedRuns < 2) {
        return differences;
    }
    std::map<RowKey, Runs> capturesByRow;
    for (const Capture& capture : evidence.captures) {
        capturesByRow[comparedKey(evidence, capture)].push_back(&capture);
    }
    for (const auto& [key, captures] : capturesByRow) {
        TracedDifference& difference = differences.emplace_back(TracedDifference{key});
        std::array<Runs, 2> runs;
        for (const Capture* capture : captures) {
            if (const auto problem = whyUnusable(*capture); !problem) {
                runs[capture->side == Side::Current ? 1 : 0].push_back(capture);
            } else if (std::ranges::count(difference.problems, *problem) == 0) {
                difference.problems.push_back(*problem);
            }
        }
        difference.aRuns = static_cast<int>(runs[0].size());
        difference.bRuns = static_cast<int>(runs[1].size());
        if (std::min(difference.aRuns, difference.bRuns) >= 2) {
            splitDifference(difference, runs);
            sortParts(difference.parts);
        }
    }
    std::ranges::sort(differences, ReadingOrder{&evidence.campaign}, &TracedDifference::key);
    return differences;
}

const Capture* typicalCapture(const Evidence& side, const RowKey& key) {
    Runs traced;
    for (const Capture& capture : side.captures) {
        if (capture.traceFile && keyOf(side.campaign, capture) == key) {
            traced.push_back(&capture);
        }
    }
    Runs usable = traced;
    std::erase_if(usable, [](const Capture* capture) { return whyUnusable(*capture).has_value(); });
    std::ranges::sort(usable, {}, tracedMs);
    return !usable.empty() ? usable[usable.size() / 2] : traced.empty() ? nullptr : traced.front();
}

} // namespace solverscope
