#include "app/gui/pages/plan/solver_dialog.hpp"

#include "widgets/controls/controls.hpp"

#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QRegularExpression>

namespace solverscope {

QString PythonSolver::text() const {
    return source + ':' + function + (arrays.isEmpty() ? "" : ':' + arrays);
}

SolverDialog::SolverDialog(QWidget* parent)
    : QDialog(parent), m_source(new QLineEdit), m_function(new QLineEdit), m_arrays(new QComboBox),
      m_problem(makeParagraph({}, "problem")), m_keep(makeButton("Keep solver", "primary")) {
    setWindowTitle("Python solver");
    m_source->setAccessibleName("File or module");
    m_source->setPlaceholderText("Such as mine.py, or scipy.sparse.linalg");
    m_function->setAccessibleName("Function");
    m_function->setPlaceholderText("Such as solve, or cg");
    m_arrays->setAccessibleName("Arrays");
    m_arrays->addItem("NumPy and SciPy, on the CPU", QString(""));
    m_arrays->addItem("CuPy, on the GPU", QString("cupy"));
    m_arrays->addItem("PyTorch, on the GPU", QString("torch"));
    QPushButton* browse = makeButton("Browse…");
    QPushButton* cancel = makeButton("Cancel");
    cancel->setAccessibleName("Discard solver");
    m_keep->setDefault(true);

    auto* form = new QFormLayout;
    form->setHorizontalSpacing(14);
    form->addRow(makeLabel("File or module", "muted"), makeRow({{m_source, 1}, Gap{6}, browse}));
    form->addRow(makeLabel("Function", "muted"), m_function);
    form->addRow(makeLabel("Arrays", "muted"), m_arrays);
    QLabel* purpose = makeParagraph(
        "The function is called like SciPy's cg, as f(A, b, x0=, rtol=, atol=, maxiter=), "
        "with the keywords that it accepts. It returns x, or x and info.",
        "muted");
    layOut(this, makeColumn({purpose, form, Stretch{1}, makeRow({{m_problem, 1}, cancel, m_keep})}),
           {16, 14, 16, 14}, 10);
    resize(580, 220);

    connect(m_source, &QLineEdit::textChanged, this, &SolverDialog::check);
    connect(m_function, &QLineEdit::textChanged, this, &SolverDialog::check);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_keep, &QPushButton::clicked, this, &QDialog::accept);
    connect(browse, &QPushButton::clicked, this, [this] {
        const QString file =
            QFileDialog::getOpenFileName(this, "Python solver", {}, "Python (*.py)");
        if (!file.isEmpty()) {
            m_source->setText(file);
        }
    });
}

void SolverDialog::edit(const PythonSolver& solver, const QStringList& takenNames) {
    m_takenNames = takenNames;
    m_source->setText(solver.source);
    m_function->setText(solver.function);
    m_arrays->setCurrentIndex(solver.arrays.isEmpty() ? 0 : m_arrays->findData(solver.arrays));
    check();
    open();
}

PythonSolver SolverDialog::solver() const {
    return {m_source->text().trimmed(), m_function->text().trimmed(),
            m_arrays->currentData().toString()};
}

void SolverDialog::check() {
    static const QRegularExpression identifier(R"(\A\w*\z)",
                                               QRegularExpression::UseUnicodePropertiesOption);
    const PythonSolver made = solver();
    m_problem->setText(
        !identifier.match(made.function).hasMatch() ? "Give only the function's name."
        : m_takenNames.contains(made.function)      ? "The name " + made.function + " is taken."
                                                    : "");
    m_keep->setEnabled(m_problem->text().isEmpty() && !made.source.isEmpty() &&
                       !made.function.isEmpty());
}

} // namespace solverscope
