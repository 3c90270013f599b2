#include "app/gui/window/program_dialog.hpp"

#include "app/gui/jobs/run_arguments.hpp"
#include "profiler/system/shell_words.hpp"
#include "profiler/trace/file/trace_file.hpp"
#include "solverscope/error.hpp"
#include "widgets/controls/controls.hpp"
#include "widgets/style/text.hpp"

#include <QDir>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace solverscope {

ProgramDialog::ProgramDialog(QWidget* parent)
    : QDialog(parent), m_output(new QPlainTextEdit), m_problem(makeParagraph({}, "problem")),
      m_start(makeButton("Trace", "primary")) {
    setModal(true);
    resize(780, 440);
    auto* form = new QFormLayout;
    m_program = addField(form, "Program", "python train.py --steps 10");
    m_folder = addField(form, "Working folder", {});
    m_range = addField(form, "NVTX range", "Keep only what happens inside it; none: everything");
    m_file = addField(form, "Trace file", {});
    m_command = addField(form, "Command line", {});
    m_command->setReadOnly(true);
    m_folder->setText(QDir::currentPath());
    m_file->setText(freshEvidenceFolder() + kTraceExtension);
    m_output->setAccessibleName("Output");
    m_output->setReadOnly(true);
    m_output->setMaximumBlockCount(5000);
    m_output->setPlaceholderText("What the program prints appears here.");

    setLayout(makeColumn({form, {m_output, 1}, makeRow({{m_problem, 1}, m_start})}));

    m_start->setDefault(true);
    m_process.setProcessChannelMode(QProcess::MergedChannels);
    connect(m_start, &QPushButton::clicked, this, &ProgramDialog::startOrStop);
    connect(&m_process, &CliProcess::ended, this, &ProgramDialog::conclude);
    connect(&m_process, &QProcess::readyRead, this, [this] {
        m_output->moveCursor(QTextCursor::End);
        m_output->insertPlainText(QString::fromUtf8(m_process.readAll()));
    });
    refresh();
}

void ProgramDialog::reject() {
    m_process.stop();
    QDialog::reject();
}

void ProgramDialog::showEvent(QShowEvent* event) {
    if (m_launcher.command != chosenLauncher().command) {
        m_folder->setText(chosenLauncher().remote() ? "" : QDir::currentPath());
    }
    m_launcher = chosenLauncher();
    m_folder->setPlaceholderText(
        m_launcher.remote() ? "On the remote machine; none: where the launcher starts" : "");
    setWindowTitle("Trace a program" +
                   (m_launcher.remote() ? " through " + m_launcher.command : ""));
    refresh();
    QDialog::showEvent(event);
}

QLineEdit* ProgramDialog::addField(QFormLayout* form, const QString& title, const QString& hint) {
    auto* field = new QLineEdit;
    field->setAccessibleName(title);
    field->setPlaceholderText(hint);
    connect(field, &QLineEdit::textEdited, this, &ProgramDialog::refresh);
    form->addRow(makeLabel(title, "muted"), field);
    return field;
}

void ProgramDialog::refresh() {
    QString problem;
    try {
        m_command->setText(commandText(arguments()));
        m_command->setCursorPosition(0);
        problem = !QFileInfo(localFolder()).isDir() ? "There is no such working folder."
                  : QFileInfo::exists(traceFile())  ? "Name a new file for the trace."
                                                    : "";
    } catch (const Error& error) {
        m_command->clear();
        problem = error.what();
    }
    const bool running = m_process.running();
    m_problem->setText(running ? "" : problem);
    m_start->setText(running ? "Stop" : "Trace");
    m_start->setEnabled(running || problem.isEmpty());
}

void ProgramDialog::startOrStop() {
    if (m_process.running()) {
        m_process.stop();
        return;
    }
    m_output->clear();
    m_recording = traceFile();
    QDir().mkpath(QFileInfo(m_recording).path());
    m_process.setWorkingDirectory(localFolder());
    m_process.launch(arguments());
    if (m_process.running()) {
        refresh();
    }
}

void ProgramDialog::conclude(int exitCode, const QString& problem) {
    const bool recorded = QFileInfo::exists(m_recording);
    if (recorded) {
        m_file->setText(freshEvidenceFolder() + kTraceExtension);
        emit traced(m_recording);
    }
    refresh();
    if (recorded && exitCode == 0) {
        accept();
    } else {
        m_problem->setText(recorded
                               ? QString("It ended with code %1; its trace is open.").arg(exitCode)
                               : "Nothing was traced. " + problem);
    }
}

QStringList ProgramDialog::arguments() const {
    if (m_program->text().trimmed().isEmpty()) {
        throw Error("Name a program.");
    }
    QStringList words{"trace", "capture", "--output", traceFile()};
    if (!m_range->text().isEmpty()) {
        words << "--range=" + m_range->text();
    }
    words << m_launcher.arguments();
    if (m_launcher.remote() && !m_folder->text().isEmpty()) {
        words << "--remote-folder" << m_folder->text();
    }
    return words << "--" << toQt(splitWords(m_program->text().toStdString()));
}

QString ProgramDialog::localFolder() const {
    return m_launcher.remote() ? QDir::currentPath() : m_folder->text();
}

QString ProgramDialog::traceFile() const {
    return QDir(localFolder()).absoluteFilePath(m_file->text());
}

} // namespace solverscope
