#pragma once

// The options that describe a scene, on the command line and in a file of notes alike.

#include "app/gui/scene/scene.hpp"

#include <CLI/CLI.hpp>
#include <QDir>

namespace solverscope {

void requireUsage(bool holds, const QString& otherwise);

/// Adds an option that passes each of its values to `read`.
CLI::Option* addValue(CLI::App& app, const char* name, const char* form, const char* help,
                      const std::function<void(const QString&)>& read);
CLI::Option* addText(CLI::App& app, const char* name, const char* form, const char* help,
                     QString& target);

template <class Number>
CLI::Option* addCount(CLI::App& app, const char* name, const char* help, Number& target,
                      int most = std::numeric_limits<int>::max()) {
    return app.add_option(name, target, help)->option_text("N")->check(CLI::Range(1, most));
}

void addEvidenceOptions(CLI::App& app, QString& reference, RowFilter& filter);
void addTraceOptions(CLI::App& app, TraceChoice& choice);
CLI::Option* addTabOption(CLI::App& app, QString& tab);

/// Throws Error for options that need another kind of path.
Scene sceneWithPaths(Scene options, const QStringList& paths);

/// Paths below `folder`, and only such options as choose what is shown. Throws Error.
Scene parseScene(const QStringList& words, const QDir& folder);

} // namespace solverscope
