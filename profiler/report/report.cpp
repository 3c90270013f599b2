#include "profiler/report/report.hpp"

#include "profiler/analysis/strict/sides.hpp"
#include "profiler/report/strict/cause_tables.hpp"
#include "profiler/report/strict/strict_report.hpp"
#include "profiler/report/strict/strict_tables.hpp"
#include "profiler/report/tables/break_even_table.hpp"
#include "profiler/report/tables/captions.hpp"
#include "profiler/report/tables/cross_tables.hpp"
#include "profiler/report/tables/headlines.hpp"
#include "profiler/report/tables/hierarchy_table.hpp"
#include "profiler/report/tables/ranking_tables.hpp"
#include "profiler/report/tables/result_tables.hpp"
#include "profiler/report/tables/setup_tables.hpp"
#include "profiler/report/tables/trend_tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <ranges>

namespace solverscope {
namespace {

/// What a table is made from: a folder or, for the descriptive tables, one side of an A/B.
struct TableSource {
    std::string name; ///< Unique, even if two folders share a name.
    const Evidence& evidence;
    const Evidence* first; ///< Null for the first itself.
    const ReportOptions& options;
    std::optional<Comparison> strict;
    std::optional<Comparison> pooled;

    [[nodiscard]] bool selfTest() const { return strict && evidence.campaign.ab->selfTest; }
};

std::vector<TableSource> tableSources(std::span<const Evidence> folders,
                                      const ReportOptions& options) {
    std::vector<TableSource> sources;
    for (const Evidence& evidence : folders) {
        const bool unique = std::ranges::count(folders, evidence.name, &Evidence::name) == 1;
        sources.push_back(
            {unique ? evidence.name : fmt::format("{} ({})", evidence.name, sources.size() + 1),
             evidence, sources.empty() ? nullptr : folders.data(), options, compareSides(evidence),
             comparePooled(evidence)});
    }
    return sources;
}

/// The shortest report that includes a table.
enum class Detail { Short, Full, OnRequest };

struct TableMaker {
    const char* name;
    Table (*make)(const TableSource&);
    Detail detail;
    bool strict = false; ///< Whether it takes an A/B whole.
};

template <Table (*Make)(const Evidence&)>
Table fromEvidence(const TableSource& source) {
    return Make(source.evidence);
}

template <Table (*Make)(const Evidence&, const std::vector<RatioRow>&)>
Table fromRatios(const TableSource& source) {
    return Make(source.evidence, chosenRatios(source.evidence, source.options));
}

template <Table (*Make)(const std::vector<TracedDifference>&)>
Table fromTracedRuns(const TableSource& source) {
    Table table = Make(tracedDifferences(source.evidence));
    table.caption = withHardware(source.evidence, table.caption);
    return table;
}

Table fromComparison(Table (*make)(const Comparison&),
                     const std::optional<Comparison>& comparison) {
    Table table = make(comparison.value_or(Comparison{}));
    if (!comparison) {
        table.caption = "The evidence holds no such comparison.";
    }
    return table;
}

/// The one table that is made from all the folders together.
constexpr const char* kTrendTable = "trend";

constexpr std::array kTableMakers{
    TableMaker{
        "medians",
        [](const TableSource& s) { return mediansTable(s.evidence, medianRows(s.evidence)); },
        Detail::Short},
    TableMaker{"strict", [](const TableSource& s) { return fromComparison(strictTable, s.strict); },
               Detail::Short, true},
    TableMaker{"pooled", [](const TableSource& s) { return fromComparison(pooledTable, s.pooled); },
               Detail::Short, true},
    TableMaker{"causes", fromTracedRuns<causesTable>, Detail::Short, true},
    TableMaker{"time-split", fromTracedRuns<timeSplitTable>, Detail::Full, true},
    TableMaker{"controls",
               [](const TableSource& s) { return fromComparison(controlsTable, s.strict); },
               Detail::Full, true},
    TableMaker{"noise",
               [](const TableSource& s) {
                   return fromComparison(noiseTable, s.selfTest() ? s.strict : std::nullopt);
               },
               Detail::Short, true},
    TableMaker{"ranking", fromEvidence<rankingTable>, Detail::Short},
    TableMaker{"recipe", fromEvidence<recipeTable>, Detail::Full},
    TableMaker{"break-even", fromEvidence<breakEvenTable>, Detail::Full},
    TableMaker{"ratios", fromRatios<ratiosTable>, Detail::Full},
    TableMaker{"inventory", fromRatios<inventoryTable>, Detail::Full},
    TableMaker{"losses", fromRatios<lossesTable>, Detail::Short},
    TableMaker{"work-changes",
               [](const TableSource& s) {
                   return workChangesTable(s.evidence, chosenRatios(s.evidence, s.options),
                                           s.first);
               },
               Detail::Full},
    TableMaker{"throughput", fromEvidence<throughputTable>, Detail::Full},
    TableMaker{"roofline", fromEvidence<rooflineTable>, Detail::Full},
    TableMaker{"hierarchy", fromEvidence<hierarchyTable>, Detail::Full},
    TableMaker{"lifecycle", fromEvidence<lifecycleTable>, Detail::Short},
    TableMaker{"history", fromEvidence<historiesTable>, Detail::OnRequest},
    TableMaker{"ineligible", fromEvidence<ineligibleTable>, Detail::Short},
    TableMaker{"cases", fromEvidence<casesTable>, Detail::Full},
    TableMaker{"environment", fromEvidence<environmentTable>, Detail::Full},
    TableMaker{"identities", fromEvidence<identitiesTable>, Detail::Full},
};

Table stacked(const TableMaker& maker, const std::vector<TableSource>& sources) {
    if (sources.size() == 1) {
        return maker.make(sources.front());
    }
    std::vector<Table> parts(sources.size());
    std::ranges::transform(sources, parts.begin(), maker.make);
    Table all;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        Table& part = parts[i];
        const bool oneCaption =
            std::ranges::count(parts, part.caption, &Table::caption) == std::ssize(parts);
        if (i == 0) {
            all = {.name = part.name,
                   .title = part.title,
                   .caption = maker.strict ? "The folders are never pooled."
                                           : "Laid side by side, with no verdict.",
                   .columns = part.columns,
                   .whenEmpty = part.whenEmpty};
            all.columns.insert(all.columns.begin(), metric::kSource);
        }
        if (!oneCaption || i == 0) {
            all.caption += " " + (oneCaption ? "" : sources[i].name + ": ") + part.caption;
        }
        for (TableRow& row : part.rows) {
            row.cells.insert(row.cells.begin(), sources[i].name);
            all.rows.push_back(std::move(row));
        }
        for (const std::string& note : part.notes) {
            if (std::ranges::count(all.notes, note) == 0) {
                all.notes.push_back(note);
            }
        }
    }
    return all;
}

void addSentences(std::vector<std::string>& all, const std::string& prefix,
                  const std::vector<std::string>& more) {
    for (const std::string& sentence : more) {
        all.push_back(prefix + sentence);
    }
}

std::vector<std::string> headlinesOf(const TableSource& source) {
    std::vector<std::string> all = conditionHeadlines(source.evidence);
    if (source.strict) {
        addSentences(all, source.pooled ? "Confirmation only: " : "",
                     strictHeadlines(*source.strict));
    }
    addSentences(all, "", causeHeadlines(tracedDifferences(source.evidence)));
    if (source.pooled) {
        addSentences(all, "Pooled: ", strictHeadlines(*source.pooled));
    }
    if (source.selfTest()) {
        addSentences(all, "", noiseHeadlines(*source.strict));
    }
    const std::vector<Evidence> sides = sidesApart({&source.evidence, 1});
    for (const Evidence& side : sides) {
        addSentences(all, sides.size() > 1 ? side.name + ": " : "",
                     resultHeadlines(side, chosenRatios(side, source.options)));
        addSentences(all, sides.size() > 1 ? side.name + ": " : "",
                     hierarchyHeadlines(solverRows(side)));
    }
    return all;
}

Report assemble(std::span<const Evidence> folders, const ReportOptions& options, Detail detail) {
    const std::vector<Evidence> apart = sidesApart(folders);
    const std::vector<TableSource> wholes = tableSources(folders, options);
    const std::vector<TableSource> sides = tableSources(apart, options);
    Report report;
    for (const TableSource& source : wholes) {
        addSentences(report.headlines, wholes.size() == 1 ? "" : source.name + ": ",
                     headlinesOf(source));
    }
    for (const TableMaker& maker : kTableMakers) {
        // The strict rows of an A/B already hold both sides' medians.
        const bool repeats = detail == Detail::Short && &maker == kTableMakers.data() &&
                             sides.size() == 2 * wholes.size();
        if (maker.detail <= detail && !repeats) {
            if (Table table = stacked(maker, maker.strict ? wholes : sides); !table.rows.empty()) {
                report.tables.push_back(std::move(table));
            }
        }
    }
    return report;
}

} // namespace

std::vector<RatioRow> chosenRatios(const Evidence& evidence, const ReportOptions& options) {
    const auto rows = medianRows(evidence);
    if (!options.reference) {
        return ratiosAgainstControls(rows);
    }
    std::vector<const char*> names;
    names.reserve(evidence.campaign.candidates.size());
    for (const Candidate& candidate : evidence.campaign.candidates) {
        names.push_back(candidate.name.c_str());
    }
    return ratiosAgainst(rows, names[findName("reference", names, *options.reference)]);
}

std::vector<std::string> tableNames() {
    const auto names = std::views::transform(kTableMakers, &TableMaker::name);
    std::vector<std::string> all(names.begin(), names.end());
    all.emplace_back(kTrendTable);
    return all;
}

Table buildTable(std::string_view name, std::span<const Evidence> folders,
                 const ReportOptions& options) {
    std::array<const char*, kTableMakers.size() + 1> names{};
    *std::ranges::transform(kTableMakers, names.begin(), &TableMaker::name).out = kTrendTable;
    const std::size_t index = findName("table", names, name);
    if (index == kTableMakers.size()) {
        return trendTable(folders.size() > 1 ? trendOf(folders) : Trend{});
    }
    const TableMaker& maker = kTableMakers[index];
    if (maker.strict) {
        return stacked(maker, tableSources(folders, options));
    }
    const std::vector<Evidence> apart = sidesApart(folders);
    return stacked(maker, tableSources(apart, options));
}

std::vector<std::string> headlines(const Evidence& evidence, const ReportOptions& options) {
    return headlinesOf(tableSources({&evidence, 1}, options).front());
}

Report fullReport(std::span<const Evidence> folders, const ReportOptions& options) {
    return assemble(folders, options, Detail::Full);
}

Report shortReport(std::span<const Evidence> folders, const ReportOptions& options) {
    return assemble(folders, options, Detail::Short);
}

} // namespace solverscope
