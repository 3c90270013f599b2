#include "app/gui/views/views.hpp"

#include "app/gui/views/chart_edits.hpp"
#include "app/gui/views/charts.hpp"
#include "app/gui/views/row_marks.hpp"
#include "app/gui/views/sources.hpp"
#include "profiler/report/tables/captions.hpp"
#include "widgets/style/text.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace solverscope {
namespace {

constexpr std::string_view kTablePrefix = "table:";

struct ChartMaker {
    const char* name;
    Chart (*make)(const Evidence&, const ReportOptions&);
    Overlay overlay = Overlay::Together;
};

constexpr std::array kChartMakers{
    ChartMaker{"scopes", scopesChart},           ChartMaker{"ratios", ratiosChart},
    ChartMaker{"scaling", scalingChart},         ChartMaker{"rounds", roundsChart, Overlay::Apart},
    ChartMaker{"convergence", convergenceChart}, ChartMaker{"lifecycle", lifecycleChart},
    ChartMaker{"break-even", breakEvenChart},    ChartMaker{"roofline", rooflineChart}};

/// A chart that is made from all the folders together.
struct JointChartMaker {
    const char* name;
    Chart (*make)(std::span<const Evidence>);
};

constexpr std::array kJointChartMakers{JointChartMaker{"forest", forestChart},
                                       JointChartMaker{"trend", trendChart}};

std::vector<std::string> casesThatDiffer(std::span<const Evidence> folders) {
    std::map<std::string, std::set<std::string>> hashes;
    std::vector<std::string> names;
    for (const Evidence& evidence : folders) {
        for (const CaseInfo& info : evidence.campaign.cases) {
            if (hashes[info.name].insert(info.inputHash).second && hashes[info.name].size() == 2) {
                names.push_back(info.name);
            }
        }
    }
    return names;
}

Chart stackedChart(const ChartMaker& maker, std::span<const Evidence> folders,
                   const ReportOptions& options) {
    std::vector<SourcedChart> parts;
    for (const Source& source : sourcesOf(folders)) {
        Chart chart = maker.make(source.evidence, options);
        chart.caption += " " + provenance(folders[source.folder]);
        chart.notes +=
            preconditionerNotes(source.evidence.campaign) + toQt(candidateNotes(source.evidence));
        parts.push_back({toQt(source.name), std::move(chart)});
    }
    if (parts.size() == 1) {
        return parts.front().chart;
    }
    Chart all = overlaid(parts, maker.overlay);
    for (const QString& name : toQt(casesThatDiffer(folders))) {
        all.notes << name + " is not the same system in every folder.";
    }
    return all;
}

/// They come from all the candidates, so that no view or filter changes a colour.
ColourChoices coloursFor(std::span<const Evidence> folders) {
    QStringList names;
    for (const Evidence& evidence : folders) {
        for (const Candidate& candidate : evidence.campaign.candidates) {
            if (!candidate.unavailable) {
                names << toQt(candidate.name);
            }
        }
    }
    return distinctColours(names);
}

} // namespace

std::vector<std::string> viewNames() {
    std::vector<std::string> names = tableNames();
    for (std::string& name : names) {
        name.insert(0, kTablePrefix);
    }
    std::ranges::transform(kJointChartMakers, std::inserter(names, names.begin()),
                           &JointChartMaker::name);
    std::ranges::transform(kChartMakers, std::inserter(names, names.begin()), &ChartMaker::name);
    return names;
}

View buildView(std::string_view name, std::span<const Evidence> folders,
               const ReportOptions& options) {
    const std::vector<std::string> names = viewNames();
    std::vector<const char*> choices(names.size());
    std::ranges::transform(names, choices.begin(), [](const auto& each) { return each.c_str(); });
    const std::size_t index = findName("view", choices, name);
    if (index < kChartMakers.size() + kJointChartMakers.size()) {
        Chart chart = index < kChartMakers.size()
                          ? stackedChart(kChartMakers[index], folders, options)
                          : kJointChartMakers[index - kChartMakers.size()].make(folders);
        chart.colours = coloursFor(folders);
        return chart;
    }
    Table table = buildTable(name.substr(kTablePrefix.size()), folders, options);
    for (const Evidence& evidence : folders) {
        table.caption += " " + provenance(evidence).toStdString();
    }
    return table;
}

Figure figureOf(const View& view) {
    return std::visit([](const auto& content) { return figureOf(content); }, view);
}

QString folderLabel(std::span<const Evidence> folders, const Evidence& evidence) {
    return std::ranges::count(folders, evidence.name, &Evidence::name) == 1
               ? toQt(evidence.name)
               : toQt(evidence.name) + QString(" (%1)").arg(&evidence - folders.data() + 1);
}

QString provenance(const Evidence& evidence) {
    QString text = "Evidence " + toQt(evidence.name) + ", SHA-256 " + toQt(evidence.hash).left(12);
    if (evidence.state != CampaignState::Complete) {
        text += QString("; %1, with %2")
                    .arg(nameOf(evidence.state),
                         toQt(evidence.campaign.blocksText(evidence.blocks.size())));
    }
    if (!evidence.problems.empty()) {
        text += QString("; damaged files left out: %1").arg(evidence.problems.size());
    }
    return text + ".";
}

} // namespace solverscope
