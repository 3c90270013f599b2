#pragma once

#include "app/gui/jobs/cli_process.hpp"
#include "app/gui/jobs/run_arguments.hpp"
#include "profiler/protocol/progress.hpp"

namespace solverscope {

inline constexpr int kInconclusiveCode = 3;

struct CampaignOutcome {
    int exitCode = 0;
    bool cancelled = false;
    QString problem;        ///< Why it could not start or go on; empty if it could.
    QString report;         ///< What it printed to stdout.
    bool saved = false;     ///< Whether there is evidence in its folder.
    QString commandFailure; ///< How a command of an A/B failed, with its last output.
};

/// Runs one campaign at a time through `solverscope run`, `tune` or `ab`, and turns its output into
/// signals.
class CampaignRunner : public QObject {
    Q_OBJECT

public:
    explicit CampaignRunner(QObject* parent = nullptr);

    /// On the machine that is chosen now.
    void start(const RunRequest& request);
    void cancel();

    [[nodiscard]] bool running() const { return m_process.running(); }
    /// Of the running campaign, or the last.
    [[nodiscard]] const QString& folder() const { return m_request.folder; }
    [[nodiscard]] const RunRequest& request() const { return m_request; }
    /// Whether there is evidence in folder().
    [[nodiscard]] bool hasSaved() const { return m_hasSaved; }

signals:
    void progressed(const solverscope::ProgressEvent& event);
    void logged(const QString& line);
    void saved();
    void finished(const solverscope::CampaignOutcome& outcome);

private:
    void readLines();
    void takeLine(const QByteArray& line);
    void conclude(int exitCode, const QString& problem);

    RunRequest m_request;
    QString m_failure;
    QStringList m_commandFailure;
    QString m_lastLine;
    bool m_cancelled = false;
    bool m_hasSaved = false;
    CliProcess m_process;
};

} // namespace solverscope
