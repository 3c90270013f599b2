#include "app/gui/pages/plan/launcher_row.hpp"

#include "app/gui/jobs/launcher_choice.hpp"
#include "widgets/controls/controls.hpp"

#include <QLineEdit>

namespace solverscope {

LauncherRow::LauncherRow(QWidget* parent)
    : QWidget(parent), m_command(new QLineEdit(chosenLauncher().command)),
      m_program(new QLineEdit(chosenLauncher().program)) {
    m_command->setAccessibleName("Run on");
    m_command->setPlaceholderText("This machine; or such as: ssh HOST");
    m_command->setToolTip("The prefix that runs a command on another machine, such as 'ssh HOST' "
                          "or 'srun --gpus=1'.\nIt has to log in without asking anything.");
    m_program->setAccessibleName("Its solverscope");
    m_program->setPlaceholderText("Its solverscope, if not on its PATH");
    m_program->setToolTip("The path of solverscope on that machine");
    layOut(this, makeRow({{m_command, 3}, {m_program, 2}}));
    m_program->setHidden(!chosenLauncher().remote());
    for (const QLineEdit* field : {m_command, m_program}) {
        connect(field, &QLineEdit::textChanged, this, &LauncherRow::choose);
        connect(field, &QLineEdit::editingFinished, this, &LauncherRow::settled);
    }
}

void LauncherRow::choose() {
    chooseLauncher({m_command->text().trimmed(), m_program->text().trimmed()});
    m_program->setHidden(!chosenLauncher().remote());
    emit changed();
}

} // namespace solverscope
