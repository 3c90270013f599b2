#include "widgets/controls/empty_state.hpp"

#include "widgets/controls/controls.hpp"

namespace solverscope {

EmptyState::EmptyState(QWidget* parent)
    : QWidget(parent), m_title(makeLabel({}, "title")), m_explanation(makeParagraph({}, "muted")),
      m_buttons(new QHBoxLayout) {
    m_title->setAlignment(Qt::AlignCenter);
    m_explanation->setAlignment(Qt::AlignCenter);
    m_buttons->setAlignment(Qt::AlignCenter);
    layOut(this, makeColumn({Stretch{2}, m_title, m_explanation, m_buttons, Stretch{3}}),
           {80, 0, 80, 0}, 12);
}

void EmptyState::setMessage(const QString& title, const QString& explanation) {
    m_title->setText(title);
    m_explanation->setText(explanation);
}

QPushButton* EmptyState::addButton(const QString& text) {
    QPushButton* button = makeButton(text);
    m_buttons->addWidget(button);
    return button;
}

} // namespace solverscope
