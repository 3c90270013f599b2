#pragma once

#include "app/gui/pages/output_buttons.hpp"
#include "app/gui/traces/trace_stack.hpp"

#include <QFrame>

class QComboBox;
class QHBoxLayout;
class QLabel;
class QListWidget;
class QTextEdit;
class QSplitter;
class QStackedWidget;
class QTabBar;

namespace solverscope {

class ChartView;
class EmptyState;
class TableView;

/// What is counted in the traces: tables, reasons, findings and health, beside the lifecycle bars.
class TraceTabs : public QFrame {
    Q_OBJECT

public:
    /// The order is that of traceTabNames().
    enum Tab { Diff, Why, Statistics, Findings, Health };

    explicit TraceTabs(QWidget* parent = nullptr);

    void present(const TraceStack& stack, TraceDiff analysis);
    /// Greys out the figures, which are no longer those of the traces and the range above.
    void markStale(const QString& reason);
    /// Lets go of the traces.
    void forget();
    void showTab(Tab tab);
    [[nodiscard]] QString tabName() const;
    void dropFinding();

    /// At the right of the tabs.
    void addTool(QWidget* tool);

    /// The table in sight, or else the diff, as it is sorted. Throws Error if the figures are
    /// stale.
    [[nodiscard]] ShownView shownTable() const;
    [[nodiscard]] ShownView shownBars() const;

signals:
    void findingChosen(const std::shared_ptr<const solverscope::LoadedTrace>& trace,
                       const solverscope::Finding& finding);

private:
    void makeTabs();
    void listFindings();
    void showCurrent();
    void requireFresh() const;
    /// Empty for a table of the diff.
    [[nodiscard]] std::optional<std::size_t> tableTrace() const;
    [[nodiscard]] QString tableName() const;

    TraceStack m_stack;
    TraceDiff m_analysis;
    QHBoxLayout* m_toolRow;
    QTabBar* m_tabs;
    QComboBox* m_diffTable;
    QComboBox* m_statsTrace;
    QComboBox* m_statsTable;
    QLabel* m_summary;
    QSplitter* m_body;
    QStackedWidget* m_pages;
    TableView* m_table;
    QListWidget* m_findings;
    QTextEdit* m_prose;
    EmptyState* m_empty;
    ChartView* m_bars;
};

} // namespace solverscope
