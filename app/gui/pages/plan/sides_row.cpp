#include "app/gui/pages/plan/sides_row.hpp"

#include "profiler/system/shell_words.hpp"
#include "widgets/controls/controls.hpp"
#include "widgets/style/text.hpp"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QLineEdit>

namespace solverscope {

SidesRow::SidesRow(QWidget* parent)
    : QWidget(parent), m_budget(new QDoubleSpinBox), m_simultaneous(new QCheckBox("Simultaneous")) {
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    m_baseline = addWorker(layout, "Baseline", "A worker's command; none: a self-test");
    m_current = addWorker(layout, "Current", {});
    m_budget->setAccessibleName("Budget");
    m_budget->setToolTip("The slowdown that counts as a regression");
    m_budget->setDecimals(1);
    m_budget->setRange(0.1, 100);
    m_budget->setSuffix("%");
    m_budget->setValue(100 * VerdictRules().maxRegression);
    m_simultaneous->setAccessibleName("Simultaneous");
    m_simultaneous->setToolTip("Widen the intervals, so that they hold for all rows at once");
    layout->addWidget(makeLabel("Budget", "muted"));
    layout->addWidget(m_budget);
    layout->addWidget(m_simultaneous);
    connect(m_budget, &QDoubleSpinBox::valueChanged, this, &SidesRow::changed);
    connect(m_simultaneous, &QCheckBox::toggled, this, &SidesRow::changed);
}

AbChoice SidesRow::choice() const {
    return {
        m_baseline->text().trimmed(),
        m_current->text().trimmed(),
        {.maxRegression = m_budget->value() / 100, .simultaneous = m_simultaneous->isChecked()}};
}

void SidesRow::showRemote(bool remote) {
    m_current->setPlaceholderText(remote ? "Its command on the remote machine"
                                         : "This build's worker");
    for (QPushButton* choose : findChildren<QPushButton*>()) {
        choose->setEnabled(!remote);
    }
}

QLineEdit* SidesRow::addWorker(QHBoxLayout* layout, const QString& title,
                               const QString& whenEmpty) {
    auto* command = new QLineEdit;
    command->setAccessibleName(title);
    command->setPlaceholderText(whenEmpty);
    QPushButton* choose = makeButton("…");
    choose->setAccessibleName("Choose: " + title);
    connect(command, &QLineEdit::textChanged, this, &SidesRow::changed);
    connect(choose, &QPushButton::clicked, this, [this, command, title] {
        const QString file = QFileDialog::getOpenFileName(this, title + " worker");
        if (!file.isEmpty()) {
            command->setText(toQt(joinWords(std::vector{file.toStdString()})));
        }
    });
    layout->addWidget(makeLabel(title, "muted"));
    layout->addWidget(command, 1);
    layout->addWidget(choose);
    return command;
}

} // namespace solverscope
