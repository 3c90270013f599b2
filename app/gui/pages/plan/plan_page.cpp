#include "app/gui/pages/plan/plan_page.hpp"

#include "app/gui/jobs/launcher_choice.hpp"
#include "app/gui/pages/plan/candidates_card.hpp"
#include "app/gui/pages/plan/cases_card.hpp"
#include "app/gui/pages/plan/commands_card.hpp"
#include "app/gui/pages/plan/launcher_row.hpp"
#include "app/gui/pages/plan/matrix_card.hpp"
#include "app/gui/pages/plan/plan_chooser.hpp"
#include "app/gui/pages/plan/settings_card.hpp"
#include "app/gui/pages/plan/sides_row.hpp"
#include "app/gui/pages/plan/tune_box.hpp"
#include "profiler/evidence/documents.hpp"
#include "profiler/evidence/output_guard.hpp"
#include "profiler/model/published_cases.hpp"
#include "profiler/system/files.hpp"
#include "profiler/system/shell_words.hpp"
#include "solverscope/error.hpp"
#include "widgets/controls/controls.hpp"
#include "widgets/style/text.hpp"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QGuiApplication>
#include <QLineEdit>
#include <QStackedWidget>

#include <algorithm>

namespace solverscope {

namespace {

CampaignKind kindIn(const QComboBox& menu) {
    return static_cast<CampaignKind>(menu.currentIndex());
}

constexpr const char* kPlanFileFilter = "Plans (*.json);;All files (*)";

} // namespace

PlanPage::PlanPage(QWidget* parent)
    : QWidget(parent), m_chooser(new PlanChooser), m_kind(new QComboBox), m_sides(new SidesRow),
      m_program(makeButton("Trace a program…")), m_cases(new CasesCard), m_tune(new TuneBox),
      m_matrix(new MatrixCard(m_tune)), m_candidates(new CandidatesCard),
      m_settings(new SettingsCard), m_cards(new QStackedWidget), m_commands(new CommandsCard),
      m_mpi(new QLineEdit), m_more(new QLineEdit),
      m_noInputs(new QCheckBox("Store no copies of inputs")), m_folder(new QLineEdit),
      m_command(new QLineEdit), m_problem(makeParagraph({}, "problem")),
      m_run(makeButton("Run", "primary")), m_suggestedFolder(freshEvidenceFolder()) {
    m_kind->setAccessibleName("Kind");
    m_kind->addItems({"Compare the candidates", "A/B of two workers", "A/B of two variants",
                      "A/B of two commands"});
    auto* solverCards = new QWidget;
    m_cards->addWidget(solverCards);
    m_cards->addWidget(m_commands);
    layOut(solverCards, makeRow({m_cases, {m_matrix, 4}, {m_candidates, 5}, m_settings}));
    layOut(this,
           makeColumn({makeHeader(),
                       makeRow({{m_chooser, 1}, m_kind}),
                       m_sides,
                       {m_cards, 1},
                       makeLaunchCard()}),
           {}, 10);
    m_folder->setText(m_suggestedFolder);

    connect(m_chooser, &PlanChooser::chosen, this, &PlanPage::showBase);
    connect(m_kind, &QComboBox::currentIndexChanged, this, &PlanPage::refresh);
    connect(m_sides, &SidesRow::changed, this, &PlanPage::refresh);
    connect(m_commands, &CommandsCard::changed, this, &PlanPage::refresh);
    connect(m_program, &QPushButton::clicked, this, &PlanPage::programWanted);
    connect(m_cases, &CasesCard::changed, this, &PlanPage::refresh);
    connect(m_cases, &CasesCard::filesChosen, this, &PlanPage::addMatrices);
    connect(m_matrix, &MatrixCard::rhsChosen, m_cases, &CasesCard::setCurrentRhs);
    connect(m_tune, &TuneBox::changed, this, &PlanPage::refresh);
    connect(m_tune, &TuneBox::tuneWanted, this, &PlanPage::tune);
    connect(m_candidates, &CandidatesCard::changed, this, &PlanPage::refresh);
    connect(m_settings, &SettingsCard::changed, this, &PlanPage::refresh);
    connect(m_noInputs, &QCheckBox::toggled, this, &PlanPage::refresh);
    for (const QLineEdit* field : {m_mpi, m_more, m_folder}) {
        connect(field, &QLineEdit::textChanged, this, &PlanPage::refresh);
    }
    connect(m_run, &QPushButton::clicked, this, &PlanPage::run);
    showBase();
}

void PlanPage::choosePreset(const QString& name) {
    m_chooser->choosePreset(name);
}

void PlanPage::setOutputFolder(const QString& folder) {
    m_folder->setText(folder);
}

void PlanPage::addMatrices(const QStringList& files) {
    if (kindIn(*m_kind) == CampaignKind::TwoCommands) {
        m_kind->setCurrentIndex(static_cast<int>(CampaignKind::Candidates));
    }
    if (m_chooser->custom() && shownPlan().cases == m_chooser->base().plan.cases) {
        m_cases->showPlan({});
    }
    const std::string shown = m_cases->current().matrix;
    m_cases->addFiles(files);
    if (m_cases->current().matrix == shown) {
        m_matrix->reread();
    }
}

bool PlanPage::busy() const {
    return m_matrix->busy();
}

void PlanPage::run() {
    avoidUsedFolder();
    if (m_run->isEnabled()) {
        emit runRequested(request());
    }
}

void PlanPage::setRunning(bool running) {
    m_running = running;
    m_matrix->setMeasuring(running);
    if (!running && QFileInfo::exists(outputFolder() + "/manifest.json")) {
        setOutputFolder(m_suggestedFolder = freshEvidenceFolder());
    }
    refresh();
}

void PlanPage::showOffer(const std::vector<Candidate>& candidates) {
    m_candidates->showOffer(candidates);
    m_settings->showOffer(candidates);
    refresh();
}

QLayout* PlanPage::makeHeader() {
    QPushButton* load = makeButton("Load plan…");
    QPushButton* save = makeButton("Save plan…");
    save->setToolTip("As a file for --plan. It holds no commands, and so no Python solvers.");
    connect(load, &QPushButton::clicked, this, &PlanPage::loadPlan);
    connect(save, &QPushButton::clicked, this, &PlanPage::savePlan);
    return makeRow({{makeLabel("Plan a campaign", "title"), 1}, load, save, m_program});
}

QWidget* PlanPage::makeLaunchCard() {
    m_mpi->setAccessibleName("MPI launcher");
    m_mpi->setPlaceholderText("MPI launcher, if not mpirun");
    m_mpi->setToolTip(
        "What starts the ranks of petsc and hypre, such as 'srun'.\n--threads gives their number.");
    m_noInputs->setAccessibleName(m_noInputs->text());
    m_noInputs->setToolTip(
        "The evidence gets only their hashes, which suits a private or huge matrix");
    m_more->setAccessibleName("More options");
    m_more->setPlaceholderText("More options, such as --rtol 1e-10 --threads 4");
    m_more->setToolTip("Any other option of solverscope run, ab or tune, quoted as in a shell");
    m_folder->setAccessibleName("Evidence folder");
    m_command->setAccessibleName("Command line");
    m_command->setReadOnly(true);
    m_run->setToolTip("Ctrl+R");
    auto* launcher = new LauncherRow;
    connect(launcher, &LauncherRow::changed, this, &PlanPage::refresh);
    connect(launcher, &LauncherRow::settled, this, &PlanPage::machineChosen);
    QPushButton* choose = makeButton("Choose…");
    QPushButton* copy = makeButton("Copy command");
    connect(choose, &QPushButton::clicked, this, &PlanPage::chooseFolder);
    connect(copy, &QPushButton::clicked, this,
            [this] { QGuiApplication::clipboard()->setText(m_command->text()); });

    auto* grid = new QGridLayout;
    grid->setSpacing(8);
    grid->addWidget(makeLabel("Run on", "muted"), 0, 0);
    grid->addLayout(makeRow({{launcher, 9}, {m_mpi, 5}, {m_more, 8}}), 0, 1, 1, 2);
    grid->addWidget(makeLabel("Evidence folder", "muted"), 1, 0);
    grid->addWidget(m_folder, 1, 1);
    grid->addWidget(choose, 1, 2);
    grid->addWidget(makeLabel("Command line", "muted"), 2, 0);
    grid->addWidget(m_command, 2, 1);
    grid->addWidget(copy, 2, 2);
    grid->addLayout(makeRow({m_noInputs, Gap{12}, {m_problem, 1}}), 3, 1);
    grid->addWidget(m_run, 3, 2);
    return makeCard({}, {grid});
}

void PlanPage::showBase() {
    const Plan& plan = m_chooser->base().plan;
    m_cases->showPlan(plan);
    m_candidates->showPlan(plan);
    m_settings->showPlan(plan);
    // A preset says nothing about whether the user's matrices are private.
    if (m_chooser->base().arguments.value(0) == "--plan") {
        m_noInputs->setChecked(!plan.copyInputs);
    }
    refresh();
}

void PlanPage::loadPlan() {
    const QString file = QFileDialog::getOpenFileName(this, "Load a plan", {}, kPlanFileFilter);
    try {
        if (!file.isEmpty()) {
            m_chooser->chooseFile(file);
        }
    } catch (const Error& error) {
        emit failed(error.what());
    }
}

void PlanPage::savePlan() {
    try {
        const Plan plan = shownPlan();
        validate(plan);
        const QString file =
            QFileDialog::getSaveFileName(this, "Save the plan", "plan.json", kPlanFileFilter);
        if (!file.isEmpty()) {
            requireSafeOutput(file.toStdString(), {}, "choose another name");
            writeFileAtomically(file.toStdString(), encode(plan));
            m_chooser->chooseFile(file);
        }
    } catch (const Error& error) {
        emit failed(QString("Cannot save the plan: ") + error.what());
    }
}

void PlanPage::chooseFolder() {
    const QDir chosen(QFileDialog::getExistingDirectory(this, "Where the evidence goes"));
    if (chosen.isAbsolute()) {
        setOutputFolder(chosen.isEmpty()
                            ? chosen.path()
                            : chosen.filePath(QFileInfo(freshEvidenceFolder()).fileName()));
    }
}

/// Another window may have taken the suggested folder since it was suggested.
void PlanPage::avoidUsedFolder() {
    if (m_folder->text() == m_suggestedFolder && QFileInfo::exists(m_suggestedFolder)) {
        setOutputFolder(m_suggestedFolder = freshEvidenceFolder());
    }
}

void PlanPage::tune() {
    avoidUsedFolder();
    emit runRequested(requestToTune());
}

void PlanPage::refresh() {
    const CampaignKind kind = kindIn(*m_kind);
    const bool ofCommands = kind == CampaignKind::TwoCommands;
    m_sides->showKind(kind, m_candidates->possibleSides());
    m_cards->setCurrentIndex(ofCommands ? 1 : 0);
    m_chooser->setEnabled(!ofCommands);
    m_mpi->setEnabled(!ofCommands);
    m_noInputs->setEnabled(!ofCommands);
    m_sides->showRemote(chosenLauncher().remote());
    m_settings->offerPasses(kind == CampaignKind::Candidates);
    m_matrix->showCase(m_cases->current());
    m_program->setEnabled(!m_running);

    QString problem = obstacle();
    try {
        m_command->setText(commandText(request().arguments + chosenLauncher().arguments()));
        m_command->setCursorPosition(0);
    } catch (const Error& error) {
        problem = QString("Cannot run: %1.").arg(error.what());
        m_command->clear();
    }
    m_problem->setText(problem);
    m_run->setEnabled(problem.isEmpty());
    try {
        m_tune->showCommand(commandText(requestToTune().arguments + chosenLauncher().arguments()),
                            obstacle());
    } catch (const Error& error) {
        m_tune->showCommand({}, QString("Cannot tune: %1.").arg(error.what()));
    }
}

QString PlanPage::obstacle() const {
    return m_running                    ? "A campaign is running."
           : m_folder->text().isEmpty() ? "Name a folder for the evidence."
                                        : "";
}

Plan PlanPage::shownPlan() const {
    const NamedPlan& base = m_chooser->base();
    Plan plan = base.plan;
    m_cases->fillPlan(plan);
    m_candidates->fillPlan(plan);
    m_settings->fillPlan(plan);
    plan.copyInputs = !m_noInputs->isChecked();
    if (!std::ranges::is_permutation(plan.cases, base.plan.cases)) {
        plan.captureCases.clear();
    }
    // As on the command line, the limits of a preset hold only for the published cases.
    if (base.arguments.value(0) == "--preset" &&
        !std::ranges::all_of(plan.cases, isPublishedCase)) {
        plan.atol = Plan().atol;
        plan.maxIterations.reset();
        plan.residualRefresh.reset();
    }
    return plan;
}

RunRequest PlanPage::request() const {
    if (kindIn(*m_kind) == CampaignKind::TwoCommands) {
        return commandsRequest(m_commands->choice(), m_sides->choice(),
                               toQt(splitWords(m_more->text().toStdString())), outputFolder());
    }
    Plan plan = shownPlan();
    const std::optional<AbChoice> ab = kindIn(*m_kind) == CampaignKind::Candidates
                                           ? std::nullopt
                                           : std::optional(m_sides->choice());
    if (ab && ab->variants && plan.candidates.empty() && plan.variants.empty()) {
        plan.variants = {ab->variants->first};
    }
    validate(plan);
    return runRequest(plan, m_chooser->base(), programArguments(), outputFolder(), ab);
}

RunRequest PlanPage::requestToTune() const {
    Plan plan = shownPlan();
    // The limits of a preset are for its own campaign, but a plan file's describe the user's
    // problem.
    if (m_chooser->base().arguments.value(0) != "--plan") {
        plan = {.candidates = plan.candidates,
                .variants = plan.variants,
                .copyInputs = plan.copyInputs};
    }
    plan.cases = {m_cases->current()};
    return tuneRequest(plan, m_tune->choice(), programArguments(), outputFolder());
}

QStringList PlanPage::programArguments() const {
    QStringList arguments = m_candidates->solverArguments();
    if (const QString launcher = m_mpi->text().trimmed(); !launcher.isEmpty()) {
        arguments << "--mpi-launcher" << launcher;
    }
    return arguments + toQt(splitWords(m_more->text().toStdString()));
}

QString PlanPage::outputFolder() const {
    const QString typed = m_folder->text();
    return QDir(typed.startsWith("~/") ? QDir::homePath() + typed.mid(1) : typed).absolutePath();
}

} // namespace solverscope
