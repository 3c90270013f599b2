#pragma once

#include "app/gui/jobs/run_arguments.hpp"

#include <QWidget>

class QCheckBox;
class QFormLayout;
class QLineEdit;

namespace solverscope {

/// The two commands of an A/B, and what is checked, timed and traced of them.
class CommandsCard : public QWidget {
    Q_OBJECT

public:
    explicit CommandsCard(QWidget* parent = nullptr);

    [[nodiscard]] CommandChoice choice() const;

signals:
    void changed();

private:
    QLineEdit* addField(const QString& title, const QString& hint);

    QFormLayout* m_form;
    QLineEdit* m_baseline;
    QLineEdit* m_current;
    QLineEdit* m_check;
    QLineEdit* m_range;
    QLineEdit* m_labels;
    QCheckBox* m_capture;
};

} // namespace solverscope
