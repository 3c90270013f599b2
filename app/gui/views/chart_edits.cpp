#include "app/gui/views/chart_edits.hpp"

#include "app/gui/views/chart_builder.hpp"
#include "widgets/style/text.hpp"

#include <array>
#include <map>
#include <set>

namespace solverscope {
namespace {

/// Calls `visit` with each mark's place, its panel's guides, and a copy of it.
template <class Visit>
void forEachMark(const Chart& chart, Visit visit) {
    for (const ChartGroup& group : chart.groups) {
        for (const ChartPanel& panel : group.panels) {
            for (const ChartMark& mark : panel.marks) {
                visit(ChartBuilder::Place{group.heading, panel.title, panel.axisName}, panel.guides,
                      mark);
            }
        }
    }
}

/// The words of the overlay, without its marks.
Chart overlayFrame(const std::vector<SourcedChart>& parts, Overlay how) {
    constexpr std::array kLines{"solid", "dashed", "dotted", "dash-dotted"};
    Chart all = parts.front().chart;
    const bool lines = all.vertical && how == Overlay::Together;
    all.caption = "Laid side by side, with no verdict.";
    all.keys.clear();
    QStringList keys;
    for (const auto& [source, chart] : parts) {
        const QString name = QString("[%1] ").arg(all.keys.size() + 1) + source;
        all.keys << name + (lines ? QString(": ") + kLines[all.keys.size() % kLines.size()] : "");
        all.caption +=
            "\n" + name + ": " + (chart.groups.empty() ? chart.whenEmpty : chart.caption);
        keys += chart.keys;
        all.notes += chart.notes;
    }
    all.keys += keys;
    all.keys.removeDuplicates();
    all.notes.removeDuplicates();
    return all;
}

RowMark rowMarkOf(const ChartMark& mark) {
    return mark.state == MarkState::Loss     ? RowMark::Loss
           : mark.state == MarkState::Failed ? RowMark::Failed
                                             : RowMark::None;
}

} // namespace

Chart overlaid(const std::vector<SourcedChart>& parts, Overlay how) {
    ChartBuilder builder(overlayFrame(parts, how));
    int folder = 0;
    for (const SourcedChart& part : parts) {
        ++folder;
        forEachMark(part.chart, [&](ChartBuilder::Place place, const auto& guides, ChartMark mark) {
            mark.details.prepend(part.source + ": ");
            for (RowName& name : mark.names) {
                name[Facet::Source] = part.source.toStdString();
            }
            if (how == Overlay::Together) {
                mark.folder = folder;
            } else {
                place.panel.prepend(QString("[%1] ").arg(folder));
            }
            builder.add(place, std::move(mark), guides);
        });
    }
    return builder.finish();
}

Chart filtered(const Chart& chart, const RowFilter& filter, const FlaggedRows& flagged) {
    if (filter == RowFilter()) {
        return chart;
    }
    const bool judges = chart.scale == AxisScale::Ratio;
    CountingFilter counting(filter, flagged, judges);
    ChartBuilder builder(chart);
    std::map<RowName, bool> seen; // A row can have many marks, and counts once.
    std::set<QString> plotted;
    forEachMark(chart, [&](const ChartBuilder::Place& place, const auto& guides, ChartMark mark) {
        std::erase_if(mark.names, [&](const RowName& name) {
            if (judges || !seen.contains(name)) {
                seen[name] = counting.admit(name, rowMarkOf(mark));
            }
            return !seen[name];
        });
        if (!mark.names.empty()) {
            plotted.insert(mark.candidate);
            builder.add(place, std::move(mark), guides);
        }
    });
    Chart shown = builder.finish();
    shown.candidates.clear();
    for (const QString& candidate : chart.candidates) {
        if (filter.hidden.contains({Facet::Candidate, candidate.toStdString()})) {
            shown.hiddenCandidates << candidate;
            shown.candidates << candidate;
        } else if (plotted.contains(candidate)) {
            shown.candidates << candidate;
        }
    }
    if (const QString note = toQt(counting.note()); !note.isEmpty()) {
        shown.caption.prepend(note + " ");
        shown.whenEmpty = note;
    }
    return shown;
}

} // namespace solverscope
