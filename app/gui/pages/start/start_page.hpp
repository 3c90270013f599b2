#pragma once

#include "app/gui/jobs/latest_job.hpp"
#include "app/gui/scene/samples.hpp"

#include <QWidget>

class QLabel;
class QPushButton;

namespace solverscope {

class EntryList;
class MachineCard;

/// The ways in: the quick campaign, files, the samples, and what this machine can run.
class StartPage : public QWidget {
    Q_OBJECT

public:
    explicit StartPage(QWidget* parent = nullptr);

    /// Puts these first among the recent files, unless they are samples.
    void remember(const QStringList& paths);
    void setMeasuring(bool measuring);

    [[nodiscard]] MachineCard& machine() const { return *m_machine; }
    [[nodiscard]] bool busy() const;

signals:
    void quickWanted();
    void folderWanted();
    void tracesWanted();
    void sceneWanted(const solverscope::Scene& scene);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeActions();
    void listRecent();
    void labelSamples();

    std::vector<Sample> m_samples;
    bool m_labelled = false;
    QStringList m_recent;
    QPushButton* m_quick;
    EntryList* m_sampleList;
    EntryList* m_recentList;
    QLabel* m_noneRecent;
    MachineCard* m_machine;
    LatestJob m_labelling;
};

} // namespace solverscope
