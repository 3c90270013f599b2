#include "widgets/controls/controls.hpp"

#include <QStyle>

namespace solverscope {
namespace {

QBoxLayout* filled(QBoxLayout* box, LayoutParts parts) {
    for (const LayoutPart& part : parts) {
        part.addTo(*box);
    }
    return box;
}

} // namespace

QLabel* makeLabel(const QString& text, const char* role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("role", role);
    return label;
}

QLabel* makeParagraph(const QString& text, const char* role) {
    QLabel* label = makeLabel(text, role);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setMinimumWidth(1); // Or one long path would widen the window.
    return label;
}

QPushButton* makeButton(const QString& text, const char* role) {
    auto* button = new QPushButton(text);
    button->setAccessibleName(QString(text).remove("…"));
    button->setProperty("role", role);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

LayoutPart::LayoutPart(QWidget* widget, int stretch)
    : addTo([=](QBoxLayout& box) { box.addWidget(widget, stretch); }) {}

LayoutPart::LayoutPart(QLayout* layout, int stretch)
    : addTo([=](QBoxLayout& box) { box.addLayout(layout, stretch); }) {}

LayoutPart::LayoutPart(Gap gap) : addTo([=](QBoxLayout& box) { box.addSpacing(gap.pixels); }) {}

LayoutPart::LayoutPart(Stretch stretch)
    : addTo([=](QBoxLayout& box) { box.addStretch(stretch.factor); }) {}

QBoxLayout* makeRow(LayoutParts parts) {
    return filled(new QHBoxLayout, parts);
}

QBoxLayout* makeColumn(LayoutParts parts) {
    return filled(new QVBoxLayout, parts);
}

void layOut(QWidget* widget, QLayout* layout, QMargins margins, int spacing) {
    layout->setContentsMargins(margins);
    layout->setSpacing(spacing);
    widget->setLayout(layout);
}

QFrame* makeCard(const QString& heading, LayoutParts parts) {
    auto* card = new QFrame;
    card->setProperty("role", "card");
    QBoxLayout* column =
        heading.isEmpty() ? makeColumn({}) : makeColumn({makeLabel(heading, "heading")});
    layOut(card, filled(column, parts), {14, 10, 14, 10});
    return card;
}

void setRole(QWidget* widget, const char* role) {
    if (widget->property("role").toString() != role) {
        widget->setProperty("role", role);
        widget->style()->unpolish(widget);
        widget->style()->polish(widget);
    }
}

} // namespace solverscope
