#pragma once

#include "app/gui/jobs/run_arguments.hpp"

#include <QWidget>

class QCheckBox;
class QDoubleSpinBox;
class QHBoxLayout;
class QLineEdit;

namespace solverscope {

/// The two workers of an A/B, and the rules of its verdict.
class SidesRow : public QWidget {
    Q_OBJECT

public:
    explicit SidesRow(QWidget* parent = nullptr);

    [[nodiscard]] AbChoice choice() const;
    /// The workers of another machine cannot be chosen among the files of this one.
    void showRemote(bool remote);

signals:
    void changed();

private:
    QLineEdit* addWorker(QHBoxLayout* layout, const QString& title, const QString& whenEmpty);

    QLineEdit* m_baseline;
    QLineEdit* m_current;
    QDoubleSpinBox* m_budget;
    QCheckBox* m_simultaneous;
};

} // namespace solverscope
