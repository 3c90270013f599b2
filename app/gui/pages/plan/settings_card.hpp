#pragma once

#include "profiler/model/candidate.hpp"
#include "profiler/model/plan.hpp"

#include <QWidget>

class QCheckBox;
class QFormLayout;
class QGridLayout;
class QSpinBox;

namespace solverscope {

/// The plan's configurations, and how much to measure.
class SettingsCard : public QWidget {
    Q_OBJECT

public:
    explicit SettingsCard(QWidget* parent = nullptr);

    void showPlan(const Plan& plan);
    void fillPlan(Plan& plan) const;
    void showOffer(const std::vector<Candidate>& candidates);

    /// An A/B has no passes, since its order sets the number of blocks.
    void offerPasses(bool offered);

signals:
    void changed();

private:
    using Boxes = std::vector<QCheckBox*>;

    /// Adds boxes for those of `names` that have none, and shows the offered and the checked ones.
    void listPreconditioners(const std::vector<std::string>& names);

    QGridLayout* addGrid(const QString& title);
    QCheckBox* addBox(QGridLayout* grid, const QString& title, const QString& name,
                      const QString& meaning);
    Boxes addChoices(const QString& title, const QStringList& names, const QString& meaning);
    QSpinBox* makeNumber(const QString& title, int most, const QString& meaning);

    std::vector<Candidate> m_offer{Candidate()}; ///< The protocol's defaults, until an answer.
    QFormLayout* m_form;
    Boxes m_scopes;
    QGridLayout* m_preconditionerGrid;
    std::vector<std::string> m_preconditionerNames;
    Boxes m_preconditioners;
    Boxes m_modes;
    Boxes m_fused;
    QSpinBox* m_rounds;
    QSpinBox* m_passes;
    QCheckBox* m_capture;
    QCheckBox* m_history;
};

} // namespace solverscope
