#pragma once

#include "app/gui/jobs/campaign_runner.hpp"
#include "app/gui/pages/learn/lesson.hpp"

#include <QWidget>

class QLabel;
class QPushButton;

namespace solverscope {

/// The lessons, to take on the samples or on campaigns that are run for them.
class LearnPage : public QWidget {
    Q_OBJECT

public:
    explicit LearnPage(QWidget* parent = nullptr);

    void setMeasuring(bool measuring);
    /// If the campaign was a lesson's, goes on with its next one or with the lesson.
    void takeOutcome(const CampaignOutcome& outcome);
    /// It is remembered.
    void markFinished(const QString& lessonName);

signals:
    void runRequested(const solverscope::RunRequest& request);
    /// No paths stand for the samples.
    void lessonWanted(const solverscope::Lesson& lesson, const QStringList& paths);

private:
    QWidget* makeLessonCard(const Lesson& lesson);
    void showFinished();
    void measureNext();

    QMap<QString, QLabel*> m_marks;
    QList<QPushButton*> m_measureButtons;
    const Lesson* m_measured = nullptr;
    QStringList m_folders; ///< Of its campaigns so far.
};

} // namespace solverscope
