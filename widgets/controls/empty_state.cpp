#include "widgets/controls/empty_state.hpp"

#include "widgets/controls/controls.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace solverscope {

EmptyState::EmptyState(QWidget* parent)
    : QWidget(parent), m_title(makeLabel({}, "title")), m_explanation(makeParagraph({}, "muted")),
      m_buttons(new QHBoxLayout) {
    m_title->setAlignment(Qt::AlignCenter);
    m_explanation->setAlignment(Qt::AlignCenter);
    m_buttons->setAlignment(Qt::AlignCenter);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(80, 0, 80, 0);
    layout->setSpacing(12);
    layout->addStretch(2);
    layout->addWidget(m_title);
    layout->addWidget(m_explanation);
    layout->addLayout(m_buttons);
    layout->addStretch(3);
}

void EmptyState::setMessage(const QString& title, const QString& explanation) {
    m_title->setText(title);
    m_explanation->setText(explanation);
}

QPushButton* EmptyState::addButton(const QString& text, const char* role) {
    QPushButton* button = makeButton(text, role);
    m_buttons->addWidget(button);
    return button;
}

} // namespace solverscope
