// The campaign that runs behind the pages.

#include "app/gui/window/main_window.hpp"

#include "app/gui/pages/plan/candidates_card.hpp"
#include "app/gui/pages/plan/plan_page.hpp"
#include "app/gui/pages/results/results_page.hpp"
#include "app/gui/window/run_bar.hpp"
#include "widgets/controls/banner.hpp"

#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QStackedWidget>

namespace solverscope {

void MainWindow::connectCampaign() {
    connect(m_plan, &PlanPage::runRequested, this, &MainWindow::startCampaign);
    connect(m_plan, &PlanPage::machineChosen, this, &MainWindow::probeIfIdle);
    connect(&m_probe, &CandidateProbe::waiting, &m_plan->candidates(),
            &CandidatesCard::showWaiting);
    connect(m_results, &ResultsPage::resumeWanted, this, &MainWindow::resumeCampaign);
    connect(m_runBar, &RunBar::cancelWanted, &m_runner, &CampaignRunner::cancel);
    connect(m_runBar, &RunBar::resultsWanted, this, &MainWindow::followCampaign);
    connect(&m_runner, &CampaignRunner::progressed, m_runBar, &RunBar::showProgress);
    connect(&m_runner, &CampaignRunner::logged, this, &MainWindow::logged);
    connect(&m_runner, &CampaignRunner::logged, m_log, &QPlainTextEdit::appendPlainText);
    connect(&m_runner, &CampaignRunner::finished, this, &MainWindow::endCampaign);
    connect(&m_runner, &CampaignRunner::saved, this, [this] {
        if (m_following) {
            m_results->open({m_runner.folder()});
        }
    });
}

void MainWindow::startCampaign(const RunRequest& request) {
    m_probe.abandon();
    m_banner->hide();
    setMeasuring(true);
    m_runBar->showStarted();
    m_runner.start(request);
    if (m_runner.running()) {
        followCampaign();
    }
}

void MainWindow::resumeCampaign(const QString& folder, bool ab) {
    // Evidence stores no commands, so only the request that began an A/B knows its workers.
    RunRequest request = folder == m_runner.folder()
                             ? m_runner.request()
                             : RunRequest{{ab ? "ab" : "run", "--output", folder}, folder};
    if (!request.arguments.contains("--resume")) {
        request.arguments << "--resume";
    }
    startCampaign(request);
}

void MainWindow::followCampaign() {
    m_following = true;
    m_pages->setCurrentWidget(m_results);
    if (m_runner.hasSaved()) {
        m_results->open({m_runner.folder()});
    } else if (m_runner.running()) {
        m_results->showNothing("Measuring", "Results appear here as each block finishes.");
    } else {
        m_results->showNothing("No results", "The campaign ended before it measured anything.");
    }
}

void MainWindow::endCampaign(const CampaignOutcome& outcome) {
    setMeasuring(false);
    m_runBar->showOutcome(outcome, m_runner.folder());
    m_log->appendPlainText(outcome.report);
    if (!outcome.problem.isEmpty()) {
        m_banner->showProblem(outcome.problem);
    }
    if (m_following) {
        QWidget* page = m_runner.hasSaved() ? m_pages->currentWidget() : m_plan;
        followCampaign();
        m_pages->setCurrentWidget(page);
    }
    probeIfIdle();
    if (m_results->loading()) {
        const auto done = [this, outcome] { emit campaignDone(outcome); };
        connect(m_results, &ResultsPage::settled, this, done, Qt::SingleShotConnection);
    } else {
        emit campaignDone(outcome);
    }
}

bool MainWindow::mayStopCampaign() {
    QMessageBox question(QMessageBox::NoIcon, "SolverScope",
                         "A campaign is running. Closing stops it; the finished blocks are kept, "
                         "and it can be resumed.",
                         QMessageBox::Close | QMessageBox::Cancel, this);
    question.button(QMessageBox::Close)->setText("Stop and close");
    question.button(QMessageBox::Cancel)->setText("Keep running");
    question.setDefaultButton(QMessageBox::Cancel);
    return question.exec() == QMessageBox::Close;
}

} // namespace solverscope
