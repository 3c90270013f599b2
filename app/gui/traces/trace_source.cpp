#include "app/gui/traces/trace_source.hpp"

#include "profiler/trace/formats/trace_folder.hpp"
#include "widgets/style/text.hpp"

#include <QDir>

namespace solverscope {
namespace {

/// None if it is evidence, even damaged evidence.
QStringList tracesIn(const QDir& folder) {
    const bool evidence = folder.exists("manifest.json") || folder.exists("campaign.json");
    return evidence ? QStringList() : toQt(traceFilesIn(folder.path().toStdString()));
}

} // namespace

std::vector<TraceSource> sourcesAt(const QStringList& paths) {
    std::vector<TraceSource> sources;
    for (const QString& path : paths) {
        const QStringList files = QFileInfo(path).isDir() ? tracesIn(path) : QStringList(path);
        for (const QString& file : files) {
            sources.push_back({file});
        }
    }
    return sources;
}

bool isTracePath(const QString& path) {
    const QFileInfo file(path);
    if (file.fileName() == "manifest.json") {
        return false;
    }
    // A missing file is left to the reader that can best say what it expected.
    static const QStringList suffixes{"sstrace", "json", "gz", "sqlite", "csv", "nsys-rep"};
    return file.exists() ? !file.isDir() || !tracesIn(path).isEmpty()
                         : suffixes.contains(file.suffix().toLower());
}

} // namespace solverscope
