#pragma once

#include "app/gui/jobs/run_arguments.hpp"

#include <QWidget>

class QComboBox;
class QPushButton;
class QSpinBox;

namespace solverscope {

/// The choices of `solverscope tune`, and its button.
class TuneBox : public QWidget {
    Q_OBJECT

public:
    explicit TuneBox(QWidget* parent = nullptr);

    [[nodiscard]] TuneChoice choice() const;
    /// The button's tooltip gives the command, or else the problem that disables the button.
    void showCommand(const QString& command, const QString& problem);

signals:
    void changed();
    void tuneWanted();

private:
    QSpinBox* m_solves;
    QSpinBox* m_seconds;
    QComboBox* m_solvers;
    QPushButton* m_tune;
};

} // namespace solverscope
