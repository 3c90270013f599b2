#pragma once

#include "app/gui/pages/learn/lesson.hpp"

class QTextDocument;

namespace solverscope {

/// Puts the step's text into the document. Markdown keeps its emphasis, lists and code, but loads
/// no picture and holds no HTML.
void setStepText(QTextDocument& document, const LessonStep& step);

/// A PDF with a page for each step. It reads the steps' files, and may run on any thread. Throws
/// Error.
void saveSlides(const QString& title, const std::vector<LessonStep>& steps, const QString& file);

} // namespace solverscope
