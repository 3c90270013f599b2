#include "app/gui/scene/scene.hpp"

#include "app/gui/pages/traces/trace_tabs.hpp"
#include "app/gui/views/view_choice.hpp"
#include "widgets/style/text.hpp"

#include <QFileInfo>

namespace solverscope {

bool Scene::showsEvidence() const {
    return show.isEmpty() ? traces.empty() && !folders.isEmpty()
                          : show == "results" || toQt(viewNames()).contains(show);
}

bool Scene::showsTraces() const {
    return show.isEmpty() ? !traces.empty() : show == "traces" || TraceTabs::names().contains(show);
}

QStringList sceneNames() {
    return QStringList{"start", "plan", "results", "traces", "tools", "learn", "log"} +
           TraceTabs::names() + toQt(viewNames());
}

Scene sceneAt(const QStringList& paths) {
    Scene scene;
    for (const QString& path : paths) {
        if (isTracePath(path)) {
            scene.traces.push_back({path});
        } else {
            scene.folders << path;
        }
    }
    return scene;
}

QStringList sceneArguments(const Scene& scene) {
    QStringList words;
    for (const QString& folder : scene.folders) {
        words << QFileInfo(folder).absoluteFilePath();
    }
    for (const TraceSource& source : scene.traces) {
        words << QFileInfo(source.path).absoluteFilePath();
    }
    for (const auto& [option, value] :
         {std::pair{"--show", scene.show}, {"--reference", scene.reference}}) {
        if (!value.isEmpty()) {
            words << option << value;
        }
    }
    return words + toQt(filterArguments(scene.filter)) + traceArguments(scene.traceChoice);
}

} // namespace solverscope
