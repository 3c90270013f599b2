#include "app/gui/pages/plan/commands_card.hpp"

#include "widgets/controls/controls.hpp"

#include <QCheckBox>
#include <QFormLayout>
#include <QLineEdit>

namespace solverscope {

CommandsCard::CommandsCard(QWidget* parent)
    : QWidget(parent), m_form(new QFormLayout),
      m_baseline(addField("Baseline command", "Side A, such as python3 old/train.py")),
      m_current(addField("Current command", "Side B, such as python3 new/train.py")),
      m_check(addField("Check command",
                       "Optional: it reads each run's output, and exits with 0 to accept it")),
      m_range(addField("NVTX range", "Optional: time only this range, without the start-up")),
      m_labels(addField("Labels", "Optional, for the Trend view: such as commit=3f2a9c1")),
      m_capture(new QCheckBox("Also trace both sides on the GPU, to find the causes")) {
    m_capture->setAccessibleName("Trace the commands");
    m_form->addRow(QString(), m_capture);
    m_form->setSpacing(8);
    connect(m_capture, &QCheckBox::toggled, this, &CommandsCard::changed);
    QLabel* how = makeParagraph(
        "The commands take turns in fresh processes until the verdict is clear. They start in the "
        "folder in which this window was started. No shell reads them, so write sh -c '…' for "
        "pipes or variables. The evidence stores no command line.",
        "muted");
    layOut(this, makeColumn({makeCard("Commands", {how, m_form, Stretch{}})}));
}

CommandChoice CommandsCard::choice() const {
    return {m_baseline->text().trimmed(),
            m_current->text().trimmed(),
            m_check->text().trimmed(),
            m_range->text().trimmed(),
            m_labels->text(),
            m_capture->isChecked()};
}

QLineEdit* CommandsCard::addField(const QString& title, const QString& hint) {
    auto* field = new QLineEdit;
    field->setAccessibleName(title);
    field->setPlaceholderText(hint);
    m_form->addRow(makeLabel(title, "muted"), field);
    connect(field, &QLineEdit::textChanged, this, &CommandsCard::changed);
    return field;
}

} // namespace solverscope
