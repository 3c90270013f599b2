#include "app/gui/window/campaign_controller.hpp"

#include "app/gui/pages/plan/candidates_card.hpp"
#include "app/gui/pages/plan/plan_page.hpp"
#include "app/gui/pages/results/results_page.hpp"
#include "app/gui/window/run_bar.hpp"

#include <QMessageBox>
#include <QPushButton>
#include <QStackedWidget>

namespace solverscope {

CampaignController::CampaignController(QStackedWidget* pages, PlanPage* plan, ResultsPage* results,
                                       RunBar* bar, QObject* parent)
    : QObject(parent), m_pages(pages), m_plan(plan), m_results(results), m_bar(bar) {
    connect(m_pages, &QStackedWidget::currentChanged, this, &CampaignController::probeIfIdle);
    connect(m_plan, &PlanPage::runRequested, this, &CampaignController::start);
    connect(m_plan, &PlanPage::machineChosen, this, &CampaignController::probeIfIdle);
    connect(&m_probe, &CandidateProbe::waiting, &m_plan->candidates(),
            &CandidatesCard::showWaiting);
    connect(&m_probe, &CandidateProbe::failed, &m_plan->candidates(), &CandidatesCard::showProblem);
    connect(&m_probe, &CandidateProbe::answered, m_plan, &PlanPage::showOffer);
    connect(m_results, &ResultsPage::resumeWanted, this, &CampaignController::resume);
    connect(m_bar, &RunBar::cancelWanted, &m_runner, &CampaignRunner::cancel);
    connect(m_bar, &RunBar::resultsWanted, this, &CampaignController::follow);
    connect(&m_runner, &CampaignRunner::progressed, m_bar, &RunBar::showProgress);
    connect(&m_runner, &CampaignRunner::logged, this, &CampaignController::logged);
    connect(&m_runner, &CampaignRunner::finished, this, &CampaignController::finish);
    connect(&m_runner, &CampaignRunner::saved, this, [this] {
        if (m_following) {
            m_results->open({m_runner.folder()});
        }
    });
}

void CampaignController::start(const RunRequest& request) {
    m_probe.abandon();
    emit started();
    m_bar->showStarted();
    m_runner.start(request);
    if (m_runner.running()) {
        follow();
    }
}

void CampaignController::resume(const QString& folder, bool ab) {
    // Evidence stores no commands, so only the request that began an A/B knows its workers.
    // What `tune` has saved is an ordinary campaign, which `run` resumes.
    RunRequest request = folder == m_runner.folder() && !m_runner.request().tunes()
                             ? m_runner.request()
                             : RunRequest{{ab ? "ab" : "run", "--output", folder}, folder};
    if (!request.arguments.contains("--resume")) {
        request.arguments << "--resume";
    }
    start(request);
}

void CampaignController::follow() {
    m_following = true;
    m_pages->setCurrentWidget(m_results);
    if (m_runner.hasSaved()) {
        m_results->open({m_runner.folder()});
    } else if (m_runner.running() && m_runner.request().tunes()) {
        m_results->showNothing("Tuning", "Each solver gets a short trial. The ranking appears here "
                                         "once the best are being measured again.");
    } else if (m_runner.running()) {
        m_results->showNothing("Measuring", "Results appear here as each block finishes.");
    } else {
        m_results->showNothing("No results", "The campaign ended before it measured anything.");
    }
}

void CampaignController::finish(const CampaignOutcome& outcome) {
    emit ended(outcome);
    m_bar->showOutcome(outcome, m_runner.folder());
    if (m_following) {
        QWidget* page = m_runner.hasSaved() ? m_pages->currentWidget() : m_plan;
        follow();
        m_pages->setCurrentWidget(page);
    }
    probeIfIdle();
    if (m_results->loading()) {
        const auto done = [this, outcome] { emit resultsShown(outcome); };
        connect(m_results, &ResultsPage::settled, this, done, Qt::SingleShotConnection);
    } else {
        emit resultsShown(outcome);
    }
}

void CampaignController::probeIfIdle() {
    if (m_plan->isVisible() && !running()) {
        m_probe.ask();
    }
}

bool CampaignController::mayClose() {
    if (!running()) {
        return true;
    }
    QMessageBox question(QMessageBox::NoIcon, "SolverScope",
                         "A campaign is running. Closing stops it; the finished blocks are kept, "
                         "and it can be resumed.",
                         QMessageBox::Close | QMessageBox::Cancel, m_pages->window());
    question.button(QMessageBox::Close)->setText("Stop and close");
    question.button(QMessageBox::Cancel)->setText("Keep running");
    question.setDefaultButton(QMessageBox::Cancel);
    return question.exec() == QMessageBox::Close;
}

} // namespace solverscope
