#include "app/gui/startup/evidence_export.hpp"

#include "profiler/evidence/reader.hpp"
#include "solverscope/error.hpp"
#include "widgets/style/text.hpp"

#include <algorithm>

namespace solverscope {

Figure evidenceFigure(const Invocation& call, const std::function<void(const std::string&)>& warn) {
    std::vector<Evidence> folders;
    for (const QString& path : call.paths) {
        folders.push_back(readEvidence(path.toStdString()));
        for (const std::string& problem : folders.back().problems) {
            warn("damaged: " + problem);
        }
    }
    ReportOptions options;
    if (!call.reference.isEmpty()) {
        options.reference = call.reference.toStdString();
    }
    const View view = buildView(call.view.toStdString(), folders, options);
    FacetValues values = facetValuesOf(buildTable("medians", folders));
    for (const auto& [facet, value] : call.choice.filter.hidden) {
        if (std::ranges::count(values[facet], value) == 0) {
            throw Error(QString("--hide: no row has the %1 '%2'; there are: %3")
                            .arg(nameOf(facet), toQt(value), toQt(values[facet]).join(", "))
                            .toStdString());
        }
    }
    return figureOf(chosenView(view, call.choice, flaggedRowsOf(folders, options)));
}

} // namespace solverscope
