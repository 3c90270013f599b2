#pragma once

// Standard controls in the window's style. A role is a selector in resources/style.qss.

#include <QString>

class QFrame;
class QLabel;
class QPushButton;
class QWidget;

namespace solverscope {

/// Its text is never read as HTML.
QLabel* makeLabel(const QString& text, const char* role = "");

/// A label that wraps and can be selected.
QLabel* makeParagraph(const QString& text, const char* role = "");

QPushButton* makeButton(const QString& text, const char* role = "");

/// A frame with a vertical layout, which starts with the heading if there is one.
QFrame* makeCard(const QString& heading = {});

/// Changes the role of a widget, even while it is shown.
void setRole(QWidget* widget, const char* role);

} // namespace solverscope
