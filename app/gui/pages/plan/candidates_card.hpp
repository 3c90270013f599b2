#pragma once

#include "profiler/model/candidate.hpp"
#include "profiler/model/plan.hpp"

#include <QWidget>

class QLabel;

namespace solverscope {

class CheckList;
class VariantList;

/// The plan's solvers. One that cannot run says why; if it stays checked, the evidence lists
/// it as ineligible.
class CandidatesCard : public QWidget {
    Q_OBJECT

public:
    explicit CandidatesCard(QWidget* parent = nullptr);

    void showPlan(const Plan& plan);
    void fillPlan(Plan& plan) const;

    /// The options that add the Python solvers, which a plan never holds.
    [[nodiscard]] QStringList solverArguments() const;
    /// What can be a side of an A/B: the variants, the Python solvers and the candidates.
    [[nodiscard]] std::vector<Variant> possibleSides() const;

    void showOffer(const std::vector<Candidate>& candidates);
    /// Forgets the offer, which may have been another machine's.
    void showWaiting(const QString& text);
    void showProblem(const QString& reason);

signals:
    void changed();

protected:
    void changeEvent(QEvent* event) override;

private:
    void decorate();

    CheckList* m_list;
    QLabel* m_status;
    VariantList* m_own;
    std::vector<Candidate> m_offer;
};

} // namespace solverscope
