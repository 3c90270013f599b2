#pragma once

#include "app/gui/jobs/run_arguments.hpp"
#include "profiler/model/candidate.hpp"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;
class QStackedWidget;

namespace solverscope {

class CandidatesCard;
class CasesCard;
class CommandsCard;
class MatrixCard;
class PlanChooser;
class SettingsCard;
class SidesRow;
class TuneBox;

/// A preset, the changes to it, where its evidence goes, and the command line that says all that.
class PlanPage : public QWidget {
    Q_OBJECT

public:
    explicit PlanPage(QWidget* parent = nullptr);

    /// Throws Error if there is no such preset.
    void choosePreset(const QString& name);
    void setOutputFolder(const QString& folder);

    /// Adds and checks them, and shows the last. They take the place of the case that the page
    /// opens with.
    void addMatrices(const QStringList& files);
    /// Whether a matrix is being read.
    [[nodiscard]] bool busy() const;

    /// Asks for the plan to be run, if it is valid and nothing runs.
    void run();

    /// When a campaign ends, a folder that it has used gives way to a fresh one.
    void setRunning(bool running);

    /// Lists the candidates of the chosen machine, and the preconditioners that they offer.
    void showOffer(const std::vector<Candidate>& candidates);

    [[nodiscard]] CandidatesCard& candidates() const { return *m_candidates; }

signals:
    void runRequested(const solverscope::RunRequest& request);
    void programWanted();
    void failed(const QString& reason);
    /// The user has finished naming the machine to run on.
    void machineChosen();

private:
    QLayout* makeHeader();
    QWidget* makeLaunchCard();
    void showBase();
    void loadPlan();
    void savePlan();
    void chooseFolder();
    void avoidUsedFolder();
    void tune();
    void refresh();
    /// Why nothing can start, whatever the plan; empty if something can.
    [[nodiscard]] QString obstacle() const;
    [[nodiscard]] Plan shownPlan() const;
    /// These throw Error if the plan cannot run.
    [[nodiscard]] RunRequest request() const;
    [[nodiscard]] RunRequest requestToTune() const;
    [[nodiscard]] QStringList programArguments() const;
    [[nodiscard]] QString outputFolder() const;

    PlanChooser* m_chooser;
    QComboBox* m_kind;
    SidesRow* m_sides;
    QPushButton* m_program;
    CasesCard* m_cases;
    TuneBox* m_tune;
    MatrixCard* m_matrix;
    CandidatesCard* m_candidates;
    SettingsCard* m_settings;
    QStackedWidget* m_cards; ///< Shows the four cards above, or else that of the commands.
    CommandsCard* m_commands;
    QLineEdit* m_mpi;
    QLineEdit* m_more;
    QCheckBox* m_noInputs;
    QLineEdit* m_folder;
    QLineEdit* m_command;
    QLabel* m_problem;
    QPushButton* m_run;
    QString m_suggestedFolder;
    bool m_running = false;
};

} // namespace solverscope
