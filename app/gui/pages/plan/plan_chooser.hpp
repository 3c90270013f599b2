#pragma once

#include "app/gui/jobs/run_arguments.hpp"

#include <QWidget>

class QComboBox;
class QLabel;

namespace solverscope {

/// Chooses the plan that the page starts from: a custom one, a preset, or a plan file.
class PlanChooser : public QWidget {
    Q_OBJECT

public:
    explicit PlanChooser(QWidget* parent = nullptr);

    /// Both throw Error.
    void choosePreset(const QString& name);
    void chooseFile(const QString& file);

    [[nodiscard]] const NamedPlan& base() const;
    /// Whether it is the plan that the page opens with.
    [[nodiscard]] bool custom() const;

signals:
    void chosen();

private:
    void add(const QString& title, const QString& description, NamedPlan plan);
    void choose(int index);

    std::vector<NamedPlan> m_plans;
    QStringList m_descriptions;
    QComboBox* m_combo;
    QLabel* m_description;
};

} // namespace solverscope
