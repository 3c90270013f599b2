#pragma once

#include <QProcess>
#include <QTimer>

namespace solverscope {

/// The `solverscope` program as a child, which outlives neither this object nor the window.
class CliProcess : public QProcess {
    Q_OBJECT

public:
    explicit CliProcess(QObject* parent = nullptr);
    ~CliProcess() override;

    void launch(const QStringList& arguments);

    /// Asks it to end, and kills it if it has not after a while.
    void stop();

    [[nodiscard]] bool running() const { return state() != NotRunning; }

    /// The last line that it has written to stderr, without the program's name.
    QString lastMessage();
    /// Says why the program failed: the `problem` of ended(), or else that line, or else the code.
    QString failureText(int exitCode, const QString& problem);

signals:
    /// Once for each launch. As in a shell, death by a signal gives 128 plus its number. `problem`
    /// is empty unless the program did not start or died by a signal.
    void ended(int exitCode, const QString& problem);

private:
    QTimer m_idleTimeout;
    QByteArray m_errorTail;
};

} // namespace solverscope
