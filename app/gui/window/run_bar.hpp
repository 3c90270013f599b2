#pragma once

#include "app/gui/jobs/campaign_runner.hpp"

#include <QFrame>

class QLabel;
class QProgressBar;
class QPushButton;

namespace solverscope {

/// The campaign's state, below every page. It changes only on an event, and never animates.
class RunBar : public QFrame {
    Q_OBJECT

public:
    explicit RunBar(QWidget* parent = nullptr);

    void showStarted();
    void showProgress(const ProgressEvent& event);
    void showOutcome(const CampaignOutcome& outcome, const QString& folder);

signals:
    void cancelWanted();
    void resultsWanted();

private:
    QLabel* m_status;
    QProgressBar* m_progress;
    QLabel* m_timeLeft;
    QPushButton* m_cancel;
};

} // namespace solverscope
