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

std::vector<std::string> filterArguments(const RowFilter& filter) {
    std::vector<std::string> words;
    if (!filter.words.empty()) {
        words = {"--filter", filter.words};
    }
    for (const auto& [facet, value] : filter.hidden) {
        words.insert(words.end(), {"--hide", nameOf(facet) + ("=" + value)});
    }
    if (filter.flaggedOnly) {
        words.emplace_back("--losses");
    }
    return words;
}

QString exportCommand(const QStringList& paths, const std::string& view,
                      const ReportOptions& options, const ViewChoice& choice) {
    std::vector<std::string> words{"solverscope-gui"};
    const auto add = [&](const char* option, const std::string& value) {
        if (!value.empty()) {
            words.insert(words.end(), {option, value});
        }
    };
    for (const QString& path : paths) {
        words.push_back(QFileInfo(path).absoluteFilePath().toStdString());
    }
    add("--export", view);
    add("--reference", options.reference.value_or(""));
    std::ranges::copy(filterArguments(choice.filter), std::back_inserter(words));
    const TableChoice& table = choice.table;
    add("--columns", toQt(table.columns).join(',').toStdString());
    add("--sort", table.sortBy.empty() ? "" : (table.descending ? "-" : "") + table.sortBy);
    add("--scale", choice.pngScale ? std::to_string(*choice.pngScale) : "");
    add("--output", toQt(view).replace(':', '-').toStdString() + ".png");
    return toQt(joinWords(words));
}

} // namespace solverscope
