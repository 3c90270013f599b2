#pragma once

#include <QWidget>

class QLineEdit;

namespace solverscope {

/// Edits chosenLauncher().
class LauncherRow : public QWidget {
    Q_OBJECT

public:
    explicit LauncherRow(QWidget* parent = nullptr);

signals:
    /// With each key.
    void changed();
    /// The user has finished typing, so the launcher may be tried.
    void settled();

private:
    void choose();

    QLineEdit* m_command;
    QLineEdit* m_program;
};

} // namespace solverscope
