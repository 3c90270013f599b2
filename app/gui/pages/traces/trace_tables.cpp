#include "app/gui/pages/traces/trace_tables.hpp"

#include "app/gui/traces/trace_choice.hpp"
#include "app/gui/traces/trace_views.hpp"
#include "app/gui/views/view_choice.hpp"
#include "profiler/report/traces/trace_reports.hpp"
#include "widgets/controls/controls.hpp"
#include "widgets/controls/empty_state.hpp"
#include "widgets/style/text.hpp"
#include "widgets/table/table_view.hpp"

#include <QComboBox>
#include <QLineEdit>
#include <QStackedWidget>

namespace solverscope {

QComboBox* makeTraceCombo(const QString& name, const QStringList& items) {
    auto* combo = new QComboBox;
    combo->setAccessibleName(name);
    combo->setToolTip(name);
    combo->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    combo->setMaxVisibleItems(24);
    combo->addItems(items);
    return combo;
}

TraceTables::TraceTables(Choose choose)
    : m_diffTable(makeTraceCombo("Table of the diff", toQt(diffTableNames()))),
      m_statsTrace(makeTraceCombo("Trace of the statistics")),
      m_statsTable(makeTraceCombo("Table of the statistics", toQt(statsTableNames()))),
      m_filter(new QLineEdit), m_pages(new QStackedWidget), m_table(new TableView),
      m_empty(new EmptyState) {
    m_diffTable->setCurrentText(kMainDiffTable);
    m_statsTable->removeItem(m_statsTable->findText("memory-curve")); // The timeline draws it.
    m_statsTable->setCurrentText(kMainStatsTable);
    m_filter->setAccessibleName("Filter the table");
    m_filter->setPlaceholderText("Filter the rows; -word leaves out");
    m_filter->setClearButtonEnabled(true);
    m_pages->addWidget(m_empty);
    m_pages->addWidget(m_table);
    QLayout* tools = makeRow({m_diffTable, m_statsTrace, m_statsTable, {m_filter, 1}});
    tools->setContentsMargins(8, 0, 8, 0);
    tools->setSpacing(6);
    layOut(this, makeColumn({tools, {m_pages, 1}}), {}, 0);
    for (const QComboBox* combo : {m_diffTable, m_statsTrace, m_statsTable}) {
        connect(combo, &QComboBox::activated, this, &TraceTables::build);
    }
    connect(m_statsTrace, &QComboBox::activated, this,
            [this](int trace) { m_wantedTrace = trace; });
    connect(m_filter, &QLineEdit::textChanged, m_table, &TableView::setWords);
    connect(m_table, &TableView::rowChosen, this,
            [this, choose = std::move(choose)](const TableRow& row) {
                if (!busy()) {
                    if (const auto choice =
                            rowChoice(*m_counted, chosenTrace(), m_table->table().name, row)) {
                        choose(*choice);
                    }
                }
            });
}

void TraceTables::present(const Counted& counted, bool ofDiff) {
    if (counted == m_counted && ofDiff == m_ofDiff) {
        return;
    }
    m_counted = counted;
    m_ofDiff = ofDiff;
    if (!counted) {
        m_job.cancel();
        return;
    }
    m_statsTrace->clear();
    while (m_statsTrace->count() < std::ssize(counted->stack.traces)) {
        m_statsTrace->addItem(traceLetter(m_statsTrace->count()));
    }
    m_statsTrace->setCurrentIndex(std::min(m_wantedTrace, m_statsTrace->count() - 1));
    m_diffTable->setVisible(ofDiff);
    m_statsTrace->setVisible(!ofDiff && m_statsTrace->count() > 1);
    m_statsTable->setVisible(!ofDiff);
    build();
}

void TraceTables::chooseStatistics(const QString& table, std::size_t trace) {
    m_wantedTrace = static_cast<int>(trace);
    m_statsTrace->setCurrentIndex(std::min(m_wantedTrace, m_statsTrace->count() - 1));
    m_statsTable->setCurrentText(table);
    if (m_counted) {
        build();
    }
}

void TraceTables::setFilter(const QString& words) {
    m_filter->setText(words);
}

QString TraceTables::statisticsName() const {
    return m_statsTable->currentText();
}

ShownView TraceTables::shown() const {
    const QString name = tableName();
    TableChoice order = m_table->choice();
    order.columns.clear();
    Table table = chosenFrom(standaloneTable(*m_counted, chosenTrace(), name.toStdString()), order);
    if (const QString words = m_filter->text().trimmed(); !words.isEmpty()) {
        const auto hidden =
            std::erase_if(table.rows, [&](const TableRow& row) { return !holdsWords(row, words); });
        table.caption.insert(0, QString("The filter '%1' hides %2 rows. ")
                                    .arg(words, QString::number(hidden))
                                    .toStdString());
    }
    const QString view = name == kMainDiffTable ? "diff" : "table:" + name;
    const Table shortened = withShortKernelNames(*m_counted, table);
    return {view, table,
            traceExportCommand(m_counted->stack, chosenTrace(), view, tableArguments(order)),
            table.rows.empty() ? std::nullopt : std::optional(figureOf(shortened))};
}

void TraceTables::build() {
    m_job.start([this, counted = m_counted, trace = chosenTrace(),
                 name = tableName().toStdString()](const auto&, const auto&) {
        return [this, counted,
                table = std::make_shared<Table>(traceTable(counted->analysis, trace, name))] {
            m_empty->setMessage(toQt(table->title), toQt(table->whenEmpty));
            m_pages->setCurrentIndex(table->rows.empty() ? 0 : 1);
            // The other columns say as much, and room is short.
            const QStringList hidden =
                table->name == kMainDiffTable
                    ? QStringList{"kind", "change"}
                    : QStringList{"us_per_iteration", "per_iteration", "event"};
            m_table->setTable(std::move(*table), counted->shortNames);
            m_table->setHiddenColumns(hidden);
        };
    });
}

std::optional<std::size_t> TraceTables::chosenTrace() const {
    return m_ofDiff ? std::nullopt : std::optional<std::size_t>(m_statsTrace->currentIndex());
}

QString TraceTables::tableName() const {
    return (m_ofDiff ? m_diffTable : m_statsTable)->currentText();
}

} // namespace solverscope
