#include "app/gui/views/view_choice.hpp"

#include "app/gui/views/chart_edits.hpp"
#include "profiler/system/shell_words.hpp"
#include "solverscope/error.hpp"
#include "widgets/style/text.hpp"

#include <QFileInfo>

#include <algorithm>

namespace solverscope {

View chosenView(const View& view, const ViewChoice& choice, const FlaggedRows& flagged) {
    if (const auto* table = std::get_if<Table>(&view)) {
        return chosenFrom(filtered(*table, choice.filter, flagged), choice.table);
    }
    if (!choice.table.columns.empty() || !choice.table.sortBy.empty()) {
        throw Error("--columns and --sort need a table, such as table:medians");
    }
    return filtered(std::get<Chart>(view), choice.filter, flagged);
}

FacetValues facetValuesOf(const Table& medians) {
    FacetValues values;
    for (const RowName& name : rowNames(medians)) {
        for (const Facet facet : allValues<Facet>()) {
            std::vector<std::string>& known = values[facet];
            if (!name[facet].empty() && std::ranges::count(known, name[facet]) == 0) {
                known.push_back(name[facet]);
            }
        }
    }
    return values;
}

QStringList evidenceArguments(const QString& reference, const RowFilter& filter) {
    QStringList words;
    if (!reference.isEmpty()) {
        words << "--reference" << reference;
    }
    if (!filter.words.empty()) {
        words << "--filter" << toQt(filter.words);
    }
    for (const auto& [facet, value] : filter.hidden) {
        words << "--hide" << nameOf(facet) + ('=' + toQt(value));
    }
    return filter.flaggedOnly ? words << "--losses" : words;
}

QStringList tableArguments(const TableChoice& table) {
    QStringList words;
    if (!table.columns.empty()) {
        words << "--columns" << toQt(table.columns).join(',');
    }
    if (!table.sortBy.empty()) {
        words << "--sort" << (table.descending ? "-" : "") + toQt(table.sortBy);
    }
    return words;
}

QString exportCommand(const QStringList& paths, const QString& view, const QStringList& options) {
    const QStringList output{"--output", QString(view).replace(':', '-') + ".png"};
    return toQt(joinWords(toStd(QStringList("solverscope-gui") + absolutePaths(paths) +
                                QStringList{"--export", view} + options + output)));
}

QStringList absolutePaths(QStringList paths) {
    for (QString& path : paths) {
        path = QFileInfo(path).absoluteFilePath();
    }
    return paths;
}

} // namespace solverscope
