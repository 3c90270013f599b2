#pragma once

#include "app/gui/jobs/latest_job.hpp"
#include "app/gui/pages/output_buttons.hpp"
#include "app/gui/traces/event_choices.hpp"

class QComboBox;
class QLineEdit;
class QStackedWidget;

namespace solverscope {

class EmptyState;
class TableView;

/// A list for a row of tools. It is as wide as its entries.
QComboBox* makeTraceCombo(const QString& name, const QStringList& items = {});

/// One table at a time of the statistics or of the diff, with a filter. A row leads to its events.
class TraceTables : public QWidget {
    Q_OBJECT

public:
    explicit TraceTables(Choose choose);

    void present(const Counted& counted, bool ofDiff);
    void chooseStatistics(const QString& table, std::size_t trace);
    void setFilter(const QString& words);

    [[nodiscard]] QString statisticsName() const;
    /// Empty for a table of the diff.
    [[nodiscard]] std::optional<std::size_t> chosenTrace() const;
    [[nodiscard]] bool busy() const { return m_job.busy(); }

    /// As it is filtered and sorted.
    [[nodiscard]] ShownView shown() const;

private:
    void build();
    [[nodiscard]] QString tableName() const;

    Counted m_counted;
    bool m_ofDiff = false;
    int m_wantedTrace = 0;
    QComboBox* m_diffTable;
    QComboBox* m_statsTrace;
    QComboBox* m_statsTable;
    QLineEdit* m_filter;
    QStackedWidget* m_pages;
    TableView* m_table;
    EmptyState* m_empty;
    LatestJob m_job;
};

} // namespace solverscope
