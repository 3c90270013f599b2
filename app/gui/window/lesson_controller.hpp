#pragma once

#include "app/gui/window/campaign_controller.hpp"

namespace solverscope {

class LearnPage;
class LessonBar;
struct Lesson;

/// Starts the lessons chosen on the Learn page. For "Measure it first", it runs the lesson's
/// campaigns one after the other, and then starts the lesson on their evidence.
class LessonController : public QObject {
public:
    LessonController(LearnPage* page, LessonBar* bar, CampaignController& campaigns);

private:
    void measureNext();
    void takeOutcome(const CampaignOutcome& outcome);

    LessonBar* m_bar;
    CampaignController& m_campaigns;
    const Lesson* m_measured = nullptr;
    QStringList m_folders; ///< The evidence measured for that lesson so far.
};

} // namespace solverscope
