#pragma once

#include <QDialog>

class QComboBox;
class QLabel;
class QLineEdit;

namespace solverscope {

/// A Python function with the signature of SciPy's cg.
struct PythonSolver {
    QString source;   ///< A file or a module.
    QString function; ///< It also names the candidate.
    QString arrays;   ///< "cupy" or "torch"; empty for NumPy's.

    /// The value of --solver.
    [[nodiscard]] QString text() const;
};

class SolverDialog : public QDialog {
    Q_OBJECT

public:
    explicit SolverDialog(QWidget* parent = nullptr);

    /// Opens the dialog.
    void edit(const PythonSolver& solver, const QStringList& takenNames);
    [[nodiscard]] PythonSolver solver() const;

private:
    void check();

    QStringList m_takenNames;
    QLineEdit* m_source;
    QLineEdit* m_function;
    QComboBox* m_arrays;
    QLabel* m_problem;
    QPushButton* m_keep;
};

} // namespace solverscope
