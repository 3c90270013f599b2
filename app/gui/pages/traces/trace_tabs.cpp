#include "app/gui/pages/traces/trace_tabs.hpp"

#include "app/gui/pages/traces/event_details.hpp"
#include "app/gui/pages/traces/flame_panel.hpp"
#include "app/gui/pages/traces/histogram_panel.hpp"
#include "app/gui/pages/traces/trace_tables.hpp"
#include "app/gui/pictures/picture_figures.hpp"
#include "app/gui/pictures/pictures.hpp"
#include "app/gui/traces/trace_views.hpp"
#include "profiler/report/traces/trace_tables.hpp"
#include "profiler/trace/calls/spans.hpp"
#include "profiler/trace/record/api_names.hpp"
#include "solverscope/error.hpp"
#include "widgets/boxes/box_view.hpp"
#include "widgets/chart/chart_view.hpp"
#include "widgets/controls/controls.hpp"
#include "widgets/controls/empty_state.hpp"

#include <QListWidget>
#include <QShortcut>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>
#include <QTextEdit>

namespace solverscope {

TraceTabs::TraceTabs(QLayout* tools)
    : m_choose([this](const EventChoice& choice) { emit eventsChosen(choice); }),
      m_tabRow(new QWidget), m_tabs(new QTabBar), m_headline(makeParagraph({})),
      m_body(new QSplitter), m_pages(new QStackedWidget), m_summary(new BoxView("Summary")),
      m_tables(new TraceTables(m_choose)), m_flame(new FlamePanel(m_choose)),
      m_histogram(new HistogramPanel(m_choose)), m_ranks(new BoxView("Ranks")),
      m_findings(new QListWidget), m_prose(new QTextEdit), m_empty(new EmptyState),
      m_side(new QStackedWidget), m_bars(new ChartView), m_details(new EventDetails(m_choose)) {
    setProperty("role", "card");
    m_tabs->setAccessibleName("Trace views");
    m_tabs->setDrawBase(false);
    m_tabs->setUsesScrollButtons(false);
    m_tabs->setElideMode(Qt::ElideRight);
    for (const QString& name : traceTabNames()) {
        m_tabs->addTab(capitalised(name));
    }
    layOut(m_tabRow, makeRow({m_tabs, Stretch{1}, tools}), {4, 0, 5, 0}, 6);
    m_headline->setObjectName("traceSummary");
    m_headline->setContentsMargins(11, 2, 8, 2);
    m_findings->setAccessibleName("Findings");
    m_findings->setWordWrap(true);
    m_findings->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_findings->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    setRole(m_findings, "findings");
    m_prose->setReadOnly(true);
    m_prose->setTabChangesFocus(true);
    m_prose->setFrameShape(QFrame::NoFrame);
    m_prose->document()->setDocumentMargin(11);
    for (QWidget* page : std::initializer_list<QWidget*>{
             m_empty, m_summary, m_tables, m_flame, m_histogram, m_ranks, m_findings, m_prose}) {
        m_pages->addWidget(page);
    }
    m_side->addWidget(m_bars);
    m_side->addWidget(m_details);
    for (QStackedWidget* part : {m_pages, m_side}) {
        part->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        part->setMinimumSize(240, 80);
        m_body->addWidget(part);
    }
    m_body->setSizes({6800, 3200});
    layOut(this, makeColumn({m_tabRow, m_headline, {m_body, 1}}), {3, 3, 3, 3}, 2);

    connect(m_tabs, &QTabBar::currentChanged, this, &TraceTabs::showCurrent);
    connect(m_details, &EventDetails::failed, this, &TraceTabs::failed);
    connect(m_findings, &QListWidget::itemSelectionChanged, this, [this] {
        for (const QListWidgetItem* item : m_findings->selectedItems()) {
            const QPoint place = item->data(Qt::UserRole).toPoint();
            m_choose(findingChoice(place.x(), m_counted->stats(place.x()), place.y()));
        }
    });
    for (const auto& [keys, step] : {std::pair{"Ctrl+PgDown", 1}, {"Ctrl+PgUp", -1}}) {
        new QShortcut(QKeySequence(keys), this, [this, by = step + m_tabs->count()] {
            int next = (m_tabs->currentIndex() + by) % m_tabs->count();
            while (!m_tabs->isTabVisible(next)) {
                next = (next + by) % m_tabs->count();
            }
            m_tabs->setCurrentIndex(next);
        });
    }
}

void TraceTabs::present(Counted counted) {
    dropFinding();
    m_counted = std::move(counted);
    m_hasDetails = m_details->present(m_counted, std::nullopt);
    m_tables->present(nullptr, false);
    m_flame->present(nullptr);
    m_histogram->present(nullptr);
    m_summary->setBoxes(m_counted ? summaryPicture(m_counted, m_choose) : BoxLayout());
    m_ranks->setBoxes(m_counted && m_counted->ranks ? ranksPicture(m_counted, m_choose)
                                                    : BoxLayout());
    m_findings->clear();
    if (!m_counted) {
        return;
    }
    {
        const QSignalBlocker quiet(m_tabs);
        const int tab = m_tabs->currentIndex();
        m_tabs->setTabVisible(Ranks, m_counted->ranks.has_value());
        for (const Tab ofSeveral : {Diff, Why}) {
            m_tabs->setTabVisible(ofSeveral, m_counted->stack.traces.size() > 1);
        }
        m_tabs->setCurrentIndex(m_tabs->isTabVisible(tab) ? tab : Summary);
    }
    m_headline->setText(headlineOf(*m_counted));
    m_bars->setChart(traceLifecycleChart(m_counted->stack, m_counted->analysis));
    listFindings();
    m_body->setEnabled(true);
    showCurrent();
}

Counted TraceTabs::counted() const {
    return m_body->isEnabled() ? m_counted : nullptr;
}

void TraceTabs::markStale(const QString& reason) {
    m_headline->setText(reason);
    m_body->setEnabled(false);
}

void TraceTabs::showTab(Tab tab) {
    if (m_tabs->isTabVisible(tab)) {
        m_tabs->setCurrentIndex(tab);
    }
}

QString TraceTabs::tabName() const {
    return traceTabNames()[m_tabs->currentIndex()];
}

void TraceTabs::applyChoice(const TraceChoice& choice) {
    m_tables->chooseStatistics(choice.table.isEmpty() ? kMainStatsTable : choice.table,
                               choice.subjectTrace());
    m_histogram->chooseKernel(choice.kernel);
    m_flame->applyChoice(choice);
}

void TraceTabs::describe(TraceChoice& choice) const {
    const int tab = m_tabs->currentIndex();
    choice.table = tab == Statistics ? m_tables->statisticsName() : QString();
    choice.kernel =
        tab == Histogram && m_counted ? m_counted->shortName(m_histogram->kernel()) : QString();
    if (tab == Flame) {
        m_flame->describe(choice);
    } else if (tab == Statistics && m_counted && m_tables->chosenTrace() > 0U) {
        choice.subject = traceLetter(*m_tables->chosenTrace());
    }
}

void TraceTabs::showDetails(std::optional<EventRef> event) {
    m_hasDetails = m_details->present(counted(), event);
    arrangeSide();
}

void TraceTabs::showInTable(EventRef event) {
    if (!counted()) {
        return;
    }
    const Trace& trace = m_counted->stack.traces[event.trace].loaded->trace;
    const EventKind kind = trace.events.kinds[event.event];
    const std::string& name = trace.eventName(event.event);
    const bool transfer = isDeviceWork(kind) && kind != EventKind::Kernel;
    m_tables->chooseStatistics(kind == EventKind::Kernel  ? "kernels"
                               : transfer                 ? "transfers"
                               : isHostCall(kind)         ? "calls"
                               : kind == EventKind::Range ? "ranges"
                                                          : "operators",
                               event.trace);
    m_tables->setFilter(
        transfer ? "" : toQt(isHostCall(kind) ? normaliseApiName(name) : rangeGroupName(name)));
    showTab(Statistics);
}

void TraceTabs::dropFinding() {
    m_findings->clearSelection();
}

void TraceTabs::hideTabs() {
    m_tabRow->hide();
}

bool TraceTabs::busy() const {
    return m_tables->busy() || m_flame->busy();
}

bool TraceTabs::showsTable() const {
    return m_tabs->currentIndex() == Diff || m_tabs->currentIndex() == Statistics;
}

ShownView TraceTabs::shownTab() const {
    requireFresh();
    if (showsTable()) {
        return m_tables->shown();
    }
    const int tab = m_tabs->currentIndex();
    TraceChoice options;
    describe(options);
    return {.name = tabName(),
            .command = traceExportCommand(m_counted->stack, {}, tabName(), traceArguments(options)),
            .figure = tab == Summary     ? summaryFigure(m_counted)
                      : tab == Flame     ? m_flame->figure()
                      : tab == Histogram ? histogramFigure(m_counted, m_histogram->kernel())
                      : tab == Ranks     ? ranksFigure(m_counted)
                                         : sentencesFigure(m_counted, tabName())};
}

ShownView TraceTabs::shownBars() const {
    requireFresh();
    return {"lifecycle", m_bars->chart(),
            traceExportCommand(m_counted->stack, {}, "lifecycle", {})};
}

void TraceTabs::listFindings() {
    QStringList reasons;
    for (int trace = 0; trace < std::ssize(m_counted->stack.traces); ++trace) {
        const auto& findings = m_counted->stats(trace).findings;
        for (int i = 0; findings && i < std::ssize(*findings); ++i) {
            const Finding& finding = (*findings)[i];
            auto* item = new QListWidgetItem(QString("%1: %2\n%3 Remedy: %4")
                                                 .arg(traceLetter(trace), toQt(finding.title),
                                                      toQt(finding.message), toQt(finding.remedy)),
                                             m_findings);
            item->setData(Qt::UserRole, QPoint(trace, i));
        }
        reasons << toQt(traceFindingsTable(m_counted->stats(trace)).whenEmpty);
    }
    reasons.removeDuplicates();
    m_empty->setMessage("Findings", reasons.join(' '));
    m_tabs->setTabText(Findings, QString("Findings (%1)").arg(m_findings->count()));
}

void TraceTabs::showCurrent() {
    if (!m_counted) {
        return;
    }
    const int tab = m_tabs->currentIndex();
    if (showsTable()) {
        m_tables->present(m_counted, tab == Diff);
        m_pages->setCurrentWidget(m_tables);
    } else if (tab == Flame) {
        m_flame->present(m_counted);
        m_pages->setCurrentWidget(m_flame);
    } else if (tab == Histogram) {
        m_histogram->present(m_counted);
        m_pages->setCurrentWidget(m_histogram);
    } else if (tab == Findings) {
        m_pages->setCurrentWidget(m_findings->count() > 0 ? static_cast<QWidget*>(m_findings)
                                                          : m_empty);
    } else if (tab == Summary || tab == Ranks) {
        m_pages->setCurrentWidget(tab == Summary ? m_summary : m_ranks);
    } else {
        m_prose->setAccessibleName(tab == Why ? "Why the traces differ" : "Health of the traces");
        m_prose->setPlainText(tabSentences(*m_counted, tabName()).join("\n\n"));
        m_pages->setCurrentWidget(m_prose);
    }
    // These two tabs start with the same sentence.
    m_headline->setVisible(tab != Ranks && tab != Why);
    arrangeSide();
    emit tabChanged();
}

void TraceTabs::arrangeSide() {
    m_side->setCurrentWidget(m_hasDetails ? static_cast<QWidget*>(m_details) : m_bars);
    m_side->setVisible(m_hasDetails ||
                       (m_tabs->currentIndex() == Diff && !m_bars->chart().groups.empty()));
}

void TraceTabs::requireFresh() const {
    if (!counted()) {
        throw Error("nothing to export yet: the traces have not been counted");
    }
}

} // namespace solverscope
