#include "app/gui/pages/traces/traces_page.hpp"

#include "app/gui/pages/traces/event_finder.hpp"
#include "app/gui/pages/traces/repetition_chooser.hpp"
#include "app/gui/pages/traces/trace_tabs.hpp"
#include "app/gui/pages/traces/traces_toolbar.hpp"
#include "app/gui/traces/kernel_colours.hpp"
#include "app/gui/traces/trace_views.hpp"
#include "solverscope/error.hpp"
#include "widgets/controls/controls.hpp"
#include "widgets/controls/empty_state.hpp"
#include "widgets/controls/task_bar.hpp"
#include "widgets/style/theme.hpp"
#include "widgets/timeline/timeline_actions.hpp"
#include "widgets/timeline/timeline_panel.hpp"

#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QSplitter>
#include <QStackedWidget>

#include <algorithm>
#include <utility>

namespace solverscope {
namespace {

enum TraceOutput { TimelineOutput, TabOutput, BarsOutput };

constexpr const char* kTimelineShareKey = "traces/timelineShare";

} // namespace

TracesPage::TracesPage(QWidget* parent)
    : QWidget(parent), m_task(new TaskBar("Stop")), m_pages(new QStackedWidget),
      m_splitter(new QSplitter(Qt::Vertical)), m_timeline(new TimelinePanel),
      m_repetition(new RepetitionChooser), m_finder(new EventFinder(m_timeline->view())),
      m_toolbar(new TracesToolbar(m_repetition, m_finder)), m_outputChoice(new QComboBox),
      m_output(new OutputButtons([this] { return shownView(); })),
      m_tabs(new TraceTabs(makeRow({m_outputChoice, m_output}))) {
    auto* empty = new EmptyState;
    empty->setMessage(
        "Where does the time go?",
        "Open or drop one trace to explore it, or several to compare them: SolverScope "
        "captures, PyTorch's JSON, or Nsight Systems' SQLite and CSV.");
    connect(empty->addButton("Open traces…"), &QPushButton::clicked, this,
            &TracesPage::chooseFiles);
    m_pages->addWidget(empty);
    m_pages->addWidget(makeContent());
    m_task->findChild<QPushButton*>()->setAccessibleName("Stop loading or counting");
    layOut(this, makeColumn({{m_pages, 1}, m_task}));

    connect(m_task, &TaskBar::cancelWanted, this, &TracesPage::cancel);
    for (LatestJob* job : {static_cast<LatestJob*>(&m_loading), &m_counting}) {
        connect(job, &LatestJob::progressed, this, &TracesPage::showProgress);
        connect(job, &LatestJob::busyChanged, this, [this] { showProgress(0); });
        connect(job, &LatestJob::failed, this, &TracesPage::failed);
    }
    connect(&m_counting, &LatestJob::failed, m_tabs, &TraceTabs::markStale);
    connect(&m_loading, &TraceLoader::loaded, this, &TracesPage::take);
    connect(&m_colouring, &LatestJob::failed, this, &TracesPage::failed);
    connectToolbar();
    connectTimeline();
}

TracesPage::~TracesPage() {
    disconnect(qApp, nullptr, this, nullptr); // The focus moves while the children are deleted.
}

void TracesPage::open(const std::vector<TraceSource>& sources) {
    m_waiting = sources;
    m_replacing = true;
    m_wantedChoice.reset();
    m_wantedTab = "summary";
    load();
}

void TracesPage::showScene(const Scene& scene) {
    open(scene.traces);
    m_wantedChoice = scene.traceChoice;
    const bool tab = traceTabNames().contains(scene.show);
    m_wantedTab = tab ? scene.show : scene.tab.isEmpty() ? m_wantedTab : scene.tab;
    m_timelineInUse = !tab;
    if (m_slide) {
        m_timeline->setVisible(!tab);
        m_tabs->setVisible(tab);
    }
}

void TracesPage::describe(Scene& scene) const {
    if (m_stack.traces.empty()) {
        return;
    }
    for (const StackedTrace& trace : m_stack.traces) {
        scene.traces.push_back(trace.loaded->source);
    }
    scene.traceChoice = choiceOf(m_stack);
    scene.traceChoice.view = m_timeline->view().timeline().view;
    scene.traceChoice.find = m_finder->text();
    m_tabs->describe(scene.traceChoice);
    const std::vector<TimelineTrace> usual = timelineTraces(m_stack);
    for (std::size_t i = 0; i < usual.size(); ++i) {
        if (const auto& rows = m_timeline->view().timeline().traces[i].rows;
            rows != usual[i].rows) {
            scene.traceChoice.rows[i] = rows;
        }
    }
    if (isVisible()) {
        scene.show = m_timelineInUse ? "timeline" : m_tabs->tabName();
        scene.tab = m_timelineInUse ? m_tabs->tabName() : QString();
    }
}

void TracesPage::add(const std::vector<TraceSource>& sources) {
    emit adding();
    m_waiting.insert(m_waiting.end(), sources.begin(), sources.end());
    load();
}

void TracesPage::chooseFiles() {
    QSettings settings = windowSettings();
    const QStringList files = QFileDialog::getOpenFileNames(
        this, "Open traces", settings.value("traces/folder").toString(),
        "Traces (*.sstrace *.json *.gz *.sqlite *.csv);;All files (*)");
    if (!files.isEmpty()) {
        settings.setValue("traces/folder", QFileInfo(files.front()).absolutePath());
        add(sourcesAt(files));
    }
}

void TracesPage::saveView() {
    m_output->save();
}

void TracesPage::showOnlyView() {
    m_slide = true;
    m_toolbar->hide();
    m_tabs->hideTabs();
}

bool TracesPage::busy() const {
    return m_loading.busy() || m_counting.busy() || m_colouring.busy() || m_finder->busy() ||
           m_tabs->busy();
}

void TracesPage::load() {
    m_loading.load(m_waiting, m_replacing ? m_stack : TraceStack(),
                   kMostDiffed - (m_replacing ? 0 : m_stack.traces.size()));
}

void TracesPage::take(const std::vector<StackedTrace>& loaded, const QStringList& errors) {
    m_waiting.clear();
    const bool replaces = std::exchange(m_replacing, false) || m_stack.traces.empty();
    const std::optional<TraceChoice> choice = std::exchange(m_wantedChoice, {});
    if (!errors.isEmpty()) {
        emit failed(errors.join('\n'));
    }
    if (loaded.empty()) {
        return;
    }
    if (replaces) {
        m_wantedTab = m_wantedTab.isEmpty() ? "summary" : m_wantedTab;
        m_stack = {};
    }
    m_stack.traces.insert(m_stack.traces.end(), loaded.begin(), loaded.end());
    if (replaces || !isInEveryTrace(m_stack, m_stack.repetition)) {
        m_stack.repetition = defaultRepetition(m_stack);
    }
    m_stack.window.reset();
    if (choice) {
        arrangeAs(*choice);
    } else {
        restack(true);
    }
    colour(choice ? choice->colourByName : m_colourByName);
    shareHeight();
    if (m_timelineInUse) {
        m_timeline->view().setFocus();
    }
    QStringList paths;
    for (const StackedTrace& trace : loaded) {
        paths << trace.loaded->source.path;
    }
    emit opened(paths);
}

void TracesPage::arrangeAs(const TraceChoice& choice) {
    try {
        TraceStack arranged = m_stack;
        applyChoice(choice, arranged);
        m_stack = arranged;
    } catch (const Error& error) {
        emit failed(error.what());
    }
    restack(true);
    const std::vector<TimelineTrace> usual = timelineTraces(m_stack);
    for (std::size_t i = 0; i < usual.size(); ++i) {
        m_timeline->view().setRows(i, choice.rows.contains(i) ? choice.rows.at(i) : usual[i].rows);
    }
    m_tabs->applyChoice(choice);
    if (choice.view) {
        m_timeline->view().setView(*choice.view);
    }
    m_finder->find(choice.find);
}

void TracesPage::cancel() {
    if (m_loading.busy()) {
        m_waiting.clear();
        m_replacing = false;
        m_wantedChoice.reset();
        m_wantedTab.clear();
        m_loading.cancel();
    } else if (m_counting.busy()) {
        m_counting.cancel();
        m_tabs->markStale("Counting was stopped. Choose a range to count again.");
    }
}

void TracesPage::restack(bool fitView) {
    if (m_stack.repetition.range) {
        const int most = repetitionCounts(m_stack)[*m_stack.repetition.range];
        m_stack.repetition.number = std::min(m_stack.repetition.number, most);
        m_stack.repetition = most > 0 ? m_stack.repetition : Repetition();
    }
    m_pages->setCurrentIndex(m_stack.traces.empty() ? 0 : 1);
    m_repetition->present(m_stack);
    m_tabs->markStale("Counting…");
    showTraces();
    TimelineView& view = m_timeline->view();
    view.previewRange(m_stack.window);
    if (fitView) {
        view.setView(withMargins(repetitionSlice(m_stack).value_or(view.timeline().extent())));
    }
    m_toolbar->present(m_stack, m_colourByName);
    count();
}

void TracesPage::count() {
    if (m_stack.traces.empty()) {
        m_counting.cancel();
        m_tabs->present(nullptr);
        return;
    }
    m_tabs->markStale("Counting…");
    m_counting.start([this, stack = m_stack](const auto& stop, const auto& progress) {
        return [this, counted = countStack(stack, stop, progress)] {
            m_tabs->present(counted);
            m_tabs->showDetails(m_timeline->view().timeline().selected);
            const auto slow = counted->isOneJob() && m_stack.traces.size() > 1
                                  ? counted->ranks->straggler
                                  : std::nullopt;
            const LoadedTrace* straggler =
                slow ? m_stack.traces[traceOfRank(counted->ranks->ranks[*slow])].loaded.get()
                     : nullptr;
            if (std::exchange(m_straggler, straggler) != straggler) {
                showTraces();
            }
            const auto tab =
                m_loading.busy() ? -1 : traceTabNames().indexOf(std::exchange(m_wantedTab, {}));
            if (tab >= 0) {
                m_tabs->showTab(static_cast<TraceTabs::Tab>(tab));
            }
        };
    });
}

void TracesPage::colour(bool byName) {
    m_colourByName = byName;
    m_toolbar->present(m_stack, byName);
    m_colouring.start([this, stack = m_stack, byName](const auto&, const auto&) mutable {
        if (byName) {
            colourByName(stack);
        }
        return [this, stack, byName] {
            bool changed = false;
            for (StackedTrace& trace : m_stack.traces) {
                const auto done =
                    std::ranges::find(stack.traces, trace.loaded, &StackedTrace::loaded);
                const auto next =
                    byName && done != stack.traces.end() ? done->recolouring : nullptr;
                changed |= std::exchange(trace.recolouring, next) != next;
            }
            if (changed) {
                showTraces();
            }
        };
    });
}

void TracesPage::showTraces() {
    std::vector<TimelineTrace> traces = timelineTraces(m_stack);
    for (std::size_t i = 0; i < traces.size(); ++i) {
        if (m_stack.traces[i].loaded.get() == m_straggler) {
            traces[i].warning = (traces[i].warning + " ▲ straggler").trimmed();
        }
    }
    m_finder->showTraces(std::move(traces));
}

void TracesPage::showChoice(const EventChoice& choice) {
    const Counted counted = m_tabs->counted();
    if (!counted) {
        return;
    }
    if (choice.needsOneClock && !m_stack.window) {
        const std::vector<ComparedRank>& ranks = counted->ranks->ranks;
        const std::int64_t originNs =
            originOf(m_stack.traces[traceOfRank(ranks.front())], m_stack.repetition);
        for (const ComparedRank& rank : ranks) {
            if (traceOfRank(rank) != traceOfRank(ranks.front())) {
                m_stack.traces[traceOfRank(rank)].originNs =
                    originNs + rank.clockOffsetNs.value_or(0);
            }
        }
        showTraces();
    }
    m_timeline->show();
    m_finder->showChoice(counted, choice);
}

void TracesPage::showProgress(double fraction) {
    constexpr int kSteps = 1000;
    if (!m_loading.busy() && !m_counting.busy()) {
        m_task->finish();
        return;
    }
    m_task->showProgress(m_loading.busy() ? "Reading and indexing traces…" : "Counting…",
                         qRound(fraction * kSteps), kSteps);
}

QWidget* TracesPage::makeContent() {
    m_outputChoice->setAccessibleName("What to copy or save");
    m_outputChoice->setToolTip("What to copy or save");
    m_outputChoice->addItems({"Timeline", "This tab", "Bars"});
    m_output->offerText(false);
    const auto offerText = [this] {
        m_output->offerText(m_outputChoice->currentIndex() == TabOutput && m_tabs->showsTable());
    };
    connect(m_outputChoice, &QComboBox::currentIndexChanged, this, offerText);
    connect(m_tabs, &TraceTabs::tabChanged, this, offerText);
    connect(m_tabs, &TraceTabs::failed, this, &TracesPage::failed);
    connect(m_output, &OutputButtons::failed, this, &TracesPage::failed);

    m_splitter->addWidget(m_timeline);
    m_splitter->addWidget(m_tabs);
    m_splitter->setHandleWidth(7);
    connect(m_splitter, &QSplitter::splitterMoved, this, [this](int position) {
        windowSettings().setValue(kTimelineShareKey, 1.0 * position / m_splitter->height());
    });
    auto* content = new QWidget;
    layOut(content, makeColumn({m_toolbar, {m_splitter, 1}}), {}, 7);
    return content;
}

void TracesPage::connectToolbar() {
    connect(m_toolbar, &TracesToolbar::filesWanted, this, &TracesPage::chooseFiles);
    connect(m_toolbar, &TracesToolbar::coloursChosen, this, &TracesPage::colour);
    connect(m_toolbar, &TracesToolbar::healthWanted, this,
            [this] { m_tabs->showTab(TraceTabs::Health); });
    connect(m_toolbar, &TracesToolbar::firstWanted, this, [this](std::ptrdiff_t i) {
        const auto first = m_stack.traces.begin();
        std::rotate(first, first + i, first + i + 1);
        restack(false);
    });
    connect(m_toolbar, &TracesToolbar::closeWanted, this, [this](std::ptrdiff_t i) {
        m_stack.traces.erase(m_stack.traces.begin() + i);
        restack(false);
    });
    connect(m_toolbar, &TracesToolbar::closeAllWanted, this, [this] {
        m_stack = {};
        restack(true);
    });
}

void TracesPage::connectTimeline() {
    TimelineView* view = &m_timeline->view();
    connect(view, &TimelineView::rangeChanged, this, [this, view] {
        m_stack.window = view->timeline().range;
        count();
    });
    connect(view, &TimelineView::originWanted, this, [this, view](EventRef ref) {
        const TimeSlice shown = view->timeline().view;
        const std::int64_t byNs = view->timeline().sliceOf(ref).startNs;
        StackedTrace& trace = m_stack.traces[ref.trace];
        trace.originNs = trace.loaded->index.sliceOf(ref.event).startNs;
        restack(false);
        view->setView(shown.shifted(-byNs));
    });
    connect(m_repetition, &RepetitionChooser::chosen, this, [this](const Repetition& repetition) {
        // From one repetition to the next, the view stays, so that they can be compared by eye.
        const bool another = repetition.range != m_stack.repetition.range;
        m_stack.repetition = repetition;
        m_stack.window = another ? std::nullopt : m_stack.window;
        for (StackedTrace& trace : m_stack.traces) {
            trace.originNs.reset();
        }
        restack(another);
    });
    connect(view, &TimelineView::selectionChanged, this,
            [this, view] { m_tabs->showDetails(view->timeline().selected); });
    addTimelineAction(*view, "Find the event in the tables", "T", [this, view] {
        if (const std::optional<EventRef> selected = view->timeline().selected) {
            m_tabs->showInTable(*selected);
        }
    });
    connect(qApp, &QApplication::focusChanged, this, [this](const QWidget*, const QWidget* now) {
        if (m_timeline->isAncestorOf(now) || m_tabs->isAncestorOf(now)) {
            m_timelineInUse = m_timeline->isAncestorOf(now);
        }
    });
    connect(m_tabs, &TraceTabs::eventsChosen, this, &TracesPage::showChoice);
    connect(m_finder, &EventFinder::cleared, m_tabs, &TraceTabs::dropFinding);
}

/// The timeline gets what it needs, up to the share that the user last left it.
void TracesPage::shareHeight() {
    const int all = std::max(height() - 45, 400);
    const double share = windowSettings().value(kTimelineShareKey, 0.54).toDouble();
    const int above = std::min(m_timeline->fullHeight(), qRound(all * std::clamp(share, 0.2, 0.9)));
    m_splitter->setSizes({above, all - above});
}

ShownView TracesPage::shownView() const {
    const int output = m_outputChoice->currentIndex();
    ShownView shown = output == TimelineOutput ? shownTimeline()
                      : output == TabOutput    ? m_tabs->shownTab()
                                               : m_tabs->shownBars();
    for (const StackedTrace& trace : m_stack.traces) {
        shown.traceFiles.push_back(trace.loaded->source.path.toStdString());
    }
    return shown;
}

ShownView TracesPage::shownTimeline() const {
    const Timeline& timeline = m_timeline->view().timeline();
    Scene scene;
    describe(scene);
    const QStringList options = traceArguments(
        {.view = timeline.view, .find = m_finder->text(), .rows = scene.traceChoice.rows});
    return {.name = "timeline",
            .command = traceExportCommand(m_stack, {}, "timeline", options),
            .figure = stackFigure(m_stack, timeline, m_finder->caption())};
}

} // namespace solverscope
