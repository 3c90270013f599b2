#include "widgets/controls/task_bar.hpp"

#include "widgets/controls/controls.hpp"

#include <QProgressBar>

namespace solverscope {

TaskBar::TaskBar(const QString& cancelText, QWidget* parent)
    : QFrame(parent), m_text(makeParagraph({})), m_progress(new QProgressBar) {
    setRole(this, "card");
    m_progress->setTextVisible(false);
    m_progress->setFixedWidth(220);
    QPushButton* cancel = makeButton(cancelText);
    connect(cancel, &QPushButton::clicked, this, &TaskBar::cancelWanted);
    layOut(this, makeRow({{m_text, 1}, m_progress, cancel}), {14, 5, 8, 5});
    m_delay.setSingleShot(true);
    m_delay.setInterval(300);
    connect(&m_delay, &QTimer::timeout, this, &QWidget::show);
    hide();
}

void TaskBar::showProgress(const QString& text, int done, int total) {
    m_text->setText(text);
    m_progress->setAccessibleName(text);
    m_progress->setRange(0, total);
    m_progress->setValue(done);
    if (isHidden() && !m_delay.isActive()) {
        m_delay.start();
    }
}

void TaskBar::finish() {
    m_delay.stop();
    hide();
}

} // namespace solverscope
