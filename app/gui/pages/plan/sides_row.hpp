#pragma once

#include "app/gui/jobs/run_arguments.hpp"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QHBoxLayout;
class QLineEdit;
class QSpinBox;

namespace solverscope {

/// What a campaign compares. The menu "Kind" lists them in this order.
enum class CampaignKind { Candidates, TwoWorkers, TwoVariants, TwoCommands };

/// The two workers or the two variants of an A/B, and the rules of its verdict.
class SidesRow : public QWidget {
    Q_OBJECT

public:
    explicit SidesRow(QWidget* parent = nullptr);

    /// Throws Error if there are no variants to choose from.
    [[nodiscard]] AbChoice choice() const;
    /// Two variants are chosen among `sides`. For two commands, only the rules are shown.
    void showKind(CampaignKind kind, std::vector<Variant> sides);
    /// The workers of another machine cannot be chosen among the files of this one.
    void showRemote(bool remote);

signals:
    void changed();

private:
    void makeVariantChoice();
    QLineEdit* addWorker(QHBoxLayout* layout, const QString& title, const QString& whenEmpty);

    std::vector<Variant> m_sides;
    QWidget* m_workers;
    QWidget* m_variants;
    QComboBox* m_baselineVariant;
    QComboBox* m_currentVariant;
    QComboBox* m_phase;
    QSpinBox* m_solves;
    QLineEdit* m_baseline;
    QLineEdit* m_current;
    QDoubleSpinBox* m_budget;
    QCheckBox* m_simultaneous;
    QSpinBox* m_seconds;
};

} // namespace solverscope
