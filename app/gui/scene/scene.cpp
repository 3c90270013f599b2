#include "app/gui/scene/scene.hpp"

#include "app/gui/scene/matrix_path.hpp"
#include "app/gui/traces/trace_views.hpp"
#include "app/gui/views/view_choice.hpp"
#include "widgets/style/text.hpp"

namespace solverscope {

bool Scene::showsEvidence() const {
    return show.isEmpty() ? traces.empty() && !folders.isEmpty()
                          : show == "results" || toQt(viewNames()).contains(show);
}

bool Scene::showsTraces() const {
    return show.isEmpty()
               ? !traces.empty()
               : show == "traces" || show == "timeline" || traceTabNames().contains(show);
}

QStringList shownViewNames() {
    return QStringList("timeline") + traceTabNames() + toQt(viewNames());
}

QStringList sceneNames() {
    return QStringList{"start", "plan", "results", "traces", "tools", "learn", "log"} +
           shownViewNames();
}

Scene sceneAt(const QStringList& paths) {
    Scene scene;
    for (const QString& path : paths) {
        if (isMatrixPath(path)) {
            scene.matrices << path;
        } else if (isTracePath(path)) {
            std::ranges::move(sourcesAt({path}), std::back_inserter(scene.traces));
        } else {
            scene.folders << path;
        }
    }
    return scene;
}

QStringList sceneArguments(const Scene& scene) {
    QStringList words = absolutePaths(scene.folders);
    for (const TraceSource& source : scene.traces) {
        words << absolutePaths({source.path});
    }
    if (!scene.show.isEmpty()) {
        words << "--show" << scene.show;
    }
    if (!scene.tab.isEmpty()) {
        words << "--tab" << scene.tab;
    }
    return words + evidenceArguments(scene.reference, scene.filter) +
           traceArguments(scene.traceChoice);
}

} // namespace solverscope
