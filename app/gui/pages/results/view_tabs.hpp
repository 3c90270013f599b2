#pragma once

#include "app/gui/jobs/results_loader.hpp"
#include "app/gui/pages/output_buttons.hpp"

#include <QFrame>

class QComboBox;
class QPushButton;
class QSettings;
class QStackedWidget;
class QTabBar;

namespace solverscope {

class ChartView;
class ChoiceButton;
class EmptyState;
class FilterBar;
class RecipePanel;
class TableView;

/// One view of the results at a time, through one filter and with one selection: a tab for each
/// chart, and one for the tables. Only the view in sight is laid out, which keeps the window cheap
/// while results arrive.
class ViewTabs : public QFrame {
    Q_OBJECT

public:
    explicit ViewTabs(QWidget* parent = nullptr);

    void setResults(std::shared_ptr<const Results> results);
    /// By one of viewNames(); any other name is ignored.
    void showView(const QString& name);
    [[nodiscard]] QString viewName() const;
    [[nodiscard]] FilterBar& filterBar() const { return *m_filter; }
    [[nodiscard]] const RowSet& selection() const { return m_selection; }

    /// Hides the tabs, the filter and the buttons, for a slide.
    void showOnlyView() { m_controls->hide(); }

    /// Asks for a file, and saves the view in sight.
    void save();

    void saveLayout(QSettings& settings) const;
    void restoreLayout(const QSettings& settings);

signals:
    void explanationWanted();
    void failed(const QString& reason);

private:
    QLayout* makeTabRow();
    QLayout* makeFilterRow();
    void connectViews();
    void showCurrent();
    void showTable(const Table& table);
    void select(const RowSet& selection);
    [[nodiscard]] ShownView shownView() const;
    [[nodiscard]] int currentIndex() const;

    std::shared_ptr<const Results> m_results;
    RowSet m_selection; ///< Of sides, and never of their comparison.
    bool m_showsComparison = false;
    QVariantMap m_hiddenColumns; ///< By the name of the view.
    QTabBar* m_tabs;
    QComboBox* m_tableChoice;
    ChoiceButton* m_columns;
    OutputButtons* m_output;
    FilterBar* m_filter;
    QPushButton* m_resetZoom;
    QPushButton* m_explain;
    QStackedWidget* m_stack;
    ChartView* m_chart;
    TableView* m_table;
    EmptyState* m_empty;
    RecipePanel* m_recipe;
    QWidget* m_controls = new QWidget;
};

} // namespace solverscope
