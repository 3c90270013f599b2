#include "app/gui/views/chart_builder.hpp"
#include "app/gui/views/charts.hpp"
#include "app/gui/views/row_marks.hpp"
#include "app/gui/views/views.hpp"
#include "profiler/report/strict/strict_report.hpp"
#include "profiler/report/strict/strict_tables.hpp"
#include "solverscope/error.hpp"
#include "widgets/style/text.hpp"

#include <algorithm>

namespace solverscope {
namespace {

struct NamedComparison {
    QString title;  ///< Empty if it is the only one.
    QString source; ///< Of its rows' names.
    QString origin; ///< For the caption.
    const Evidence* evidence;
    Comparison comparison;
};

/// Throws Error if two plain folders cannot be compared strictly.
std::vector<NamedComparison> comparisonsIn(std::span<const Evidence> folders) {
    if (comparesFolders(folders)) {
        const SideSamples a = gatherSamples(folders.first(1), Side::Baseline);
        const SideSamples b = gatherSamples(folders.last(1), Side::Current);
        return {{.origin = "A: " + provenance(folders[0]) + " B: " + provenance(folders[1]) +
                           " They did not take turns, so whatever changed in the machine between "
                           "them counts too.",
                 .evidence = folders.data(),
                 .comparison = compare(a, b, {.gateOn = candidatesUnderTest(a, b)})}};
    }
    std::vector<NamedComparison> all;
    for (const Evidence& evidence : folders) {
        const QString source = folders.size() > 1 ? folderLabel(folders, evidence) : "";
        const QString title = source.isEmpty() ? "" : source + ": ";
        const std::optional<Comparison> pooled = comparePooled(evidence);
        if (const auto own = compareSides(evidence)) {
            all.push_back({title + (pooled ? "Confirmation only: " : ""), source,
                           provenance(evidence), &evidence, *own});
        }
        if (pooled) {
            all.push_back({title + "Pooled: ", source, provenance(evidence), &evidence, *pooled});
        }
    }
    return all;
}

QStringList sideFacts(const QString& letter, const SideEstimate& side) {
    QStringList lines;
    if (side.timeMs) {
        lines << QString("%1: %2 ms, from %3 samples in %4 processes")
                     .arg(letter, figureText(side.timeMs->median))
                     .arg(side.samples)
                     .arg(side.processMediansMs.size());
    }
    for (const QString& fact : side.solve ? solveFacts(*side.solve) : QStringList()) {
        lines << "    " + fact;
    }
    return lines;
}

ChartMark intervalMark(const NamedComparison& named, const StrictRow& row) {
    const Comparison& comparison = named.comparison;
    const auto verdict = [&](const StrictRow& of) {
        return toQt(verdictText(of.verdict, comparison.rules.maxRegression));
    };
    ChartMark mark{.row = toQt(row.key.caseName),
                   .candidate = toQt(row.key.candidate),
                   .state = row.verdict <= Verdict::Within       ? MarkState::Result
                            : row.verdict == Verdict::Regression ? MarkState::Loss
                            : row.verdict == Verdict::Failed     ? MarkState::Failed
                                                                 : MarkState::Doubtful,
                   .value = row.ratio,
                   .names = {rowName(row.key, named.source.toStdString())}};
    mark.label = row.ratio ? figureText(*row.ratio) + " " + verdict(row)
                           : (mark.state == MarkState::Failed ? "✕ " : "") + verdict(row);
    if (row.interval) {
        mark.range = {row.interval->low, row.interval->high};
    }
    if (row.baseline) {
        for (const MedianRow& other : medianRows(*named.evidence)) {
            if (other.key.candidate == *row.baseline && other.key.caseName == row.key.caseName &&
                other.key.configuration.scope == row.key.configuration.scope) {
                mark.names.push_back(rowName(other.key, named.source.toStdString()));
            }
        }
    }
    QStringList details{named.title + toQt(label(row.key)),
                        "B/A: " + toQt(ratioText(row)) + ", " + verdict(row) +
                            (row.decides ? "" : "; it does not decide the batch")};
    details << sideFacts(row.baseline ? "A, " + toQt(*row.baseline) : "A", row.a)
            << sideFacts(row.baseline ? "B, " + toQt(row.key.candidate) : "B", row.b)
            << toQt(row.reasons);
    for (const std::size_t place : row.controls) {
        const StrictRow& control = comparison.rows[place];
        details << QString("Control %1: %2, %3")
                       .arg(toQt(control.key.candidate), toQt(ratioText(control)),
                            verdict(control));
    }
    mark.details = details.join('\n');
    return mark;
}

/// Such as "icc (B) over gamg (A) · ". Empty unless the sides are two variants.
QString variantsHeading(const Campaign& campaign) {
    if (!campaign.ab || !campaign.ab->variants) {
        return {};
    }
    const VariantPair& pair = *campaign.ab->variants;
    return toQt(pair.current + " (B) over " + pair.baseline + " (A) · ");
}

/// The words of the chart, without its marks.
Chart forestFrame(Chart chart, const std::vector<NamedComparison>& all) {
    QStringList captions;
    QStringList controls;
    chart.budget = 1 + all.front().comparison.rules.maxRegression;
    for (const NamedComparison& named : all) {
        const Comparison& comparison = named.comparison;
        captions << named.title + toQt(strictCaption(comparison)) + " " + named.origin;
        for (const QString& sentence : toQt(strictHeadlines(comparison))) {
            chart.notes << named.title + sentence;
        }
        if (1 + comparison.rules.maxRegression != chart.budget) {
            chart.notes << named.title + "Its budget is not the one that is drawn.";
        }
        for (const StrictRow& row : comparison.rows) {
            controls << (row.role == Role::Control ? QStringList(toQt(row.key.candidate))
                                                   : QStringList());
        }
    }
    chart.caption = captions.join('\n');
    chart.keys
        << QString("Solid: 1. Dashed: the budget, %1. An interval that spans it is inconclusive.")
               .arg(*chart.budget);
    controls.removeDuplicates();
    if (!controls.isEmpty()) {
        chart.keys << "Controls, never subtracted: " + controls.join(", ") + ".";
    }
    return chart;
}

} // namespace

bool comparesFolders(std::span<const Evidence> folders) {
    return folders.size() == 2 && !folders[0].campaign.ab && !folders[1].campaign.ab;
}

Chart forestChart(std::span<const Evidence> folders) {
    Chart chart{.title = "Current over baseline",
                .axisLabel = "B/A (log scale)",
                .scale = AxisScale::Ratio,
                .whenEmpty = "No verdicts: they need an A/B ('solverscope ab'), or exactly two "
                             "folders, the baseline first."};
    std::vector<NamedComparison> all;
    try {
        all = comparisonsIn(folders);
    } catch (const Error& error) {
        chart.whenEmpty = QString("No verdicts: ") + error.what();
    }
    if (all.empty()) {
        return chart;
    }
    chart.whenEmpty = "No verdicts: no block has finished.";
    ChartBuilder builder(forestFrame(chart, all));
    for (const NamedComparison& named : all) {
        const Campaign& campaign = named.evidence->campaign;
        for (const StrictRow& row : named.comparison.rows) {
            const auto [heading, step] = stepOf(campaign, row.device, row.key);
            builder.add({named.title + variantsHeading(campaign) + heading, step},
                        intervalMark(named, row));
        }
    }
    return builder.finish();
}

} // namespace solverscope
