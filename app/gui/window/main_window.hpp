#pragma once

#include "app/gui/scene/scene.hpp"
#include "app/gui/window/lesson_controller.hpp"

#include <QWidget>

class QPlainTextEdit;

namespace solverscope {

class Banner;
class PageRail;
class StartPage;
class ToolsPage;
class TracesPage;

/// Holds the pages, opens evidence and traces in them, and passes requests between them.
class MainWindow : public QWidget {
    Q_OBJECT

public:
    explicit MainWindow(QWidget* parent = nullptr);
    ~MainWindow() override;

    /// Evidence folders on the Results page, traces on the Traces page, matrices in the plan,
    /// and a file of notes as a lesson.
    void openPaths(const QStringList& paths);
    void openEvidence(const QStringList& paths);

    /// Opens what the scene has, in place of what is open.
    void showScene(const Scene& scene);
    [[nodiscard]] Scene scene() const;

    /// On these folders and traces, or else on the samples.
    void startLesson(const Lesson& lesson, const QStringList& paths = {}, int step = 1);

    /// Runs a preset as the Run button does. Throws Error if there is no such preset.
    void runPreset(const QString& name, const QString& folder = {});

    /// The size, the view and the columns that the window had when it was last closed.
    void restoreLayout();

    /// Fills the screen with one view and its lesson. Closing it then changes no remembered layout.
    void presentOn(const QScreen& screen);

    /// Has the Start page run `doctor`, unless it has a recent answer.
    void checkMachine();

    /// Whether something is still being loaded, counted or checked.
    [[nodiscard]] bool busy() const;
    /// What the banner says; empty if it is hidden.
    [[nodiscard]] QString problem() const;

signals:
    void logged(const QString& line);
    /// A campaign has ended, and its last results are on show.
    void campaignDone(const solverscope::CampaignOutcome& outcome);

protected:
    void closeEvent(QCloseEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QWidget* makeRail();
    void connectPages();
    void connectTraces();
    void connectStartAndTools();
    void connectCampaignsAndLessons();
    void setMeasuring(bool measuring);
    void togglePresentation();
    void openNotes(const QString& file, int step = 1);
    void bookmark();
    void chooseEvidence(const QStringList& beside = {});

    QStackedWidget* m_pages;
    PageRail* m_rail;
    StartPage* m_start;
    PlanPage* m_plan;
    ResultsPage* m_results;
    TracesPage* m_traces;
    ToolsPage* m_tools;
    LearnPage* m_learn;
    QPlainTextEdit* m_log;
    LessonBar* m_lesson;
    Banner* m_banner;
    RunBar* m_runBar;
    bool m_presenting = false;
    QProcess m_presenter{this};
    CampaignController m_campaigns;
    LessonController m_lessons;
};

} // namespace solverscope
