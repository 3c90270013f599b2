#include "app/gui/window/main_window.hpp"

#include "app/gui/pages/learn/learn_page.hpp"
#include "app/gui/pages/learn/lesson_bar.hpp"
#include "app/gui/pages/learn/notes_file.hpp"
#include "app/gui/pages/plan/plan_page.hpp"
#include "app/gui/pages/results/results_page.hpp"
#include "app/gui/pages/results/view_tabs.hpp"
#include "app/gui/pages/start/machine_card.hpp"
#include "app/gui/pages/start/start_page.hpp"
#include "app/gui/pages/tools/tools_page.hpp"
#include "app/gui/pages/traces/traces_page.hpp"
#include "app/gui/window/bookmark_dialog.hpp"
#include "app/gui/window/keys_sheet.hpp"
#include "app/gui/window/page_rail.hpp"
#include "app/gui/window/program_dialog.hpp"
#include "app/gui/window/run_bar.hpp"
#include "profiler/system/installation.hpp"
#include "solverscope/error.hpp"
#include "widgets/controls/banner.hpp"
#include "widgets/controls/controls.hpp"
#include "widgets/style/text.hpp"
#include "widgets/style/theme.hpp"

#include <QCloseEvent>
#include <QDropEvent>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QScreen>
#include <QShortcut>
#include <QStackedWidget>

namespace solverscope {

MainWindow::MainWindow(QWidget* parent)
    : QWidget(parent), m_pages(new QStackedWidget), m_rail(new PageRail(m_pages)),
      m_start(new StartPage), m_plan(new PlanPage), m_results(new ResultsPage),
      m_traces(new TracesPage), m_tools(new ToolsPage), m_learn(new LearnPage),
      m_log(new QPlainTextEdit), m_lesson(new LessonBar), m_banner(new Banner),
      m_runBar(new RunBar), m_campaigns(m_pages, m_plan, m_results, m_runBar, this),
      m_lessons(m_learn, m_lesson, m_campaigns) {
    setWindowTitle("SolverScope");
    setWindowIcon(applicationIcon());
    setAcceptDrops(true);
    resize(1280, 720);

    QLayout* content = makeColumn({m_banner, {m_pages, 1}});
    content->setContentsMargins(16, 10, 16, 10);
    content->setSpacing(8);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    // The first row is for the words of a slide.
    grid->addWidget(makeRail(), 0, 0, 4, 1);
    grid->addLayout(content, 1, 1);
    grid->addWidget(m_lesson, 2, 1);
    grid->addWidget(m_runBar, 3, 1);
    grid->setColumnStretch(1, 1);
    grid->setRowStretch(1, 1);
    connectPages();
    connectTraces();
    connectStartAndTools();
    connectCampaignsAndLessons();
    m_presenter.setProgram(toQt(programPath("solverscope-gui").string()));
    m_presenter.setProcessChannelMode(QProcess::ForwardedChannels);
    connect(&m_presenter, &QProcess::errorOccurred, m_banner, [this] {
        m_banner->showProblem("The presentation ended: " + m_presenter.errorString());
    });
    setFocus();
}

MainWindow::~MainWindow() {
    m_presenter.disconnect();
    m_presenter.terminate();
    m_presenter.waitForFinished(2000);
}

void MainWindow::openPaths(const QStringList& paths) {
    if (const auto notes = std::ranges::find_if(paths, isNotesPath); notes != paths.end()) {
        openNotes(*notes);
        return;
    }
    const Scene opened = sceneAt(paths);
    if (!opened.matrices.isEmpty()) {
        m_banner->hide();
        m_plan->addMatrices(opened.matrices);
        m_pages->setCurrentWidget(m_plan);
    }
    if (!opened.folders.isEmpty()) {
        openEvidence(opened.folders);
    }
    if (!opened.traces.empty()) {
        m_traces->add(opened.traces);
    }
}

void MainWindow::openEvidence(const QStringList& paths) {
    m_campaigns.stopFollowing();
    m_banner->hide();
    m_results->open(paths);
    m_pages->setCurrentWidget(m_results);
}

void MainWindow::showScene(const Scene& scene) {
    m_banner->hide();
    if (!scene.folders.isEmpty()) {
        m_campaigns.stopFollowing();
        m_results->showScene(scene);
    }
    if (!scene.traces.empty()) {
        m_traces->showScene(scene);
    }
    if (!scene.matrices.isEmpty()) {
        m_plan->addMatrices(scene.matrices);
        m_pages->setCurrentWidget(m_plan);
    }
    m_rail->showPage(scene.showsEvidence() ? "results"
                     : scene.showsTraces() ? "traces"
                                           : scene.show);
}

Scene MainWindow::scene() const {
    Scene now{.show = m_rail->pageName()};
    m_results->describe(now);
    m_traces->describe(now);
    return now;
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    const QList<QUrl> urls = event->mimeData()->urls();
    if (!urls.isEmpty() && std::ranges::all_of(urls, &QUrl::isLocalFile)) {
        event->acceptProposedAction();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    QStringList paths;
    for (const QUrl& url : event->mimeData()->urls()) {
        paths << url.toLocalFile();
    }
    openPaths(paths);
}

void MainWindow::chooseEvidence(const QStringList& beside) {
    const QString folder =
        QFileDialog::getExistingDirectory(this, "Open an evidence folder", evidenceHome());
    if (!folder.isEmpty()) {
        openEvidence(beside + QStringList(folder));
    }
}

void MainWindow::startLesson(const Lesson& lesson, const QStringList& paths, int step) {
    m_lesson->start(lesson, paths, step);
}

void MainWindow::presentOn(const QScreen& screen) {
    m_presenting = true;
    m_rail->hide();
    m_results->showOnlyView();
    m_traces->showOnlyView();
    m_lesson->hideTools();
    qobject_cast<QGridLayout*>(layout())->addWidget(m_lesson, 0, 1);
    setGeometry(screen.geometry());
    setWindowState(Qt::WindowFullScreen);
    QLabel* hint = makeLabel("F5 ends the presentation", "hint");
    hint->setParent(this);
    hint->adjustSize();
    hint->move(width() - hint->width() - 6, height() - hint->height() - 6);
    hint->show();
    QTimer::singleShot(5000, hint, &QObject::deleteLater);
}

void MainWindow::runPreset(const QString& name, const QString& folder) {
    m_plan->choosePreset(name);
    if (!folder.isEmpty()) {
        m_plan->setOutputFolder(folder);
    }
    m_plan->run();
}

void MainWindow::restoreLayout() {
    const QSettings settings = windowSettings();
    restoreGeometry(settings.value("geometry").toByteArray());
    m_results->views().restoreLayout(settings);
}

void MainWindow::checkMachine() {
    m_start->machine().checkIfStale();
}

bool MainWindow::busy() const {
    return m_start->busy() || m_plan->busy() || m_results->loading() || m_traces->busy() ||
           m_lesson->busy();
}

QString MainWindow::problem() const {
    return m_banner->isHidden() ? QString() : m_banner->text();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!m_campaigns.mayClose()) {
        event->ignore();
        return;
    }
    if (m_presenting) {
        return;
    }
    QSettings settings = windowSettings();
    settings.setValue("geometry", saveGeometry());
    m_results->views().saveLayout(settings);
}

void MainWindow::showEvent(QShowEvent* /*event*/) {
    m_campaigns.probeIfIdle();
}

QWidget* MainWindow::makeRail() {
    m_log->setAccessibleName("Campaign log");
    m_log->setReadOnly(true);
    m_log->setMaximumBlockCount(20'000);
    m_log->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_log->setPlaceholderText("What a campaign says while it runs appears here.");

    m_rail->addPage("Start", m_start);
    m_rail->addPage("Plan", m_plan);
    m_rail->addPage("Results", m_results);
    m_rail->addPage("Traces", m_traces);
    m_rail->addPage("Tools", m_tools);
    m_rail->addPage("Learn", m_learn);
    m_rail->addPage("Log", makeCard("Log", {m_log}));
    connect(m_rail->addCommand("Open…", QKeySequence::Open), &QPushButton::clicked, this,
            [this] { m_traces->isVisible() ? m_traces->chooseFiles() : chooseEvidence(); });
    connect(m_rail->addCommand("Bookmark…", QKeySequence("Ctrl+B")), &QPushButton::clicked, this,
            &MainWindow::bookmark);
    connect(m_rail->addCommand("Light / dark", QKeySequence("Ctrl+T")), &QPushButton::clicked, this,
            toggleTheme);
    connect(m_rail->addCommand("Present", Qt::Key_F5), &QPushButton::clicked, this,
            &MainWindow::togglePresentation);
    QPushButton* keys = m_rail->addCommand("Keys", QKeySequence("?"));
    connect(keys, &QPushButton::clicked, this, [this] { showKeysSheet(this, *m_traces); });
    new QShortcut(Qt::Key_F1, this, keys, &QPushButton::click);
    return m_rail;
}

void MainWindow::connectPages() {
    connect(m_plan, &PlanPage::failed, m_banner, &Banner::showProblem);
    connect(m_results, &ResultsPage::failed, m_banner, &Banner::showProblem);
    connect(m_results, &ResultsPage::folderWanted, this, [this] { chooseEvidence(); });
    connect(m_results, &ResultsPage::overlayWanted, this,
            [this] { chooseEvidence(m_results->paths()); });
    connect(m_results, &ResultsPage::planWanted, this,
            [this] { m_pages->setCurrentWidget(m_plan); });
    new QShortcut(QKeySequence("Ctrl+R"), m_plan, m_plan, &PlanPage::run);
    new QShortcut(QKeySequence::Save, this,
                  [this] { m_traces->isVisible() ? m_traces->saveView() : m_results->saveView(); });
    new QShortcut(QKeySequence("Ctrl+Q"), this, [this] { close(); });
}

void MainWindow::connectTraces() {
    connect(m_results, &ResultsPage::explained, this,
            [this](const std::vector<TraceSource>& captures) {
                m_banner->hide();
                m_traces->open(captures);
                m_pages->setCurrentWidget(m_traces);
            });
    auto* program = new ProgramDialog(this);
    connect(m_plan, &PlanPage::programWanted, program, &QDialog::open);
    connect(program, &ProgramDialog::traced, this,
            [this](const QString& file) { openPaths({file}); });
    connect(m_traces, &TracesPage::failed, m_banner, &Banner::showProblem);
    connect(m_traces, &TracesPage::adding, this, [this] {
        m_banner->hide();
        m_pages->setCurrentWidget(m_traces);
    });
}

void MainWindow::connectStartAndTools() {
    connect(m_start, &StartPage::quickWanted, this, [this] { runPreset("quick"); });
    connect(m_start, &StartPage::folderWanted, this, [this] { chooseEvidence(); });
    connect(m_start, &StartPage::tracesWanted, m_traces, &TracesPage::chooseFiles);
    connect(m_start, &StartPage::sceneWanted, m_lesson, &LessonBar::leave);
    connect(m_start, &StartPage::sceneWanted, this, &MainWindow::showScene);
    connect(m_traces, &TracesPage::opened, m_start, &StartPage::remember);
    connect(m_results, &ResultsPage::settled, this, [this] {
        m_start->remember(m_results->paths());
        m_tools->suggestFolder(m_results->paths().value(0));
    });
    connect(m_tools, &ToolsPage::runRequested, &m_campaigns, &CampaignController::start);
    connect(m_tools, &ToolsPage::traced, this, [this](const QString& file) { openPaths({file}); });
    connect(m_tools, &ToolsPage::failed, m_banner, &Banner::showProblem);
}

void MainWindow::connectCampaignsAndLessons() {
    connect(&m_campaigns, &CampaignController::logged, this, &MainWindow::logged);
    connect(&m_campaigns, &CampaignController::logged, m_log, &QPlainTextEdit::appendPlainText);
    connect(&m_campaigns, &CampaignController::resultsShown, this, &MainWindow::campaignDone);
    connect(&m_campaigns, &CampaignController::started, this, [this] {
        m_banner->hide();
        setMeasuring(true);
    });
    connect(&m_campaigns, &CampaignController::ended, this, [this](const CampaignOutcome& outcome) {
        setMeasuring(false);
        m_log->appendPlainText(outcome.report);
        if (const QString text = outcome.problem + outcome.commandFailure; !text.isEmpty()) {
            m_banner->showProblem(text);
        }
    });
    connect(m_lesson, &LessonBar::sceneWanted, this, &MainWindow::showScene);
    connect(m_learn, &LearnPage::fileWanted, this,
            [this](const QString& file) { openNotes(file); });
    connect(m_lesson, &LessonBar::failed, m_banner, &Banner::showProblem);
    connect(m_lesson, &LessonBar::finished, this, [this] { m_pages->setCurrentWidget(m_learn); });
}

void MainWindow::setMeasuring(bool measuring) {
    m_start->setMeasuring(measuring);
    m_plan->setRunning(measuring);
    m_results->setMeasuring(measuring);
    m_tools->setMeasuring(measuring);
    m_learn->setMeasuring(measuring);
}

void MainWindow::openNotes(const QString& file, int step) {
    try {
        m_lesson->start(readNotesFile(file), {}, step);
    } catch (const Error& error) {
        m_banner->showProblem(error.what());
    }
}

void MainWindow::bookmark() {
    Scene view;
    if (m_traces->isVisible()) {
        m_traces->describe(view);
        for (const StackedTrace& trace : m_traces->stack().traces) {
            view.traceChoice.hashes.emplace(view.traceChoice.hashes.size(),
                                            trace.loaded->sha256.left(12));
        }
    } else if (m_results->isVisible()) {
        m_results->describe(view);
    }
    if (view.show.isEmpty()) {
        m_banner->showProblem(
            "A bookmark keeps a view of results or of traces, so open one first.");
    } else if (BookmarkDialog dialog(view, m_lesson->notesFile(), this);
               dialog.exec() == QDialog::Accepted) {
        openNotes(dialog.file(), std::numeric_limits<int>::max());
    }
}

/// Qt fixes its scale when it starts, so a presentation is a process of its own.
void MainWindow::togglePresentation() {
    if (m_presenting) {
        close();
    } else if (m_campaigns.running()) {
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
