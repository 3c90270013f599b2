#include "app/gui/jobs/campaign_runner.hpp"

#include "app/gui/jobs/launcher_choice.hpp"
#include "widgets/style/text.hpp"

namespace solverscope {

CampaignRunner::CampaignRunner(QObject* parent) : QObject(parent) {
    m_process.setReadChannel(QProcess::StandardError);
    connect(&m_process, &QProcess::readyRead, this, &CampaignRunner::readLines);
    connect(&m_process, &CliProcess::ended, this, &CampaignRunner::conclude);
}

void CampaignRunner::start(const RunRequest& request) {
    m_request = request;
    m_failure.clear();
    m_lastLine.clear();
    m_commandFailure.clear();
    m_cancelled = false;
    m_hasSaved = request.arguments.contains("--resume");
    const QStringList arguments = request.arguments + chosenLauncher().arguments();
    emit logged("$ " + commandText(arguments));
    m_process.launch(arguments + QStringList{"--progress", "json"});
}

void CampaignRunner::cancel() {
    m_cancelled = running();
    m_process.stop();
}

void CampaignRunner::readLines() {
    while (m_process.canReadLine()) {
        takeLine(m_process.readLine().trimmed());
    }
}

void CampaignRunner::takeLine(const QByteArray& line) {
    const auto event = decodeProgress(line.toStdString());
    const QString text = event ? toQt(event->text) : QString::fromUtf8(line);
    if (!text.isEmpty() && text != m_lastLine) {
        m_lastLine = text;
        const bool trouble =
            event && (event->kind == ProgressKind::Warning || event->kind == ProgressKind::Failure);
        emit logged(trouble ? QString("%1: %2").arg(nameOf(event->kind), text) : text);
    }
    if (!event) {
        return;
    }
    if (event->kind == ProgressKind::Progress && !m_cancelled) {
        emit progressed(*event);
    } else if (event->kind == ProgressKind::Saved) {
        m_hasSaved = true;
        emit saved();
    } else if (event->kind == ProgressKind::Failure) {
        m_failure = text;
    } else if (event->kind == ProgressKind::CommandFailed) {
        m_commandFailure << text;
    }
}

void CampaignRunner::conclude(int exitCode, const QString& problem) {
    CampaignOutcome outcome{.exitCode = exitCode,
                            .cancelled = m_cancelled && exitCode > kInconclusiveCode};
    if (m_process.isOpen()) {
        readLines();
        takeLine(m_process.readAll().trimmed());
        outcome.report = QString::fromUtf8(m_process.readAllStandardOutput());
    }
    if (exitCode > 1 && exitCode != kInconclusiveCode && !outcome.cancelled) {
        outcome.problem =
            !m_failure.isEmpty() ? m_failure
            : !problem.isEmpty()
                ? problem
                : QString("solverscope ended with code %1. ").arg(exitCode) + m_lastLine;
    }
    outcome.saved = m_hasSaved;
    outcome.commandFailure = m_commandFailure.join('\n');
    if (m_request.tunes() && exitCode == 1 && !m_hasSaved) {
        outcome.problem = "No solver finished and passed the gate, so nothing was saved. The Log "
                          "page has the reason for each.";
    }
    emit finished(outcome);
}

} // namespace solverscope
