#include "app/gui/pages/tools/tools_page.hpp"

#include "app/gui/jobs/launcher_choice.hpp"
#include "app/gui/pages/tools/tool_form.hpp"
#include "profiler/evidence/output_guard.hpp"
#include "profiler/system/files.hpp"
#include "solverscope/error.hpp"
#include "widgets/controls/controls.hpp"
#include "widgets/style/text.hpp"

#include <QFileDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>

#include <utility>

namespace solverscope {

ToolsPage::ToolsPage(QWidget* parent)
    : QWidget(parent), m_command(new QLineEdit), m_help(makeButton("Help")),
      m_run(makeButton("Run", "primary")), m_outcome(makeParagraph({}, "heading")),
      m_output(new QPlainTextEdit), m_save(makeButton("Save output…")) {
    auto* list = new QListWidget;
    list->setAccessibleName("Tool");
    setRole(list, "findings");
    for (const Tool& tool : tools()) {
        list->addItem(tool.title);
    }
    QFrame* chooser = makeCard("Tools", {list});
    chooser->setFixedWidth(200);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(8);
    grid->addWidget(chooser, 0, 0, 2, 1);
    grid->addWidget(makeFormCard(), 0, 1);
    grid->addWidget(makeOutputCard(), 1, 1);
    grid->setRowStretch(1, 1);

    const auto print = [this](const QByteArray& bytes) {
        m_output->moveCursor(QTextCursor::End);
        m_output->insertPlainText(m_decoder(bytes));
        return bytes;
    };
    connect(&m_process, &QProcess::readyReadStandardOutput, this,
            [this, print] { m_printed += print(m_process.readAllStandardOutput()); });
    connect(&m_process, &QProcess::readyReadStandardError, this,
            [this, print] { print(m_process.readAllStandardError()); });
    connect(&m_process, &CliProcess::ended, this, &ToolsPage::conclude);
    connect(list, &QListWidget::currentRowChanged, this, &ToolsPage::choose);
    list->setCurrentRow(0);
}

void ToolsPage::suggestFolder(const QString& folder) {
    for (ToolForm* form : m_forms) {
        form->suggestFolder(folder);
    }
}

void ToolsPage::setMeasuring(bool measuring) {
    m_measuring = measuring;
    if (measuring) {
        m_process.stop();
    }
    refresh();
}

void ToolsPage::showEvent(QShowEvent* /*event*/) {
    refresh();
}

QWidget* ToolsPage::makeFormCard() {
    auto* forms = new QVBoxLayout;
    for (const Tool& tool : tools()) {
        ToolForm* form = m_forms.emplace_back(new ToolForm(tool));
        forms->addWidget(form);
        connect(form, &ToolForm::changed, this, &ToolsPage::refresh);
        connect(form, &ToolForm::submitted, this, [this] {
            if (!m_process.running()) {
                m_run->click();
            }
        });
    }
    m_command->setAccessibleName("Tool's command line");
    m_command->setReadOnly(true);
    m_run->setAccessibleName("Run the tool");
    connect(m_run, &QPushButton::clicked, this, &ToolsPage::runOrStop);
    connect(m_help, &QPushButton::clicked, this,
            [this] { launch(m_form->tool().command + QStringList("--help")); });
    QLayout* row = makeRow({{m_command, 1}, m_help, m_run});
    row->setContentsMargins(0, 6, 0, 0);
    return makeCard({}, {forms, row});
}

QWidget* ToolsPage::makeOutputCard() {
    m_outcome->setObjectName("toolOutcome");
    m_outcome->setText("Output");
    m_output->setAccessibleName("Tool's output");
    m_output->setReadOnly(true);
    m_output->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_output->setPlaceholderText("What the command prints appears here.");
    connect(m_save, &QPushButton::clicked, this, &ToolsPage::saveOutput);
    return makeCard({}, {makeRow({{m_outcome, 1}, m_save}), m_output});
}

void ToolsPage::choose(int row) {
    m_form = m_forms.value(row, m_form);
    for (ToolForm* form : m_forms) {
        form->setVisible(form == m_form);
    }
    refresh();
}

QStringList ToolsPage::arguments() const {
    const bool local = m_form->tool().product == Tool::Printout;
    return m_form->arguments() + (local ? QStringList() : chosenLauncher().arguments());
}

void ToolsPage::refresh() {
    QString obstacle = m_measuring ? "It would disturb the campaign that is running." : "";
    try {
        m_command->setText(m_measuring ? "" : commandText(arguments()));
        m_command->setCursorPosition(0);
    } catch (const Error& error) {
        m_command->clear();
        obstacle = error.what();
    }
    const bool running = m_process.running();
    m_command->setPlaceholderText(obstacle);
    m_run->setText(running ? "Stop" : "Run");
    m_run->setEnabled(running || obstacle.isEmpty());
    m_help->setEnabled(!running);
    m_save->setEnabled(!running && !m_printed.isEmpty());
}

void ToolsPage::runOrStop() {
    const Tool::Product product = m_form->tool().product;
    if (m_process.running()) {
        m_process.stop();
    } else if (product == Tool::Campaign) {
        emit runRequested({m_form->arguments(), m_form->output()});
    } else {
        const bool traces = product == Tool::Trace && !QFileInfo::exists(m_form->output());
        m_expectedTrace = traces ? m_form->output() : QString();
        launch(arguments());
    }
}

void ToolsPage::launch(const QStringList& arguments) {
    m_output->clear();
    m_printed.clear();
    m_outcome->setText("Running…");
    m_process.launch(arguments);
    refresh();
}

void ToolsPage::conclude(int exitCode, const QString& problem) {
    static const QStringList outcomes{"✓ Done", "✕ A negative result", "✕ It could not be done",
                                      "? Inconclusive"};
    m_outcome->setText(problem.isEmpty() ? outcomes.value(exitCode, "Stopped") : problem);
    m_output->moveCursor(QTextCursor::Start);
    refresh();
    if (const QString trace = std::exchange(m_expectedTrace, {}); QFileInfo::exists(trace)) {
        emit traced(trace);
    }
}

void ToolsPage::saveOutput() {
    const QString file = QFileDialog::getSaveFileName(this, "Save the output");
    try {
        if (!file.isEmpty()) {
            requireSafeOutput(file.toStdString(), pathsNamedBy(toStd(m_process.arguments())),
                              "choose another name");
            writeFileAtomically(file.toStdString(), m_printed.toStdString());
        }
    } catch (const Error& error) {
        emit failed(error.what());
    }
}

} // namespace solverscope
