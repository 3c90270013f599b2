#pragma once

#include "app/gui/jobs/cli_process.hpp"
#include "app/gui/jobs/launcher_choice.hpp"

#include <QDialog>

class QFormLayout;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;

namespace solverscope {

/// Traces any CUDA program through `solverscope trace capture`, and shows what it prints.
class ProgramDialog : public QDialog {
    Q_OBJECT

public:
    explicit ProgramDialog(QWidget* parent = nullptr);

    /// Closing stops the program.
    void reject() override;

signals:
    void traced(const QString& file);

protected:
    /// Takes up the machine that is chosen now.
    void showEvent(QShowEvent* event) override;

private:
    QLineEdit* addField(QFormLayout* form, const QString& title, const QString& hint);
    void refresh();
    void startOrStop();
    void conclude(int exitCode, const QString& problem);
    /// Throws Error if the program's command is empty or has an open quote.
    [[nodiscard]] QStringList arguments() const;
    /// The working folder, unless that is on another machine.
    [[nodiscard]] QString localFolder() const;
    [[nodiscard]] QString traceFile() const;

    QLineEdit* m_program;
    QLineEdit* m_folder;
    QLineEdit* m_range;
    QLineEdit* m_file;
    QLineEdit* m_command;
    QPlainTextEdit* m_output;
    QLabel* m_problem;
    QPushButton* m_start;
    LauncherChoice m_launcher;
    QString m_recording; ///< The file that the running program is traced into.
    CliProcess m_process{this};
};

} // namespace solverscope
