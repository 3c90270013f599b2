#include "app/gui/window/main_window.hpp"

#include "app/gui/pages/learn/learn_page.hpp"
#include "app/gui/pages/learn/lesson_bar.hpp"
#include "app/gui/pages/plan/candidates_card.hpp"
#include "app/gui/pages/plan/plan_page.hpp"
#include "app/gui/pages/results/results_page.hpp"
#include "app/gui/pages/results/view_tabs.hpp"
#include "app/gui/pages/start/machine_card.hpp"
#include "app/gui/pages/start/start_page.hpp"
#include "app/gui/pages/tools/tools_page.hpp"
#include "app/gui/pages/traces/traces_page.hpp"
#include "app/gui/window/keys_sheet.hpp"
#include "app/gui/window/page_rail.hpp"
#include "app/gui/window/program_dialog.hpp"
#include "app/gui/window/run_bar.hpp"
#include "widgets/controls/banner.hpp"
#include "widgets/controls/controls.hpp"
#include "widgets/style/theme.hpp"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QShortcut>
#include <QStackedWidget>

namespace solverscope {

MainWindow::MainWindow(QWidget* parent)
    : QWidget(parent), m_pages(new QStackedWidget), m_rail(new PageRail(m_pages)),
      m_start(new StartPage), m_plan(new PlanPage), m_results(new ResultsPage),
      m_traces(new TracesPage), m_tools(new ToolsPage), m_learn(new LearnPage),
      m_log(new QPlainTextEdit), m_lesson(new LessonBar), m_banner(new Banner),
      m_runBar(new RunBar), m_runner(this) {
    setWindowTitle("SolverScope");
    setWindowIcon(applicationIcon());
    setAcceptDrops(true);
    resize(1280, 720);

    auto* content = new QVBoxLayout;
    content->setContentsMargins(16, 10, 16, 10);
    content->setSpacing(8);
    content->addWidget(m_banner);
    content->addWidget(m_pages, 1);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    grid->addWidget(makeRail(), 0, 0, 3, 1);
    grid->addLayout(content, 0, 1);
    grid->addWidget(m_lesson, 1, 1);
    grid->addWidget(m_runBar, 2, 1);
    grid->setColumnStretch(1, 1);
    grid->setRowStretch(0, 1);
    connectPages();
    connectTraces();
    connectStartAndTools();
    connectLessons();
    connectCampaign();
    setFocus();
}

MainWindow::~MainWindow() {
    m_presenter.disconnect();
    m_presenter.terminate();
    m_presenter.waitForFinished(2000);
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
    return m_start->busy() || m_results->loading() || m_traces->busy() || m_lesson->busy();
}

QString MainWindow::problem() const {
    return m_banner->isHidden() ? QString() : m_banner->text();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (m_runner.running() && !mayStopCampaign()) {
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
    probeIfIdle();
}

QWidget* MainWindow::makeRail() {
    m_log->setAccessibleName("Campaign log");
    m_log->setReadOnly(true);
    m_log->setMaximumBlockCount(20'000);
    m_log->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_log->setPlaceholderText("What a campaign says while it runs appears here.");
    QFrame* logPage = makeCard("Log");
    logPage->layout()->addWidget(m_log);

    m_rail->addPage("Start", m_start);
    m_rail->addPage("Plan", m_plan);
    m_rail->addPage("Results", m_results);
    m_rail->addPage("Traces", m_traces);
    m_rail->addPage("Tools", m_tools);
    m_rail->addPage("Learn", m_learn);
    m_rail->addPage("Log", logPage);
    connect(m_rail->addCommand("Open…", QKeySequence::Open), &QPushButton::clicked, this,
            [this] { m_traces->isVisible() ? m_traces->chooseFiles() : chooseEvidence(); });
    connect(m_rail->addCommand("Light / dark", QKeySequence("Ctrl+T")), &QPushButton::clicked, this,
            toggleTheme);
    connect(m_rail->addCommand("Present", Qt::Key_F5), &QPushButton::clicked, this,
            &MainWindow::togglePresentation);
    QPushButton* keys = m_rail->addCommand("Keys", QKeySequence("?"));
    connect(keys, &QPushButton::clicked, this, [this] { showKeysSheet(this, *m_traces); });
    connect(new QShortcut(Qt::Key_F1, this), &QShortcut::activated, keys, &QPushButton::click);
    return m_rail;
}

void MainWindow::connectPages() {
    connect(m_pages, &QStackedWidget::currentChanged, this, &MainWindow::probeIfIdle);
    connect(&m_probe, &CandidateProbe::answered, &m_plan->candidates(), &CandidatesCard::showOffer);
    connect(&m_probe, &CandidateProbe::failed, &m_plan->candidates(), &CandidatesCard::showProblem);
    connect(m_results, &ResultsPage::failed, m_banner, &Banner::showProblem);
    connect(m_results, &ResultsPage::folderWanted, this, &MainWindow::chooseEvidence);
    connect(m_results, &ResultsPage::overlayWanted, this,
            [this] { chooseEvidenceBeside(m_results->paths()); });
    connect(m_results, &ResultsPage::planWanted, this,
            [this] { m_pages->setCurrentWidget(m_plan); });
    connect(new QShortcut(QKeySequence("Ctrl+R"), m_plan), &QShortcut::activated, m_plan,
            &PlanPage::run);
    connect(new QShortcut(QKeySequence::Save, this), &QShortcut::activated, this,
            [this] { m_traces->isVisible() ? m_traces->saveView() : m_results->saveView(); });
    connect(new QShortcut(QKeySequence("Ctrl+Q"), this), &QShortcut::activated, this,
            &QWidget::close);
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
    connect(m_start, &StartPage::folderWanted, this, &MainWindow::chooseEvidence);
    connect(m_start, &StartPage::tracesWanted, m_traces, &TracesPage::chooseFiles);
    connect(m_start, &StartPage::sceneWanted, m_lesson, &LessonBar::leave);
    connect(m_start, &StartPage::sceneWanted, this, &MainWindow::showScene);
    connect(m_traces, &TracesPage::opened, m_start, &StartPage::remember);
    connect(m_results, &ResultsPage::settled, this, [this] {
        m_start->remember(m_results->paths());
        m_tools->suggestFolder(m_results->paths().value(0));
    });
    connect(m_tools, &ToolsPage::runRequested, this, &MainWindow::startCampaign);
    connect(m_tools, &ToolsPage::traced, this, [this](const QString& file) { openPaths({file}); });
    connect(m_tools, &ToolsPage::failed, m_banner, &Banner::showProblem);
}

void MainWindow::setMeasuring(bool measuring) {
    m_start->setMeasuring(measuring);
    m_plan->setRunning(measuring);
    m_results->setMeasuring(measuring);
    m_tools->setMeasuring(measuring);
    m_learn->setMeasuring(measuring);
}

void MainWindow::probeIfIdle() {
    if (isVisible() && m_pages->currentWidget() == m_plan && !m_runner.running()) {
        m_probe.ask();
    }
}

} // namespace solverscope
