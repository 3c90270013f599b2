#pragma once

#include "app/gui/pages/learn/lesson.hpp"

namespace solverscope {

/// Opens none of the files that it names. Throws Error, as "FILE:LINE: what".
Lesson readNotesFile(const QString& path);

/// Makes the file if there is none. The scene's paths are stored relative to it. Throws Error, and
/// then leaves the file as it was.
void appendStep(const QString& path, const QString& title, const QString& text, const Scene& scene);

} // namespace solverscope
