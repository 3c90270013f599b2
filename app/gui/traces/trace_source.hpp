#pragma once

#include <QStringList>

#include <vector>

namespace solverscope {

/// A trace to open, in any format that openTrace() reads.
struct TraceSource {
    QString path;
    QString label;          ///< The file's name stands in for an empty one.
    QString warning;        ///< Goes with it on the page and in exports: "recorded on another GPU".
    QString expectedSha256; ///< Its first digits. Another file gets a warning.
};

/// A folder stands for the traces in it.
std::vector<TraceSource> sourcesAt(const QStringList& paths);

/// Whether a path that someone gave is meant as a trace, and not as evidence.
bool isTracePath(const QString& path);

} // namespace solverscope
