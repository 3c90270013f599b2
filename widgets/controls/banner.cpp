#include "widgets/controls/banner.hpp"

#include "widgets/controls/controls.hpp"

namespace solverscope {

Banner::Banner(QWidget* parent) : QFrame(parent), m_text(makeParagraph({})) {
    setProperty("role", "banner");
    setAccessibleName("Problem");
    QPushButton* stop = makeButton("Dismiss");
    connect(stop, &QPushButton::clicked, this, &QWidget::hide);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(14, 6, 8, 6);
    layout->addWidget(m_text, 1);
    layout->addWidget(stop, 0, Qt::AlignTop);
    hide();
}

void Banner::showProblem(const QString& text) {
    m_text->setText(text);
    setAccessibleDescription(text);
    show();
}

QString Banner::text() const {
    return m_text->text();
}

} // namespace solverscope
