#include "profiler/report/tables/headlines.hpp"

#include "profiler/report/tables/cells.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace solverscope {
namespace {

std::string summarySentence(const RatioSummary& summary) {
    const auto figure = [](double ratio) { return displayText(ratio, Notation::Significant); };
    const std::string mode = summary.mode ? fmt::format(" ({})", nameOf(*summary.mode)) : "";
    const std::string losses = summary.losses == 0   ? "no loss"
                               : summary.losses == 1 ? "1 loss"
                                                     : fmt::format("{} losses", summary.losses);
    return fmt::format("{}{} takes {} of {}'s time (geometric mean of {} row{}), with {}; its "
                       "worst row is {} on {} ({}).",
                       summary.candidate, mode, figure(summary.geometricMean), summary.reference,
                       summary.rows, summary.rows == 1 ? "" : "s", losses,
                       figure(summary.worst.ratio), summary.worst.key.caseName,
                       label(summary.worst.key.configuration));
}

} // namespace

std::vector<std::string> conditionHeadlines(const Evidence& evidence) {
    std::vector<std::string> sentences;
    if (evidence.state != CampaignState::Complete) {
        sentences.push_back(fmt::format("The campaign is {}: it holds {} of {} blocks.",
                                        nameOf(evidence.state), evidence.blocks.size(),
                                        evidence.campaign.schedule.size()));
    }
    for (const std::string& problem : evidence.problems) {
        sentences.push_back(fmt::format("Damaged: {}.", problem));
    }
    for (const Interruption& interruption : evidence.interruptions) {
        sentences.push_back(fmt::format(
            "The campaign was {} after {}, and resumed at {}.",
            interruption.state == CampaignState::Cancelled ? "cancelled" : "interrupted",
            counted(interruption.blocks, "block"), interruption.resumed));
    }
    const auto contended = [](const Block& block) { return !block.contention.empty(); };
    if (const auto first = std::ranges::find_if(evidence.blocks, contended);
        first != evidence.blocks.end()) {
        sentences.push_back(fmt::format("Contended, and kept: {} of {}. In the first, {}.",
                                        std::ranges::count_if(evidence.blocks, contended),
                                        counted(std::ssize(evidence.blocks), "block"),
                                        first->contention.front()));
    }
    return sentences;
}

std::vector<std::string> restartSentences(const std::vector<RatioRow>& ratios) {
    std::map<std::pair<std::string, std::string>, std::vector<const RatioRow*>> rowsBySides;
    for (const RatioRow& row : ratios) {
        if (const auto restarted = row.onlyRestarted()) {
            const std::string& other =
                restarted == row.reference ? row.key.candidate : row.reference;
            rowsBySides[{*restarted, other}].push_back(&row);
        }
    }
    std::vector<std::string> sentences;
    sentences.reserve(rowsBySides.size());
    for (const auto& [sides, rows] : rowsBySides) {
        sentences.push_back(fmt::format(
            "The work is unequal in {}, such as on {}: {} restarted, and {} reports no restart.",
            counted(std::ssize(rows), "ratio"), rows.front()->key.caseName, sides.first,
            sides.second));
    }
    return sentences;
}

std::vector<std::string> resultHeadlines(const Evidence& evidence,
                                         const std::vector<RatioRow>& ratios) {
    std::vector<std::string> sentences;
    const auto rows = medianRows(evidence);
    const auto troubled =
        std::ranges::count_if(rows, [](const MedianRow& row) { return !row.problems.empty(); });
    if (troubled > 0) {
        sentences.push_back(fmt::format(
            "{} of {} rows failed the gate or lost a worker; what failed feeds no ratio.", troubled,
            rows.size()));
    } else if (!rows.empty()) {
        sentences.push_back(rows.size() == 1
                                ? "The one row passed the gate."
                                : fmt::format("All {} rows passed the gate.", rows.size()));
    }
    for (const RatioSummary& summary : summarise(ratios)) {
        sentences.push_back(summarySentence(summary));
    }
    std::ranges::move(restartSentences(ratios), std::back_inserter(sentences));
    return sentences;
}

} // namespace solverscope
