#pragma once

#include "app/gui/pages/traces/trace_loader.hpp"
#include "app/gui/scene/scene.hpp"
#include "app/gui/traces/event_choices.hpp"

#include <QWidget>

class QComboBox;
class QSplitter;
class QStackedWidget;

namespace solverscope {

class EventFinder;
class OutputButtons;
class RepetitionChooser;
class TaskBar;
class TimelinePanel;
class TracesToolbar;
class TraceTabs;
struct ShownView;

/// Traces on one time scale, above what is counted in them.
class TracesPage : public QWidget {
    Q_OBJECT

public:
    explicit TracesPage(QWidget* parent = nullptr);
    ~TracesPage() override;

    /// Loads these in the background, and shows them in place of the open ones; the first is A.
    /// Those that cannot be read are reported, and if none can, the open ones stay.
    void open(const std::vector<TraceSource>& sources);
    /// The same for a scene's traces, which are then aligned and searched as it says.
    void showScene(const Scene& scene);
    /// Puts the open traces, and what has been made of them, into the scene.
    void describe(Scene& scene) const;
    /// Adds these below the open ones.
    void add(const std::vector<TraceSource>& sources);
    /// Asks for files to add.
    void chooseFiles();
    void saveView();
    /// From now on, shows only the timeline or the tab that a scene names, for a slide.
    void showOnlyView();

    [[nodiscard]] const TraceStack& stack() const { return m_stack; }
    /// Whether it is loading, counting or searching.
    [[nodiscard]] bool busy() const;

signals:
    /// The user has asked for more traces, so an earlier complaint is out of date.
    void adding();
    void opened(const QStringList& paths);
    void failed(const QString& reason);

private:
    void load();
    void take(const std::vector<StackedTrace>& loaded, const QStringList& errors);
    void arrangeAs(const TraceChoice& choice);
    void cancel();
    /// After a change of the traces or of their alignment.
    void restack(bool fitView);
    void count();
    void colour(bool byName);
    void showTraces();
    void showChoice(const EventChoice& choice);
    void showProgress(double fraction);

    QWidget* makeContent();
    void connectToolbar();
    void connectTimeline();
    void shareHeight();
    [[nodiscard]] ShownView shownView() const;
    [[nodiscard]] ShownView shownTimeline() const;

    TraceStack m_stack;
    std::vector<TraceSource> m_waiting;        ///< What is being loaded.
    bool m_replacing = false;                  ///< Whether that is to replace the stack.
    std::optional<TraceChoice> m_wantedChoice; ///< For when it has loaded.
    bool m_colourByName = false;
    bool m_timelineInUse = true; ///< It had the focus later than the tabs.
    bool m_slide = false;
    const LoadedTrace* m_straggler = nullptr;
    QString m_wantedTab; ///< For when it has been counted.
    TaskBar* m_task;
    QStackedWidget* m_pages;
    QSplitter* m_splitter;
    TimelinePanel* m_timeline;
    RepetitionChooser* m_repetition;
    EventFinder* m_finder;
    TracesToolbar* m_toolbar;
    QComboBox* m_outputChoice;
    OutputButtons* m_output;
    TraceTabs* m_tabs;
    TraceLoader m_loading;
    LatestJob m_colouring;
    LatestJob m_counting;
};

} // namespace solverscope
