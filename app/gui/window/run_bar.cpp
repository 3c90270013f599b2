#include "app/gui/window/run_bar.hpp"

#include "widgets/controls/controls.hpp"
#include "widgets/style/text.hpp"

#include <QProgressBar>

namespace solverscope {

RunBar::RunBar(QWidget* parent)
    : QFrame(parent), m_status(makeParagraph({})), m_progress(new QProgressBar),
      m_timeLeft(makeLabel({}, "muted")), m_cancel(makeButton("Cancel")) {
    setProperty("role", "bar");
    m_status->setObjectName("status");
    m_progress->setAccessibleName("Progress");
    m_progress->setRange(0, 1000);
    m_progress->setTextVisible(false);
    m_progress->setFixedWidth(220);
    m_timeLeft->setMinimumWidth(100);
    QPushButton* results = makeButton("Show this campaign");

    layOut(this, makeRow({{m_status, 1}, m_progress, m_timeLeft, results, m_cancel}),
           {16, 5, 16, 5}, 10);

    connect(results, &QPushButton::clicked, this, &RunBar::resultsWanted);
    connect(m_cancel, &QPushButton::clicked, this, [this] {
        m_cancel->setEnabled(false);
        m_status->setText("Cancelling…");
        emit cancelWanted();
    });
    hide();
}

void RunBar::showStarted() {
    m_status->setText("Starting…");
    m_progress->setValue(0);
    m_timeLeft->clear();
    m_cancel->setEnabled(true);
    for (QWidget* part : std::initializer_list<QWidget*>{m_progress, m_timeLeft, m_cancel, this}) {
        part->show();
    }
}

void RunBar::showProgress(const ProgressEvent& event) {
    m_status->setText(toQt(event.text));
    if (event.fraction) {
        m_progress->setValue(qRound(*event.fraction * m_progress->maximum()));
    }
    if (event.secondsLeft) {
        m_timeLeft->setText(toQt(durationText(*event.secondsLeft)) + " left");
    }
}

void RunBar::showOutcome(const CampaignOutcome& outcome, const QString& folder) {
    m_status->setText(outcome.cancelled && !outcome.saved ? "Cancelled before anything was saved."
                      : outcome.cancelled ? "Cancelled. Any finished blocks are in " + folder
                      : !outcome.problem.isEmpty()
                          ? "The campaign stopped; the log has the details."
                      : outcome.exitCode == 0 ? "Finished. The evidence is in " + folder
                      : outcome.exitCode == kInconclusiveCode
                          ? "Finished, inconclusive. See " + folder
                          : "Finished, with a failure or a regression. See " + folder);
    m_progress->hide();
    m_timeLeft->hide();
    m_cancel->hide();
}

} // namespace solverscope
