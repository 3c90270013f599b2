#pragma once

#include "app/gui/pages/plan/solver_dialog.hpp"
#include "profiler/model/candidate.hpp"

class QListWidget;

namespace solverscope {

class VariantDialog;

/// The solvers that the user adds to the candidates: variants, and then Python functions.
class VariantList : public QWidget {
    Q_OBJECT

public:
    explicit VariantList(QWidget* parent = nullptr);

    void showOffer(const std::vector<Candidate>& candidates);
    void setVariants(std::vector<Variant> variants);

    [[nodiscard]] const std::vector<Variant>& variants() const { return m_variants; }
    [[nodiscard]] const std::vector<PythonSolver>& solvers() const { return m_solvers; }

signals:
    void changed();

private:
    /// An index at the end of the variants or the solvers stands for a new one.
    void editVariant(std::size_t index);
    void editSolver(std::size_t index);
    void editCurrent();
    void removeCurrent();
    void relist(std::size_t currentRow);
    [[nodiscard]] QStringList namesBut(const QString& name) const;

    std::vector<Variant> m_variants;
    std::vector<PythonSolver> m_solvers;
    std::size_t m_edited = 0;
    QListWidget* m_list;
    QPushButton* m_edit;
    QPushButton* m_remove;
    VariantDialog* m_variantDialog;
    SolverDialog* m_solverDialog;
};

} // namespace solverscope
