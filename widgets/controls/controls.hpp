#pragma once

// Standard controls in the window's style. A role is a selector in resources/style.qss.

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include <functional>

namespace solverscope {

/// Its text is never read as HTML.
QLabel* makeLabel(const QString& text, const char* role = "");

/// A label that wraps and can be selected.
QLabel* makeParagraph(const QString& text, const char* role = "");

QPushButton* makeButton(const QString& text, const char* role = "");

struct Gap {
    int pixels = 0;
};

struct Stretch {
    int factor = 0;
};

/// One entry of a row or a column. `stretch` is its share of the spare room.
struct LayoutPart {
    LayoutPart(QWidget* widget, int stretch = 0);
    LayoutPart(QLayout* layout, int stretch = 0);
    LayoutPart(Gap gap);
    LayoutPart(Stretch stretch);

    std::function<void(QBoxLayout&)> addTo;
};

using LayoutParts = std::initializer_list<LayoutPart>;

QBoxLayout* makeRow(LayoutParts parts);
QBoxLayout* makeColumn(LayoutParts parts);

/// Gives `widget` this layout. A negative spacing leaves the style's own.
void layOut(QWidget* widget, QLayout* layout, QMargins margins = {}, int spacing = -1);

/// A frame that holds the heading, if there is one, above the parts.
QFrame* makeCard(const QString& heading, LayoutParts parts);

/// Changes the role of a widget, even while it is shown.
void setRole(QWidget* widget, const char* role);

} // namespace solverscope
