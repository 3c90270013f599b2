#pragma once

#include "app/gui/jobs/latest_job.hpp"
#include "app/gui/pages/learn/lesson.hpp"

#include <QFrame>

class QComboBox;
class QHBoxLayout;
class QLabel;
class QPushButton;

namespace solverscope {

/// Tells a lesson step by step, below the real views, which it asks to show each step.
class LessonBar : public QFrame {
    Q_OBJECT

public:
    explicit LessonBar(QWidget* parent = nullptr);

    /// On these folders and traces, or else on the lesson's samples. Steps count from 1.
    void start(const Lesson& lesson, const QStringList& paths = {}, int step = 1);
    void leave();

    /// Leaves only what a slide needs.
    void hideTools();

    [[nodiscard]] bool busy() const { return m_job.busy() || m_saving.busy(); }
    /// The user's file that is open, if one is.
    [[nodiscard]] QString notesFile() const;
    /// Those with which solverscope-gui opens at this step; none without a lesson.
    [[nodiscard]] QStringList arguments() const;

signals:
    void sceneWanted(const solverscope::Scene& scene);
    void finished(const QString& lessonName);
    void failed(const QString& reason);

private:
    void goTo(int index);
    void askAndSaveSlides();
    void offerChoices(const std::vector<LessonChoice>& choices);

    std::optional<Lesson> m_lesson;
    QStringList m_paths;
    std::vector<LessonStep> m_steps;
    int m_index = 0;
    QComboBox* m_title;
    QLabel* m_place;
    QLabel* m_text;
    QHBoxLayout* m_choices;
    QLabel* m_reply;
    QPushButton* m_back;
    QPushButton* m_next;
    QWidget* m_tools;
    LatestJob m_job;
    LatestJob m_saving;
};

} // namespace solverscope
