#pragma once

#include "profiler/model/plan.hpp"

#include <QWidget>

class QLabel;
class QLineEdit;

namespace solverscope {

class CheckList;

/// The plan's systems: built-in cases of any size, and the user's own matrix files.
class CasesCard : public QWidget {
    Q_OBJECT

public:
    explicit CasesCard(QWidget* parent = nullptr);

    void showPlan(const Plan& plan);
    void fillPlan(Plan& plan) const;

    /// Adds and checks a built-in case or a file. If it is neither, says so and returns false.
    bool addCase(const QString& nameOrFile);

signals:
    void changed();

private:
    void chooseFiles();

    CheckList* m_list;
    QLineEdit* m_entry;
    QLabel* m_problem;
};

} // namespace solverscope
