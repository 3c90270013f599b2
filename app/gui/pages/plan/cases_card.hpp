#pragma once

#include "profiler/model/plan.hpp"

#include <QWidget>

#include <map>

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
    /// Among these, NAME_b becomes the right-hand side of NAME, and is no case itself.
    void addFiles(const QStringList& files);

    /// The case that was last clicked or added, whether or not it is checked.
    [[nodiscard]] CaseSource current() const;
    void setCurrentRhs(const std::optional<std::string>& file);

signals:
    void changed();
    void filesChosen(const QStringList& files);

private:
    void chooseFiles();
    void list(const QString& key, const CaseSource& source);
    void makeCurrent(const QString& key);

    /// By the names of the list's entries. A plan may have one matrix with several right-hand
    /// sides.
    std::map<QString, CaseSource> m_sources;
    QString m_current;
    CheckList* m_list;
    QLineEdit* m_entry;
    QLabel* m_problem;
};

} // namespace solverscope
