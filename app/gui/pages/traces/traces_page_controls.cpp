// The controls of TracesPage, and what they do.

#include "app/gui/pages/traces/event_finder.hpp"
#include "app/gui/pages/traces/repetition_chooser.hpp"
#include "app/gui/traces/trace_choice.hpp"
#include "app/gui/pages/traces/trace_tabs.hpp"
#include "app/gui/traces/trace_views.hpp"
#include "app/gui/pages/traces/traces_page.hpp"
#include "widgets/controls/controls.hpp"
#include "widgets/style/text.hpp"
#include "widgets/style/theme.hpp"
#include "widgets/timeline/timeline_panel.hpp"
#include "widgets/timeline/timeline_view.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QSplitter>

#include <algorithm>

namespace solverscope {
namespace {

enum TraceOutput { TimelineOutput, TableOutput, BarsOutput };

constexpr const char* kTimelineShareKey = "traces/timelineShare";

} // namespace

QWidget* TracesPage::makeContent() {
    m_outputChoice->setAccessibleName("What to copy or save");
    m_outputChoice->setToolTip("What to copy or save");
    m_outputChoice->addItems({"Timeline", "Table", "Bars"});
    m_output->offerText(false);
    m_tabs->addTool(m_outputChoice);
    m_tabs->addTool(m_output);
    connect(m_outputChoice, &QComboBox::currentIndexChanged, this,
            [this](int output) { m_output->offerText(output == TableOutput); });
    connect(m_output, &OutputButtons::failed, this, &TracesPage::failed);

    m_splitter->addWidget(m_timeline);
    m_splitter->addWidget(m_tabs);
    m_splitter->setHandleWidth(7);
    connect(m_splitter, &QSplitter::splitterMoved, this, [this](int position) {
        windowSettings().setValue(kTimelineShareKey, 1.0 * position / m_splitter->height());
    });
    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins({});
    layout->setSpacing(7);
    layout->addLayout(makeToolRow());
    layout->addWidget(m_splitter, 1);
    return content;
}

QLayout* TracesPage::makeToolRow() {
    QPushButton* add = makeButton("Add traces…");
    QPushButton* traces = makeButton("Arrange", "menu");
    m_tracesMenu = new QMenu(traces);
    traces->setMenu(m_tracesMenu);
    connect(add, &QPushButton::clicked, this, &TracesPage::chooseFiles);
    connect(m_tracesMenu, &QMenu::aboutToShow, this, &TracesPage::fillTracesMenu);
    connect(m_health, &QPushButton::clicked, this, [this] { m_tabs->showTab(TraceTabs::Health); });
    m_health->setAccessibleName("Trace health");
    auto* row = new QHBoxLayout;
    row->setSpacing(6);
    row->addWidget(add);
    row->addWidget(traces);
    row->addSpacing(8);
    row->addWidget(m_repetition);
    row->addSpacing(8);
    row->addWidget(m_finder, 1);
    row->addSpacing(8);
    row->addWidget(m_health);
    return row;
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
    connect(m_tabs, &TraceTabs::findingChosen, m_finder, &EventFinder::showFinding);
    connect(m_finder, &EventFinder::cleared, m_tabs, &TraceTabs::dropFinding);
}

void TracesPage::fillTracesMenu() {
    m_tracesMenu->clear();
    std::vector<StackedTrace>& traces = m_stack.traces;
    const auto name = [&](std::ptrdiff_t i) {
        return traceLetter(i) + ": " + traces[i].loaded->source.label.left(60).replace('&', "&&");
    };
    for (std::ptrdiff_t i = 1; i < std::ssize(traces); ++i) {
        m_tracesMenu->addAction("Compare with " + name(i), this, [this, &traces, i] {
            if (i < std::ssize(traces)) {
                std::rotate(traces.begin(), traces.begin() + i, traces.begin() + i + 1);
                restack(false);
            }
        });
    }
    m_tracesMenu->addSeparator();
    for (std::ptrdiff_t i = 0; i < std::ssize(traces); ++i) {
        m_tracesMenu->addAction(
            "Close " + name(i), this, [this, &traces, own = traces[i].loaded.get()] {
                std::erase_if(traces,
                              [&](const StackedTrace& trace) { return trace.loaded.get() == own; });
                restack(false);
            });
    }
    m_tracesMenu->addAction("Close all", this, [this] {
        m_stack = {};
        restack(true);
    });
}

/// The headers in the timeline say it too, but they can scroll out of sight.
void TracesPage::showHealth() {
    QStringList unhealthy;
    QStringList warned;
    for (std::size_t i = 0; i < m_stack.traces.size(); ++i) {
        const LoadedTrace& loaded = *m_stack.traces[i].loaded;
        unhealthy << (loaded.linked.health().healthy() ? QString() : traceLetter(i));
        warned << (loaded.source.warning.isEmpty() ? QString() : traceLetter(i));
    }
    const auto listed = [](QStringList& letters) {
        letters.removeAll("");
        return letters.size() > 3 ? QString("%1 traces").arg(letters.size()) : letters.join(", ");
    };
    const QString sick = listed(unhealthy);
    const QString doubted = listed(warned);
    m_health->setText((sick.isEmpty() ? "✓ Healthy" : "✕ Unhealthy: " + sick) +
                      (doubted.isEmpty() ? QString() : "  ▲ Warning: " + doubted));
    m_health->setAccessibleDescription(m_health->text());
    m_health->setToolTip(plainTooltip(traceProvenance(m_stack).join('\n')));
    setRole(m_health, sick.isEmpty() && doubted.isEmpty() ? "" : "problem");
}

/// The timeline gets what it needs, up to the share that the user last left it.
void TracesPage::shareHeight() {
    const int all = std::max(height() - 45, 400);
    const double share = windowSettings().value(kTimelineShareKey, 0.62).toDouble();
    const int above = std::min(m_timeline->fullHeight(), qRound(all * std::clamp(share, 0.2, 0.9)));
    m_splitter->setSizes({above, all - above});
}

ShownView TracesPage::shownView() const {
    if (m_outputChoice->currentIndex() != TimelineOutput) {
        return m_outputChoice->currentIndex() == TableOutput ? m_tabs->shownTable()
                                                             : m_tabs->shownBars();
    }
    const Timeline& timeline = m_timeline->view().timeline();
    std::vector<std::string> options{"--view", sliceArgument(timeline.view)};
    if (!m_finder->text().isEmpty()) {
        options.insert(options.end(), {"--find", m_finder->text().toStdString()});
    }
    return {.name = "timeline",
            .command = traceExportCommand(m_stack, {}, "timeline", options),
            .figure = stackFigure(m_stack, timeline, m_finder->caption())};
}

} // namespace solverscope
