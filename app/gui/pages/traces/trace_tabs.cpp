#include "app/gui/pages/traces/trace_tabs.hpp"

#include "app/gui/traces/trace_choice.hpp"
#include "app/gui/traces/trace_views.hpp"
#include "app/gui/views/view_choice.hpp"
#include "profiler/report/traces/trace_reports.hpp"
#include "profiler/report/traces/trace_tables.hpp"
#include "solverscope/error.hpp"
#include "widgets/chart/chart_view.hpp"
#include "widgets/controls/controls.hpp"
#include "widgets/controls/empty_state.hpp"
#include "widgets/style/text.hpp"
#include "widgets/style/theme.hpp"
#include "widgets/table/table_view.hpp"

#include <QComboBox>
#include <QListWidget>
#include <QRegularExpression>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>
#include <QTextEdit>

namespace solverscope {
namespace {

constexpr std::size_t kShownNameWidth = 32;
constexpr const char* kBarsSplitKey = "traces/barsSplit";

QComboBox* makeTraceCombo(const QString& name, const QStringList& items) {
    auto* combo = new QComboBox;
    combo->setAccessibleName(name);
    combo->setToolTip(name);
    combo->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    combo->addItems(items);
    return combo;
}

} // namespace

TraceTabs::TraceTabs(QWidget* parent)
    : QFrame(parent), m_toolRow(new QHBoxLayout), m_tabs(new QTabBar),
      m_diffTable(makeTraceCombo("Table of the diff", toQt(diffTableNames()))),
      m_statsTrace(makeTraceCombo("Trace of the statistics", {})),
      m_statsTable(makeTraceCombo("Table of the statistics", toQt(statsTableNames()))),
      m_summary(makeParagraph({})), m_body(new QSplitter), m_pages(new QStackedWidget),
      m_table(new TableView), m_findings(new QListWidget), m_prose(new QTextEdit),
      m_empty(new EmptyState), m_bars(new ChartView) {
    setProperty("role", "card");
    makeTabs();
    m_summary->setObjectName("traceSummary");
    m_summary->setContentsMargins(11, 2, 8, 2);
    m_findings->setAccessibleName("Findings");
    m_findings->setWordWrap(true);
    m_findings->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_findings->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    setRole(m_findings, "findings");
    m_prose->setReadOnly(true);
    m_prose->setTabChangesFocus(true);
    m_prose->setFrameShape(QFrame::NoFrame);
    m_prose->document()->setDocumentMargin(11);
    for (QWidget* page : std::initializer_list<QWidget*>{m_empty, m_table, m_findings, m_prose}) {
        m_pages->addWidget(page);
    }
    m_pages->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_pages->setMinimumSize(240, 80);
    m_body->addWidget(m_pages);
    m_body->addWidget(m_bars);
    m_body->setSizes({6000, 4000});
    m_body->restoreState(windowSettings().value(kBarsSplitKey).toByteArray());
    connect(m_body, &QSplitter::splitterMoved, this,
            [this] { windowSettings().setValue(kBarsSplitKey, m_body->saveState()); });
    layOut(this, makeColumn({m_toolRow, m_summary, {m_body, 1}}), {3, 3, 3, 3}, 2);
    connect(m_findings, &QListWidget::itemSelectionChanged, this, [this] {
        for (const QListWidgetItem* item : m_findings->selectedItems()) {
            const QPoint place = item->data(Qt::UserRole).toPoint();
            emit findingChosen(m_stack.traces[place.x()].loaded,
                               m_analysis.sides[place.x()].stats.findings->at(place.y()));
        }
    });
}

void TraceTabs::makeTabs() {
    m_tabs->setAccessibleName("Trace views");
    m_tabs->setDrawBase(false);
    m_tabs->setUsesScrollButtons(false);
    for (const QString& name : traceTabNames()) {
        m_tabs->addTab(capitalised(name));
    }
    m_diffTable->setCurrentText(kMainDiffTable);
    m_statsTable->removeItem(m_statsTable->findText("memory-curve")); // The timeline draws it.
    m_statsTable->setCurrentText("calls");
    m_toolRow->setContentsMargins(4, 0, 5, 0);
    m_toolRow->setSpacing(6);
    m_toolRow->addWidget(m_tabs);
    for (QComboBox* combo : {m_diffTable, m_statsTrace, m_statsTable}) {
        m_toolRow->addWidget(combo);
        connect(combo, &QComboBox::activated, this, &TraceTabs::showCurrent);
    }
    m_toolRow->addStretch();
    connect(m_tabs, &QTabBar::currentChanged, this, &TraceTabs::showCurrent);
}

void TraceTabs::present(const TraceStack& stack, TraceDiff analysis) {
    const bool diffs = analysis.sides.size() > 1;
    const bool diffed = m_analysis.sides.size() > 1;
    dropFinding();
    m_stack = stack;
    m_analysis = std::move(analysis);
    const int chosen = m_statsTrace->currentIndex();
    m_statsTrace->clear();
    while (m_statsTrace->count() < std::ssize(m_analysis.sides)) {
        m_statsTrace->addItem(traceLetter(m_statsTrace->count()));
    }
    m_statsTrace->setCurrentIndex(std::clamp(chosen, 0, m_statsTrace->count() - 1));
    {
        const QSignalBlocker quiet(m_tabs);
        const int tab = m_tabs->currentIndex();
        m_tabs->setTabVisible(Diff, diffs);
        m_tabs->setTabVisible(Why, diffs);
        m_tabs->setCurrentIndex(diffs && !diffed ? Diff
                                : diffs          ? tab
                                                 : std::max<int>(tab, Statistics));
    }
    QString summary = countedText(m_analysis) + ".";
    if (diffs) {
        // In a window, all traces take as long, so the largest cause says more than the verdict.
        const DiffExplanation& first = m_analysis.explanations.front();
        summary += ' ' + toQt(stack.window && !first.causes.empty() ? first.causes.front().sentence
                                                                    : first.verdict);
    }
    if (const std::vector<std::string>& caveats = m_analysis.caveats; !caveats.empty()) {
        const QString more =
            caveats.size() > 1 ? QString("%1 more under Why. ").arg(caveats.size() - 1) : "";
        summary.prepend(
            "▲ " + toQt(caveats.front()).section(". ", 0, 0).remove(QRegularExpression("\\.$")) +
            ". " + more);
    }
    m_summary->setText(summary);
    m_bars->setChart(traceLifecycleChart(m_stack, m_analysis));
    listFindings();
    m_body->setEnabled(true);
    showCurrent();
}

void TraceTabs::markStale(const QString& reason) {
    m_summary->setText(reason);
    m_body->setEnabled(false);
}

void TraceTabs::forget() {
    m_findings->clear();
    m_stack = {};
    m_analysis = {};
    m_bars->setChart({});
    m_table->setTable({});
}

void TraceTabs::showTab(Tab tab) {
    if (m_tabs->isTabVisible(tab)) {
        m_tabs->setCurrentIndex(tab);
    }
}

QString TraceTabs::tabName() const {
    return traceTabNames()[m_tabs->currentIndex()];
}

void TraceTabs::dropFinding() {
    m_findings->clearSelection();
}

void TraceTabs::addTool(QWidget* tool) {
    m_toolRow->addWidget(tool);
}

ShownView TraceTabs::shownTable() const {
    requireFresh();
    const std::optional<std::size_t> trace = tableTrace();
    const QString name = tableName();
    TableChoice order = m_table->choice();
    order.columns.clear();
    const QString view = name == kMainDiffTable ? "diff" : "table:" + name;
    return {view,
            chosenFrom(standaloneTable(m_stack, m_analysis, trace, name.toStdString()), order),
            traceExportCommand(m_stack, trace, view, tableArguments(order))};
}

ShownView TraceTabs::shownBars() const {
    requireFresh();
    return {"lifecycle", m_bars->chart(), traceExportCommand(m_stack, {}, "lifecycle", {})};
}

void TraceTabs::listFindings() {
    m_findings->clear();
    for (int trace = 0; trace < std::ssize(m_analysis.sides); ++trace) {
        const auto& findings = m_analysis.sides[trace].stats.findings;
        for (int i = 0; findings && i < std::ssize(*findings); ++i) {
            const Finding& finding = (*findings)[i];
            auto* item = new QListWidgetItem(QString("%1: %2\n%3 Remedy: %4")
                                                 .arg(traceLetter(trace), toQt(finding.title),
                                                      toQt(finding.message), toQt(finding.remedy)),
                                             m_findings);
            item->setData(Qt::UserRole, QPoint(trace, i));
        }
    }
    m_tabs->setTabText(Findings, QString("Findings (%1)").arg(m_findings->count()));
}

void TraceTabs::showCurrent() {
    if (m_analysis.sides.empty()) {
        return;
    }
    const int tab = m_tabs->currentIndex();
    m_diffTable->setVisible(tab == Diff);
    m_statsTrace->setVisible(tab == Statistics && m_statsTrace->count() > 1);
    m_statsTable->setVisible(tab == Statistics);
    const Table table =
        traceTable(m_analysis, tableTrace(), tableName().toStdString(), kShownNameWidth);
    m_table->setTable(table);
    m_table->setHiddenColumns({"kind", "change"}); // The counts say as much, and room is short.
    m_empty->setMessage(toQt(table.title), toQt(table.whenEmpty));
    if (tab == Why || tab == Health) {
        const QStringList lines =
            tab == Why ? toQt(m_analysis.sentences()) : traceProvenance(m_stack, m_analysis);
        m_prose->setAccessibleName(tab == Why ? "Why the traces differ" : "Health of the traces");
        m_prose->setPlainText(lines.join("\n\n"));
        m_pages->setCurrentWidget(m_prose);
    } else if (tab == Findings) {
        QStringList reasons;
        for (const DiffSide& side : m_analysis.sides) {
            reasons << toQt(traceFindingsTable(side.stats).whenEmpty);
        }
        reasons.removeDuplicates();
        m_empty->setMessage("Findings", reasons.join(' '));
        m_pages->setCurrentWidget(m_findings->count() > 0 ? static_cast<QWidget*>(m_findings)
                                                          : m_empty);
    } else {
        m_pages->setCurrentWidget(table.rows.empty() ? static_cast<QWidget*>(m_empty) : m_table);
    }
}

void TraceTabs::requireFresh() const {
    if (!m_body->isEnabled() || m_analysis.sides.empty()) {
        throw Error("nothing to export yet: the traces have not been counted");
    }
}

std::optional<std::size_t> TraceTabs::tableTrace() const {
    const bool ofDiff = m_analysis.sides.size() > 1 && m_tabs->currentIndex() != Statistics;
    return ofDiff ? std::nullopt : std::optional<std::size_t>(m_statsTrace->currentIndex());
}

QString TraceTabs::tableName() const {
    return (tableTrace() ? m_statsTable : m_diffTable)->currentText();
}

} // namespace solverscope
