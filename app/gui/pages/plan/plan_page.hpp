#pragma once

#include "app/gui/jobs/run_arguments.hpp"
#include "profiler/model/candidate.hpp"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace solverscope {

class CandidatesCard;
class CasesCard;
class SettingsCard;
class SidesRow;

/// A preset, the changes to it, where its evidence goes, and the command line that says all that.
class PlanPage : public QWidget {
    Q_OBJECT

public:
    explicit PlanPage(QWidget* parent = nullptr);

    /// Throws Error if there is no such preset.
    void choosePreset(const QString& name);
    void setOutputFolder(const QString& folder);

    /// Asks for the plan to be run, if it is valid and nothing runs.
    void run();

    /// When a campaign ends, a folder that it has used gives way to a fresh one.
    void setRunning(bool running);

    /// Lists the candidates of the chosen machine, and the preconditioners that they offer.
    void showOffer(const std::vector<Candidate>& candidates);

    [[nodiscard]] CasesCard& cases() const { return *m_cases; }
    [[nodiscard]] CandidatesCard& candidates() const { return *m_candidates; }

signals:
    void runRequested(const solverscope::RunRequest& request);
    void programWanted();
    /// The user has finished naming the machine to run on.
    void machineChosen();

private:
    QLayout* makePresetRow();
    QWidget* makeLaunchCard();
    void showPreset();
    void chooseFolder();
    void refresh();
    /// Throws Error if it cannot run.
    [[nodiscard]] RunRequest request() const;
    [[nodiscard]] QString outputFolder() const;

    QComboBox* m_preset;
    QLabel* m_description;
    QComboBox* m_kind;
    SidesRow* m_sides;
    QPushButton* m_program;
    CasesCard* m_cases;
    CandidatesCard* m_candidates;
    SettingsCard* m_settings;
    QLineEdit* m_more;
    QLineEdit* m_folder;
    QLineEdit* m_command;
    QLabel* m_problem;
    QPushButton* m_run;
    QString m_suggestedFolder;
    bool m_running = false;
};

} // namespace solverscope
