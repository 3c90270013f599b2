#pragma once

#include "app/gui/jobs/cli_process.hpp"

#include <QFrame>

class QFormLayout;
class QLabel;
class QPushButton;

namespace solverscope {

/// A summary of `solverscope doctor`. That takes some seconds, so its last answer is remembered.
class MachineCard : public QFrame {
    Q_OBJECT

public:
    explicit MachineCard(QWidget* parent = nullptr);

    /// Unless an answer of the last day is remembered.
    void checkIfStale();
    /// No check runs beside a campaign.
    void setMeasuring(bool measuring);
    [[nodiscard]] bool busy() const { return m_process.running(); }

private:
    void check();
    void takeAnswer(int exitCode, const QString& problem);
    void showRemembered();

    QFormLayout* m_lines;
    QLabel* m_state;
    QPushButton* m_check;
    bool m_measuring = false;
    CliProcess m_process{this};
};

} // namespace solverscope
