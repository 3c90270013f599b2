#include "app/gui/pictures/picture_figures.hpp"

#include "app/gui/pictures/flame_picture.hpp"
#include "app/gui/pictures/pictures.hpp"
#include "app/gui/traces/trace_views.hpp"
#include "profiler/report/traces/account_tables.hpp"
#include "solverscope/error.hpp"

#include <set>

namespace solverscope {
namespace {

Figure pictureFigure(const CountedStack& counted, const BoxLayout& layout, const QString& title,
                     const QString& caption) {
    return boxFigure(layout, title,
                     (QStringList(caption + " Times are instrumented: tracing slows each call.") +
                      traceProvenance(counted.stack, counted.analysis))
                         .join('\n'));
}

} // namespace

Figure summaryFigure(const Counted& counted) {
    return pictureFigure(*counted, summaryPicture(counted), "Where the time went",
                         headlineOf(*counted));
}

Figure flameFigure(const Counted& counted, const std::shared_ptr<const FlameTree>& tree,
                   std::size_t root) {
    const FlameChoice choice = tree->choice;
    return pictureFigure(*counted, flamePicture(tree, root),
                         choice.difference ? "GPU time: " + traceLetter(choice.trace) + " against A"
                                           : "GPU time of " + traceHeading(*counted, choice.trace),
                         countedText(counted->analysis) + ". " + flameCaption(choice));
}

Figure histogramFigure(const Counted& counted, const std::string& kernel) {
    if (kernel.empty()) {
        throw Error("nothing to export: no kernel has a time");
    }
    return pictureFigure(*counted, histogramPicture(counted, kernel),
                         "Durations of " + counted->shortName(kernel),
                         "There are 20 bins for each factor of ten, on a logarithmic axis.");
}

Figure ranksFigure(const Counted& counted) {
    if (!counted->ranks) {
        throw Error("nothing to export: the view 'ranks' needs the traces of several ranks, or a "
                    "capture of several, that ran collectives");
    }
    return pictureFigure(*counted, ranksPicture(counted), "Ranks",
                         "The clocks are matched by the ends of the collectives.");
}

QStringList tabSentences(const CountedStack& counted, const QString& tab) {
    if (tab != "findings") {
        return tab == "why" ? toQt(counted.analysis.sentences())
                            : traceProvenance(counted.stack, counted.analysis);
    }
    QStringList lines;
    for (std::size_t trace = 0; trace < counted.stack.traces.size(); ++trace) {
        lines << traceHeading(counted, trace) << toQt(statsSentences(counted.stats(trace)));
    }
    return lines;
}

Figure sentencesFigure(const Counted& counted, const QString& tab) {
    const auto layout = [lines = tabSentences(*counted, tab)](QSize room, const Theme&) {
        BoxPicture picture;
        double y = 0;
        for (const QString& line : lines) {
            y = addParagraph(picture, {0, y}, room.width(), line);
        }
        return picture;
    };
    return pictureFigure(*counted, layout, capitalised(tab), countedText(counted->analysis) + '.');
}

std::vector<std::string> timedKernels(const CountedStack& counted) {
    std::vector<std::string> names;
    std::set<std::string_view> listed;
    for (const DiffSide& side : counted.analysis.sides) {
        for (const Tally& kernel : side.stats.tallies.kernels) {
            if (side.stats.kernels.contains(kernel.name) && listed.insert(kernel.name).second) {
                names.push_back(kernel.name);
            }
        }
    }
    return names;
}

std::string kernelNamed(const CountedStack& counted, const QString& text) {
    const std::vector<std::string> names = timedKernels(counted);
    for (const bool whole : {true, false}) {
        for (const std::string& name : names) {
            for (const QString& form : {toQt(name), counted.shortName(name)}) {
                if (whole ? form == text : form.contains(text, Qt::CaseInsensitive)) {
                    return name;
                }
            }
        }
    }
    if (!text.isEmpty()) {
        throw Error("--kernel: no timed kernel has '" + text.toStdString() + "' in its name");
    }
    return {};
}

} // namespace solverscope
