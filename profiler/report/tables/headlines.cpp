#include "profiler/report/tables/headlines.hpp"

#include "profiler/report/tables/break_even_table.hpp"
#include "profiler/report/tables/cells.hpp"
#include "profiler/report/tables/ranking_tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace solverscope {
namespace {

std::string summarySentence(const RatioSummary& summary, std::string_view where = "") {
    const RowKey& worst = summary.worst.key;
    if (summary.rows == 1) {
        return fmt::format("{} is {} than {} on {} ({}).", summary.candidate,
                           speedText(summary.geometricMean), summary.reference, worst.caseName,
                           label(worst.configuration));
    }
    return fmt::format(
        "{}{} is {} than {}{} (geometric mean of {}), with {}. Its worst row is {}, on {} ({}).",
        summary.candidate, summary.mode ? fmt::format(" ({})", nameOf(*summary.mode)) : "",
        speedText(summary.geometricMean), summary.reference, where, counted(summary.rows, "row"),
        summary.losses == 0 ? "no loss" : counted(summary.losses, "loss", "losses"),
        speedText(summary.worst.ratio), worst.caseName, label(worst.configuration));
}

/// One mean over scopes that disagree on who is faster would be true of none of them.
std::vector<std::string> summarySentences(const RatioSummary& whole,
                                          const std::vector<RatioRow>& ratios) {
    std::map<Scope, std::vector<RatioRow>> byScope;
    for (const RatioRow& row : ratios) {
        if (row.key.candidate == whole.candidate && row.reference == whole.reference &&
            row.key.configuration.mode == whole.mode) {
            byScope[row.key.configuration.scope].push_back(row);
        }
    }
    std::vector<std::string> sentences;
    std::set<bool> wins;
    for (const auto& [scope, rows] : byScope) {
        const RatioSummary summary = summarise(rows).front();
        wins.insert(summary.geometricMean < 1);
        sentences.push_back(
            summarySentence(summary, fmt::format(" in the {} scope", nameOf(scope))));
    }
    return wins.size() > 1 ? sentences : std::vector{summarySentence(whole)};
}

} // namespace

std::string speedText(double ratio) {
    const double factor = std::max(ratio, 1 / ratio);
    return fmt::format("{:.{}f}× {}", factor, factor < 1.1 ? 3 : 1,
                       ratio < 1 ? "faster" : "slower");
}

std::vector<std::string> conditionHeadlines(const Evidence& evidence) {
    std::vector<std::string> sentences;
    if (evidence.state != CampaignState::Complete) {
        sentences.push_back(fmt::format("The campaign is {}: it holds {}.", nameOf(evidence.state),
                                        evidence.campaign.blocksText(evidence.blocks.size())));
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
        sentences.push_back(
            fmt::format("{} of {} ran contended. The results include them. In the first, {}.",
                        std::ranges::count_if(evidence.blocks, contended),
                        counted(std::ssize(evidence.blocks), "block"), first->contention.front()));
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
    const auto rows = solverRows(evidence);
    const auto failed =
        std::ranges::count_if(rows, [](const MedianRow& row) { return !row.problems.empty(); });
    if (failed > 0) {
        sentences.push_back(fmt::format(
            "{} of {} rows failed the gate or lost a worker. No ratio uses a failed result.",
            failed, rows.size()));
    } else if (!rows.empty()) {
        sentences.push_back(rows.size() == 1
                                ? "The one row passed the gate."
                                : fmt::format("All {} rows passed the gate.", rows.size()));
    }
    // The ranking of a tuning says all this, and with the set-up counted.
    if (evidence.campaign.tuning) {
        std::ranges::move(rankingHeadlines(evidence), std::back_inserter(sentences));
    } else {
        for (const RatioSummary& summary : summarise(ratios)) {
            std::ranges::move(summarySentences(summary, ratios), std::back_inserter(sentences));
        }
    }
    std::ranges::move(breakEvenHeadlines(evidence, rows), std::back_inserter(sentences));
    std::ranges::move(restartSentences(ratios), std::back_inserter(sentences));
    return sentences;
}

} // namespace solverscope
