#pragma once

#include "app/gui/jobs/campaign_runner.hpp"
#include "app/gui/jobs/candidate_probe.hpp"

class QStackedWidget;

namespace solverscope {

class PlanPage;
class ResultsPage;
class RunBar;

/// Starts and resumes campaigns, and shows their progress and results. Between campaigns, it asks
/// which candidates can run.
class CampaignController : public QObject {
    Q_OBJECT
public:
    CampaignController(QStackedWidget* pages, PlanPage* plan, ResultsPage* results, RunBar* bar,
                       QObject* parent);

    void start(const RunRequest& request);
    [[nodiscard]] bool running() const { return m_runner.running(); }

    /// Keeps further results of the campaign from replacing what the Results page shows.
    void stopFollowing() { m_following = false; }

    /// Asks for the candidates if the Plan page is visible and no campaign runs.
    void probeIfIdle();

    /// Returns true if no campaign runs, or if the user agrees to stop it.
    bool mayClose();

signals:
    void logged(const QString& line);
    void started();
    void ended(const solverscope::CampaignOutcome& outcome);
    /// Follows ended(), once the last results have loaded.
    void resultsShown(const solverscope::CampaignOutcome& outcome);

private:
    void resume(const QString& folder, bool ab);
    void follow();
    void finish(const CampaignOutcome& outcome);

    QStackedWidget* m_pages;
    PlanPage* m_plan;
    ResultsPage* m_results;
    RunBar* m_bar;
    bool m_following = false; ///< Whether the Results page shows the campaign.
    CandidateProbe m_probe;
    CampaignRunner m_runner{this};
};

} // namespace solverscope
