#pragma once

#include "app/gui/jobs/cli_process.hpp"
#include "app/gui/jobs/run_arguments.hpp"

#include <QStringDecoder>
#include <QWidget>

class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;

namespace solverscope {

class ToolForm;

/// Runs the command of a form, and shows what it prints.
class ToolsPage : public QWidget {
    Q_OBJECT

public:
    explicit ToolsPage(QWidget* parent = nullptr);

    /// The evidence that is open, which the forms then offer.
    void suggestFolder(const QString& folder);
    /// No tool runs beside a campaign.
    void setMeasuring(bool measuring);

signals:
    void runRequested(const solverscope::RunRequest& request);
    void traced(const QString& file);
    void failed(const QString& reason);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeFormCard();
    QWidget* makeOutputCard();
    void choose(int row);
    /// With any launcher. Throws Error if the form is incomplete.
    [[nodiscard]] QStringList arguments() const;
    void refresh();
    void runOrStop();
    void launch(const QStringList& arguments);
    void conclude(int exitCode, const QString& problem);
    void saveOutput();

    QList<ToolForm*> m_forms;
    ToolForm* m_form = nullptr;
    QLineEdit* m_command;
    QPushButton* m_help;
    QPushButton* m_run;
    QLabel* m_outcome;
    QPlainTextEdit* m_output;
    QPushButton* m_save;
    QByteArray m_printed; ///< To stdout alone.
    QStringDecoder m_decoder{QStringDecoder::Utf8};
    QString m_expectedTrace;
    bool m_measuring = false;
    CliProcess m_process{this};
};

} // namespace solverscope
