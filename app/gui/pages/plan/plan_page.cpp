#include "app/gui/pages/plan/plan_page.hpp"

#include "app/gui/jobs/launcher_choice.hpp"
#include "app/gui/pages/plan/candidates_card.hpp"
#include "app/gui/pages/plan/cases_card.hpp"
#include "app/gui/pages/plan/launcher_row.hpp"
#include "app/gui/pages/plan/settings_card.hpp"
#include "app/gui/pages/plan/sides_row.hpp"
#include "profiler/system/shell_words.hpp"
#include "solverscope/error.hpp"
#include "widgets/controls/controls.hpp"
#include "widgets/style/text.hpp"

#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QGuiApplication>
#include <QLineEdit>

namespace solverscope {

PlanPage::PlanPage(QWidget* parent)
    : QWidget(parent), m_preset(new QComboBox), m_description(makeParagraph({}, "muted")),
      m_kind(new QComboBox), m_sides(new SidesRow), m_program(makeButton("Trace a program…")),
      m_cases(new CasesCard), m_candidates(new CandidatesCard), m_settings(new SettingsCard),
      m_more(new QLineEdit), m_folder(new QLineEdit), m_command(new QLineEdit),
      m_problem(makeParagraph({}, "problem")), m_run(makeButton("Run", "primary")),
      m_suggestedFolder(freshEvidenceFolder()) {
    QLayout* header = makeRow({{makeLabel("Plan a campaign", "title"), 1}, m_program});
    QLayout* cards = makeRow({{m_cases, 1}, {m_candidates, 2}, m_settings});
    layOut(this, makeColumn({header, makePresetRow(), m_sides, {cards, 1}, makeLaunchCard()}), {},
           10);
    m_folder->setText(m_suggestedFolder);

    connect(m_preset, &QComboBox::activated, this, &PlanPage::showPreset);
    connect(m_kind, &QComboBox::currentIndexChanged, this, &PlanPage::refresh);
    connect(m_sides, &SidesRow::changed, this, &PlanPage::refresh);
    connect(m_program, &QPushButton::clicked, this, &PlanPage::programWanted);
    connect(m_cases, &CasesCard::changed, this, &PlanPage::refresh);
    connect(m_candidates, &CandidatesCard::changed, this, &PlanPage::refresh);
    connect(m_settings, &SettingsCard::changed, this, &PlanPage::refresh);
    connect(m_more, &QLineEdit::textChanged, this, &PlanPage::refresh);
    connect(m_folder, &QLineEdit::textChanged, this, &PlanPage::refresh);
    connect(m_run, &QPushButton::clicked, this, &PlanPage::run);
    showPreset();
}

void PlanPage::choosePreset(const QString& name) {
    m_preset->setCurrentText(toQt(presetPlan(name.toStdString()).name));
    showPreset();
}

void PlanPage::setOutputFolder(const QString& folder) {
    m_folder->setText(folder);
}

void PlanPage::run() {
    // Another window may have taken the suggested folder since.
    if (m_folder->text() == m_suggestedFolder && QFileInfo::exists(m_suggestedFolder)) {
        setOutputFolder(m_suggestedFolder = freshEvidenceFolder());
    }
    if (m_run->isEnabled()) {
        emit runRequested(request());
    }
}

void PlanPage::setRunning(bool running) {
    m_running = running;
    if (!running && QFileInfo::exists(outputFolder() + "/manifest.json")) {
        setOutputFolder(m_suggestedFolder = freshEvidenceFolder());
    }
    refresh();
}

void PlanPage::showOffer(const std::vector<Candidate>& candidates) {
    m_candidates->showOffer(candidates);
    m_settings->showOffer(candidates);
}

QLayout* PlanPage::makePresetRow() {
    for (const Preset& preset : presets()) {
        m_preset->addItem(toQt(preset.plan.name));
        m_preset->setItemData(m_preset->count() - 1, plainTooltip(toQt(preset.description)),
                              Qt::ToolTipRole);
    }
    m_preset->setAccessibleName("Preset");
    m_preset->setMinimumWidth(150);
    m_kind->setAccessibleName("Kind");
    m_kind->addItems({"Compare the candidates", "A/B of two workers"});
    return makeRow({makeLabel("Preset", "heading"), m_preset, {m_description, 1}, m_kind});
}

QWidget* PlanPage::makeLaunchCard() {
    m_more->setAccessibleName("More options");
    m_more->setPlaceholderText("More options, such as --rtol 1e-10 --threads 4");
    m_more->setToolTip("Any other option of solverscope run or ab, quoted as in a shell");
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
    grid->addLayout(makeRow({{launcher, 3}, {m_more, 2}}), 0, 1, 1, 2);
    grid->addWidget(makeLabel("Evidence folder", "muted"), 1, 0);
    grid->addWidget(m_folder, 1, 1);
    grid->addWidget(choose, 1, 2);
    grid->addWidget(makeLabel("Command line", "muted"), 2, 0);
    grid->addWidget(m_command, 2, 1);
    grid->addWidget(copy, 2, 2);
    grid->addWidget(m_problem, 3, 1);
    grid->addWidget(m_run, 3, 2);
    return makeCard({}, {grid});
}

void PlanPage::showPreset() {
    const Preset& preset = presets()[m_preset->currentIndex()];
    m_description->setText(toQt(preset.description));
    m_cases->showPlan(preset.plan);
    m_candidates->showPlan(preset.plan);
    m_settings->showPlan(preset.plan);
}

void PlanPage::chooseFolder() {
    const QDir chosen(QFileDialog::getExistingDirectory(this, "Where the evidence goes"));
    if (chosen.isAbsolute()) {
        setOutputFolder(chosen.isEmpty()
                            ? chosen.path()
                            : chosen.filePath(QFileInfo(freshEvidenceFolder()).fileName()));
    }
}

void PlanPage::refresh() {
    QString problem = m_running                    ? "A campaign is running."
                      : m_folder->text().isEmpty() ? "Name a folder for the evidence."
                                                   : "";
    try {
        m_command->setText(commandText(request().arguments + chosenLauncher().arguments()));
        m_command->setCursorPosition(0);
    } catch (const Error& error) {
        problem = QString("Cannot run: %1.").arg(error.what());
        m_command->clear();
    }
    m_sides->setVisible(m_kind->currentIndex() == 1);
    m_sides->showRemote(chosenLauncher().remote());
    m_settings->offerPasses(m_kind->currentIndex() == 0);
    m_program->setEnabled(!m_running);
    m_problem->setText(problem);
    m_run->setEnabled(problem.isEmpty());
}

RunRequest PlanPage::request() const {
    Plan plan = presets()[m_preset->currentIndex()].plan;
    m_cases->fillPlan(plan);
    m_candidates->fillPlan(plan);
    m_settings->fillPlan(plan);
    validate(plan);
    return runRequest(plan, toQt(splitWords(m_more->text().toStdString())), outputFolder(),
                      m_kind->currentIndex() == 1 ? std::optional(m_sides->choice())
                                                  : std::nullopt);
}

QString PlanPage::outputFolder() const {
    const QString typed = m_folder->text();
    return QDir(typed.startsWith("~/") ? QDir::homePath() + typed.mid(1) : typed).absolutePath();
}

} // namespace solverscope
