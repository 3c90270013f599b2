#pragma once

#include "app/gui/jobs/latest_job.hpp"
#include "profiler/model/plan.hpp"

#include <QWidget>

class QLabel;
class QPushButton;

namespace solverscope {

class PatternView;
struct MatrixSurvey;

/// One case: its sparsity pattern, its facts and its right-hand side.
class MatrixCard : public QWidget {
    Q_OBJECT

public:
    /// `footer` goes at the bottom of the card.
    explicit MatrixCard(QWidget* footer, QWidget* parent = nullptr);

    void showCase(const CaseSource& source);
    /// Reads the matrix again even if it is the one on show, since its file may have changed.
    void reread();
    /// No matrix starts being read while a campaign measures.
    void setMeasuring(bool measuring);

    [[nodiscard]] bool busy() const { return m_reading.busy(); }

signals:
    /// Empty: the case's default.
    void rhsChosen(const std::optional<std::string>& file);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeRhsRow();
    void readIfDue();
    void showSurvey(const MatrixSurvey& survey);
    void showMessage(const QString& text, const char* role);
    void showRhs();

    CaseSource m_source;
    bool m_due = false;
    bool m_measuring = false;
    std::optional<bool> m_holdsRhs; ///< Empty until the matrix has been read.
    QLabel* m_name;
    PatternView* m_pattern;
    QWidget* m_facts;
    QLabel* m_values;
    QLabel* m_message;
    QLabel* m_rhs;
    QPushButton* m_rhsMenu;
    LatestJob m_reading;
};

} // namespace solverscope
