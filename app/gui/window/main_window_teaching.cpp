// Lessons, and the window on a projector.

#include "app/gui/window/main_window.hpp"

#include "app/gui/pages/learn/learn_page.hpp"
#include "app/gui/pages/learn/lesson_bar.hpp"
#include "app/gui/window/page_rail.hpp"
#include "profiler/system/installation.hpp"
#include "widgets/controls/banner.hpp"
#include "widgets/controls/controls.hpp"
#include "widgets/style/text.hpp"

#include <QGuiApplication>
#include <QLabel>
#include <QScreen>
#include <QStackedWidget>

namespace solverscope {

void MainWindow::startLesson(const Lesson& lesson, const QStringList& paths, int step) {
    m_lesson->start(lesson, paths, step);
}

void MainWindow::presentOn(const QScreen& screen) {
    m_presenting = true;
    m_rail->hide();
    setGeometry(screen.geometry());
    setWindowState(Qt::WindowFullScreen);
    QLabel* hint = makeLabel("F5 ends the presentation · Ctrl+1, 2, … change the page", "hint");
    hint->setParent(this);
    hint->adjustSize();
    hint->move((width() - hint->width()) / 2, 6);
    hint->show();
    QTimer::singleShot(5000, hint, &QObject::deleteLater);
}

void MainWindow::connectLessons() {
    connect(m_learn, &LearnPage::runRequested, m_lesson, &LessonBar::leave);
    connect(m_learn, &LearnPage::runRequested, this, &MainWindow::startCampaign);
    connect(&m_runner, &CampaignRunner::finished, m_learn, &LearnPage::takeOutcome,
            Qt::QueuedConnection);
    connect(m_learn, &LearnPage::lessonWanted, this,
            [this](const Lesson& lesson, const QStringList& paths) { startLesson(lesson, paths); });
    connect(m_lesson, &LessonBar::sceneWanted, this, &MainWindow::showScene);
    connect(m_lesson, &LessonBar::failed, m_banner, &Banner::showProblem);
    connect(m_lesson, &LessonBar::finished, this, [this](const QString& name) {
        m_learn->markFinished(name);
        m_pages->setCurrentWidget(m_learn);
    });
    m_presenter.setProgram(toQt(programPath("solverscope-gui").string()));
    m_presenter.setProcessChannelMode(QProcess::ForwardedChannels);
    connect(&m_presenter, &QProcess::errorOccurred, m_banner, [this] {
        m_banner->showProblem("The presentation ended: " + m_presenter.errorString());
    });
}

/// Qt fixes its scale when it starts, so a presentation is a process of its own.
void MainWindow::togglePresentation() {
    if (m_presenting) {
        close();
    } else if (m_runner.running()) {
        m_banner->showProblem(
            "A second window would disturb the campaign; present once it has ended.");
    } else if (m_presenter.state() == QProcess::NotRunning) {
        const QStringList lesson = m_lesson->arguments();
        const auto number = QGuiApplication::screens().indexOf(screen()) + 1;
        m_presenter.setArguments(QStringList{"--present", "--screen", QString::number(number)} +
                                 (lesson.isEmpty() ? sceneArguments(scene()) : lesson));
        m_presenter.start();
    }
}

} // namespace solverscope
