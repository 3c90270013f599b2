#include "app/gui/scene/samples.hpp"

#include "profiler/evidence/reader.hpp"
#include "profiler/report/tables/captions.hpp"
#include "profiler/system/installation.hpp"
#include "profiler/trace/formats/open_trace.hpp"
#include "widgets/style/text.hpp"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace solverscope {
namespace {

QString samplesFolder() {
    return toQt(dataPath("samples").string()) + '/';
}

} // namespace

std::vector<Sample> bundledSamples() {
    std::vector<Sample> samples;
    QFile index(samplesFolder() + "index.json");
    if (index.open(QIODevice::ReadOnly)) {
        for (const auto& entry : QJsonDocument::fromJson(index.readAll()).array()) {
            const QJsonObject json = entry.toObject();
            Scene scene = sceneAt(samplePaths(json["open"].toVariant().toStringList()));
            scene.show = json["show"].toString();
            samples.push_back({json["title"].toString(), json["description"].toString(), scene});
        }
    }
    return samples;
}

QStringList samplePaths(const QStringList& names) {
    QStringList paths;
    for (const QString& name : names) {
        paths << samplesFolder() + name;
    }
    return paths;
}

bool isSample(const QString& path) {
    return path.startsWith(samplesFolder());
}

QString hardwareOf(const Sample& sample) {
    const Scene& scene = sample.scene;
    return toQt(scene.folders.isEmpty()
                    ? openTrace(scene.traces.at(0).path.toStdString()).metadata["gpu"]
                    : hardwareOf(readEvidence(scene.folders.front().toStdString())));
}

} // namespace solverscope
