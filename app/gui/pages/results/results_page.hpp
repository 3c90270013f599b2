#pragma once

#include "app/gui/jobs/explainer.hpp"
#include "app/gui/jobs/results_loader.hpp"
#include "app/gui/scene/scene.hpp"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;
class QScrollArea;
class QStackedWidget;

namespace solverscope {

class EmptyState;
class TaskBar;
class ViewTabs;

/// The open evidence: its headlines above its views.
class ResultsPage : public QWidget {
    Q_OBJECT

public:
    explicit ResultsPage(QWidget* parent = nullptr);

    /// What is shown stays until these have loaded, and for good if none of them can.
    void open(const QStringList& paths);
    [[nodiscard]] QStringList paths() const;

    /// Opens the scene's folders, with its reference, filter and view.
    void showScene(const Scene& scene);
    /// Puts the open folders, and what has been made of them, into the scene.
    void describe(Scene& scene) const;

    /// Closes what is shown, and says why there is nothing instead.
    void showNothing(const QString& title, const QString& explanation);

    /// While a campaign measures, no capture is recorded and loading shows no progress.
    void setMeasuring(bool measuring);

    void saveView();
    [[nodiscard]] bool loading() const { return m_loader.busy(); }
    [[nodiscard]] ViewTabs& views() const { return *m_views; }

    /// Hides all but the view, for a slide.
    void showOnlyView();

signals:
    /// Loading has ended, whether or not it worked.
    void settled();
    void failed(const QString& reason);
    void planWanted();
    void folderWanted();
    /// Someone wants to add a folder to those that are open.
    void overlayWanted();
    /// Of the one unfinished folder that is open.
    void resumeWanted(const QString& folder, bool ab);
    void explained(const std::vector<solverscope::TraceSource>& captures);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QLayout* makeHeader();
    QWidget* makeContent();
    void connectJobs();
    void present(const std::shared_ptr<const Results>& results);
    void showReferences();
    void offerResume();
    void fitHeadlines();

    std::shared_ptr<const Results> m_results;
    QStringList m_requested;
    std::optional<Scene> m_wanted; ///< For when it has loaded.
    bool m_loadAgain = false;
    bool m_measuring = false;
    TaskBar* m_loadingBar;
    TaskBar* m_explainingBar;
    QStackedWidget* m_stack;
    EmptyState* m_empty;
    QLabel* m_title;
    QLabel* m_subtitle;
    QComboBox* m_reference;
    QPushButton* m_resume;
    QLabel* m_headlines;
    QScrollArea* m_headlineArea;
    ViewTabs* m_views;
    QWidget* m_heading = new QWidget;
    ResultsLoader m_loader;
    Explainer m_explainer;
};

} // namespace solverscope
