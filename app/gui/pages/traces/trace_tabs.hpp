#pragma once

#include "app/gui/pages/output_buttons.hpp"
#include "app/gui/traces/event_choices.hpp"
#include "app/gui/traces/trace_choice.hpp"

#include <QFrame>

class QLabel;
class QListWidget;
class QTextEdit;
class QSplitter;
class QStackedWidget;
class QTabBar;

namespace solverscope {

class BoxView;
class ChartView;
class EmptyState;
class EventDetails;
class FlamePanel;
class HistogramPanel;
class TraceTables;

/// What is counted in the traces, a tab at a time. Beside it stand the details of the selected
/// event, or the lifecycle bars of a diff.
class TraceTabs : public QFrame {
    Q_OBJECT

public:
    /// The order is that of traceTabNames().
    enum Tab { Summary, Diff, Why, Statistics, Flame, Histogram, Ranks, Findings, Health };

    /// `tools` stands at the right of the tabs.
    explicit TraceTabs(QLayout* tools);

    /// Null lets go of the traces.
    void present(Counted counted);
    /// Null while the figures are stale.
    [[nodiscard]] Counted counted() const;
    /// Greys out the figures, which are no longer those of the traces and the range above.
    void markStale(const QString& reason);

    void showTab(Tab tab);
    [[nodiscard]] QString tabName() const;
    void applyChoice(const TraceChoice& choice);
    void describe(TraceChoice& choice) const;
    void showDetails(std::optional<EventRef> event);
    /// Shows the table that has the event's name, filtered to that name.
    void showInTable(EventRef event);
    void dropFinding();
    void hideTabs();
    [[nodiscard]] bool busy() const;

    /// Both throw Error if the figures are stale.
    [[nodiscard]] ShownView shownTab() const;
    [[nodiscard]] ShownView shownBars() const;
    [[nodiscard]] bool showsTable() const;

signals:
    void eventsChosen(const solverscope::EventChoice& choice);
    void tabChanged();
    void failed(const QString& reason);

private:
    void listFindings();
    void showCurrent();
    void arrangeSide();
    void requireFresh() const;

    Counted m_counted;
    Choose m_choose;
    bool m_hasDetails = false;
    QWidget* m_tabRow;
    QTabBar* m_tabs;
    QLabel* m_headline;
    QSplitter* m_body;
    QStackedWidget* m_pages;
    BoxView* m_summary;
    TraceTables* m_tables;
    FlamePanel* m_flame;
    HistogramPanel* m_histogram;
    BoxView* m_ranks;
    QListWidget* m_findings;
    QTextEdit* m_prose;
    EmptyState* m_empty;
    QStackedWidget* m_side;
    ChartView* m_bars;
    EventDetails* m_details;
};

} // namespace solverscope
