#include "app/gui/jobs/cli_process.hpp"

#include "profiler/system/installation.hpp"
#include "widgets/style/text.hpp"

#include <csignal>
#include <sys/prctl.h>
#include <unistd.h>

namespace solverscope {

CliProcess::CliProcess(QObject* parent) : QProcess(parent) {
    setProgram(toQt(programPath("solverscope").string()));
    setStandardInputFile(nullDevice());
    setChildProcessModifier([window = getpid()] {
        // Without a terminal, ssh cannot wait for a password in one that nobody is looking at.
        setsid();
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        if (getppid() != window) {
            _exit(2);
        }
    });
    m_idleTimeout.setSingleShot(true);
    m_idleTimeout.setInterval(10'000);
    connect(&m_idleTimeout, &QTimer::timeout, this, &QProcess::kill);
    connect(this, &QProcess::finished, this, [this](int code, ExitStatus status) {
        m_idleTimeout.stop();
        if (status == NormalExit) {
            emit ended(code, {});
        } else {
            emit ended(128 + code, QString("solverscope was ended by signal %1.").arg(code));
        }
    });
    connect(this, &QProcess::errorOccurred, this, [this](ProcessError error) {
        if (error == FailedToStart) {
            emit ended(2, QString("Cannot start %1: %2").arg(program(), errorString()));
        }
    });
}

CliProcess::~CliProcess() {
    disconnect();
    if (running()) {
        terminate();
        waitForFinished(m_idleTimeout.interval());
    }
}

void CliProcess::launch(const QStringList& arguments) {
    m_errorTail.clear();
    setArguments(arguments);
    start();
}

QString CliProcess::lastMessage() {
    m_errorTail = (m_errorTail + readAllStandardError()).right(8192);
    const QString line = QString::fromUtf8(m_errorTail).trimmed().section('\n', -1);
    return line.startsWith("solverscope: ") ? line.section(' ', 1) : line;
}

QString CliProcess::failureText(int exitCode, const QString& problem) {
    const QString line = problem.isEmpty() ? lastMessage() : problem;
    return line.isEmpty() ? QString("solverscope ended with code %1.").arg(exitCode) : line;
}

void CliProcess::stop() {
    if (running()) {
        terminate();
        m_idleTimeout.start();
    }
}

} // namespace solverscope
