#include "app/gui/views/chart_builder.hpp"
#include "app/gui/views/charts.hpp"
#include "app/gui/views/row_marks.hpp"
#include "profiler/analysis/ratios.hpp"
#include "profiler/report/tables/captions.hpp"
#include "profiler/report/tables/result_tables.hpp"
#include "widgets/style/text.hpp"

#include <algorithm>
#include <map>

namespace solverscope {
namespace {

ChartMark ratioMark(const MedianRow& row, const RatioRow* ratio) {
    ChartMark mark = failureMark(row);
    mark.row = toQt(row.key.caseName);
    QStringList details;
    if (ratio != nullptr) {
        mark.state = ratio->loss() ? MarkState::Loss : MarkState::Result;
        mark.value = ratio->ratio;
        mark.range = {ratio->minRatio, ratio->maxRatio};
        mark.label = figureText(ratio->ratio) + (ratio->loss() ? " loss" : "");
        details << QString("Ratio: %1%2; blocks from %3 to %4")
                       .arg(figureText(ratio->ratio), ratio->loss() ? ", a loss" : "",
                            figureText(ratio->minRatio), figureText(ratio->maxRatio))
                << QString("%1 ms against %2 ms for %3, whose iterations/matvecs are %4")
                       .arg(figureText(ratio->nativeMs), figureText(ratio->referenceMs),
                            toQt(ratio->reference), toQt(workText(ratio->referenceWork)));
    } else if (row.gatePassed) {
        mark.state = MarkState::Missing;
        mark.label = "no accepted reference";
        details << "No ratio: the reference did not run in these blocks, or it failed.";
    }
    addDetails(mark, details);
    return mark;
}

/// The references against which a row is drawn, with or without a ratio. An empty name stands for
/// a reference that is missing altogether.
QStringList referencesOf(const MedianRow& row, const std::vector<RatioRow>& ratios,
                         const Campaign& campaign, const ReportOptions& options) {
    QStringList names;
    bool deviceHasRatio = false;
    for (const RatioRow& ratio : ratios) {
        const bool sameDevice = campaign.findCandidate(ratio.key.candidate)->device == row.device;
        const bool common =
            options.reference || campaign.findCandidate(ratio.reference)->role == Role::Control;
        const QString name = toQt(ratio.reference);
        deviceHasRatio = deviceHasRatio || sameDevice;
        if (ratio.reference != row.key.candidate && !names.contains(name) &&
            (ratio.key.candidate == row.key.candidate ||
             (row.role == Role::Native && sameDevice && common))) {
            names << name;
        }
    }
    return !deviceHasRatio && row.role == Role::Native ? QStringList(QString()) : names;
}

/// The accepted rows of `reference` that shared a block with `row`, in the order of their ratios.
std::vector<const MedianRow*> partnersOf(const MedianRow& row, const QString& reference,
                                         const std::vector<MedianRow>& rows) {
    std::vector<const MedianRow*> partners;
    for (const MedianRow& other : rows) {
        const auto shared = [&](const auto& block) {
            return other.processMediansMs.contains(block.first);
        };
        if (other.gatePassed && other.key.caseName == row.key.caseName &&
            other.key.candidate == reference.toStdString() &&
            std::ranges::any_of(row.processMediansMs, shared)) {
            partners.push_back(&other);
        }
    }
    return partners;
}

} // namespace

Chart ratiosChart(const Evidence& evidence, const ReportOptions& options) {
    ChartBuilder builder(
        {.title = "Time over the reference's time",
         .axisLabel = "time ratio (log scale)",
         .scale = AxisScale::Ratio,
         .keys =
             {"Left of 1 is faster; the shaded side is a loss. Whiskers: min–max of the blocks."},
         .caption = toQt(ratiosCaption(evidence)),
         .whenEmpty = toQt(ratiosTable(evidence, {}).whenEmpty)});
    const std::vector<MedianRow> rows = medianRows(evidence);
    const std::vector<RatioRow> ratios = chosenRatios(evidence, options);
    if (ratios.empty()) {
        return builder.finish();
    }
    std::map<std::pair<RowKey, QString>, std::vector<const RatioRow*>> ratiosOfPair;
    for (const RatioRow& ratio : ratios) {
        ratiosOfPair[{ratio.key, toQt(ratio.reference)}].push_back(&ratio);
    }
    std::map<std::string, QStringList> references;
    for (const MedianRow& row : rows) {
        if (!references.contains(row.key.candidate)) {
            references[row.key.candidate] = referencesOf(row, ratios, evidence.campaign, options);
        }
        const auto [heading, step] = stepOf(evidence.campaign, row.device, row.key);
        for (const QString& reference : references[row.key.candidate]) {
            const QString against =
                heading + (reference.isEmpty() ? "" : " · against " + reference);
            const std::vector<const RatioRow*>& found = ratiosOfPair[{row.key, reference}];
            if (found.size() < 2) {
                builder.add({against, step}, ratioMark(row, found.empty() ? nullptr : found[0]));
                continue;
            }
            // A solver with a preconditioner of its own meets the reference with each of the
            // plan's.
            const std::vector<const MedianRow*> partners = partnersOf(row, reference, rows);
            for (std::size_t i = 0; i < found.size(); ++i) {
                const QString settings = toQt(labelWithoutScope(partners.at(i)->key.configuration));
                builder.add({against + " (" + settings + ")", step}, ratioMark(row, found[i]));
            }
        }
    }
    return builder.finish();
}

} // namespace solverscope
