#pragma once

#include <QString>

class QWidget;

namespace solverscope {

inline constexpr const char* kEditorKey = "sources/editor";

/// Asks for the command that opens a line, and remembers it. Returns false if the user cancels.
bool askForEditor(QWidget* parent);

/// Looks for the file beside the trace, in the working folder and where it was found before, and
/// else asks for it. Only the user's own editor is started, and with no shell, because a trace may
/// name any file. Throws Error if that cannot start.
void openInEditor(QWidget* parent, const QString& file, int line, const QString& traceFile);

} // namespace solverscope
