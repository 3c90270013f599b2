#include "app/gui/window/lesson_controller.hpp"

#include "app/gui/pages/learn/learn_page.hpp"
#include "app/gui/pages/learn/lesson_bar.hpp"

#include <utility>

namespace solverscope {

LessonController::LessonController(LearnPage* page, LessonBar* bar, CampaignController& campaigns)
    : m_bar(bar), m_campaigns(campaigns) {
    connect(page, &LearnPage::lessonWanted, bar,
            [bar](const Lesson& lesson) { bar->start(lesson); });
    connect(page, &LearnPage::measurementWanted, this, [this](const Lesson& lesson) {
        m_measured = &lesson;
        m_folders.clear();
        measureNext();
    });
    connect(&campaigns, &CampaignController::ended, this, &LessonController::takeOutcome,
            Qt::QueuedConnection);
    connect(bar, &LessonBar::finished, page, &LearnPage::markFinished);
}

void LessonController::measureNext() {
    const QStringList arguments = m_measured->runs[m_folders.size()];
    m_folders << freshEvidenceFolder();
    m_bar->leave();
    m_campaigns.start({arguments + QStringList{"--output", m_folders.back()}, m_folders.back()});
}

void LessonController::takeOutcome(const CampaignOutcome& outcome) {
    if (m_measured == nullptr) {
        return;
    }
    // A failed gate or an inconclusive verdict may be just what the lesson is about.
    if (outcome.cancelled || !outcome.problem.isEmpty()) {
        m_measured = nullptr;
    } else if (m_folders.size() < m_measured->runs.size()) {
        measureNext();
    } else {
        m_bar->start(*std::exchange(m_measured, nullptr), m_folders);
    }
}

} // namespace solverscope
