#include "app/gui/pages/traces/event_finder.hpp"

#include "app/gui/traces/trace_views.hpp"
#include "widgets/controls/controls.hpp"
#include "widgets/style/text.hpp"
#include "widgets/timeline/timeline_view.hpp"

#include <QAction>
#include <QLineEdit>

#include <algorithm>
#include <utility>

namespace solverscope {
namespace {

/// The found events of all traces are in one order: by trace, and then as in their subset.
struct FoundOrder {
    const Timeline& timeline;

    [[nodiscard]] std::span<const EventIndex> eventsOf(std::size_t trace) const {
        const auto& subset = timeline.traces[trace].highlight;
        return subset ? std::span(subset->events) : std::span<const EventIndex>();
    }

    [[nodiscard]] std::size_t countBefore(std::size_t trace) const {
        std::size_t count = 0;
        while (trace-- > 0) {
            count += eventsOf(trace).size();
        }
        return count;
    }
    [[nodiscard]] std::size_t size() const { return countBefore(timeline.traces.size()); }

    /// How many come before a place on the shared scale.
    [[nodiscard]] std::size_t rankAt(std::size_t trace, std::int64_t ns, EventIndex event) const {
        const std::span<const EventIndex> events = eventsOf(trace);
        const auto key = [&](EventIndex i) {
            return std::pair(timeline.traces[trace].sliceOf(i).startNs, i);
        };
        const auto found = std::ranges::lower_bound(events, std::pair(ns, event), {}, key);
        return countBefore(trace) + (found - events.begin());
    }
    [[nodiscard]] std::size_t rankOf(EventRef ref) const {
        return rankAt(ref.trace, timeline.sliceOf(ref).startNs, ref.event);
    }

    [[nodiscard]] EventRef at(std::size_t rank) const {
        std::size_t trace = 0;
        for (rank %= size(); rank >= eventsOf(trace).size(); ++trace) {
            rank -= eventsOf(trace).size();
        }
        return {trace, eventsOf(trace)[rank]};
    }

    [[nodiscard]] std::optional<EventRef> firstInView() const {
        for (std::size_t trace = 0; trace < timeline.traces.size(); ++trace) {
            if (const std::size_t rank = rankAt(trace, timeline.view.startNs, 0);
                rank < rankAt(trace, timeline.view.endNs, 0)) {
                return at(rank);
            }
        }
        return std::nullopt;
    }
};

} // namespace

EventFinder::EventFinder(TimelineView& view, QWidget* parent)
    : QWidget(parent), m_view(view), m_field(new QLineEdit), m_count(makeLabel({}, "muted")),
      m_stepper(new QWidget) {
    m_field->setAccessibleName("Find events");
    m_count->setObjectName("foundCount");
    auto* steps = new QHBoxLayout(m_stepper);
    steps->setContentsMargins({});
    steps->setSpacing(3);
    steps->addWidget(m_count);
    steps->addSpacing(3);
    const auto add = [&](const char* sign, const char* name, const char* keys, const auto& act) {
        QPushButton* button = makeButton(sign);
        button->setAccessibleName(name);
        button->setToolTip(QString("%1 (%2)").arg(name, keys));
        steps->addWidget(button);
        connect(button, &QPushButton::clicked, this, act);
        m_field->QWidget::addAction(name, QKeySequence(keys), this, act)
            ->setShortcutContext(Qt::WidgetShortcut);
    };
    add("‹", "Previous found", "Shift+Return", [this] { step(false); });
    add("›", "Next found", "Return", [this] { step(true); });
    add("✕", "Show all events", "Esc", [this] {
        clear();
        m_view.setFocus();
    });
    m_view.addAction("Next found", QKeySequence("N"), this, [this] { step(true); })
        ->setShortcutContext(Qt::WidgetShortcut);
    m_view.addAction("Previous found", QKeySequence("Shift+N"), this, [this] { step(false); })
        ->setShortcutContext(Qt::WidgetShortcut);
    addAction("Find events", QKeySequence::Find, this, [this] {
        m_field->setFocus();
        m_field->selectAll();
    });
    layOut(this, makeRow({{m_field, 1}, m_stepper}));
    connect(m_field, &QLineEdit::textEdited, this, &EventFinder::search);
    connect(m_field, &QLineEdit::returnPressed, this, [this] { step(true); });
    connect(&m_view, &TimelineView::selectionChanged, this, &EventFinder::showCount);
    showCount();
}

void EventFinder::showTraces(std::vector<TimelineTrace> traces) {
    const auto identity = [](const TimelineTrace& trace) {
        return std::pair(trace.index, trace.recolouring);
    };
    const bool same =
        std::ranges::is_permutation(traces, m_view.timeline().traces, {}, identity, identity);
    // A choice that is on its way names its trace by position.
    if (!std::ranges::equal(traces, m_view.timeline().traces, {}, identity, identity) &&
        text().isEmpty()) {
        m_job.cancel();
    }
    if (!same) {
        m_highlights.clear();
    }
    for (TimelineTrace& trace : traces) {
        const auto found = m_highlights.find(trace.index.get());
        trace.highlight = found == m_highlights.end() ? nullptr : found->second;
    }
    m_view.setTraces(std::move(traces));
    if (!same) {
        search();
    }
}

void EventFinder::showChoice(const Counted& counted, const EventChoice& choice) {
    m_field->clear();
    m_job.start(
        [this, counted, choice, traces = m_view.timeline().traces](const auto&, const auto&) {
            Highlights found;
            for (std::size_t i = 0; i < traces.size() && choice.events; ++i) {
                if (choice.trace.value_or(i) == i) {
                    const LoadedTrace& loaded = *counted->stack.traces[i].loaded;
                    std::vector<EventIndex> events = choice.events(loaded, counted->stats(i));
                    for (EventIndex& event : events) {
                        const EventIndex call = loaded.linked.owners()[event];
                        event = loaded.index.hasLane(event) || call == kNoCall ? event : call;
                    }
                    found[&loaded.index] = std::make_shared<EventSubset>(
                        subsetOf(loaded.index, std::move(events), traces[i].kernelColours()));
                }
            }
            return [this, found, choice] {
                m_view.select(std::nullopt);
                if (!choice.slice) {
                    highlight(found, choice.title);
                    goToFirst();
                    return;
                }
                highlight({}, {});
                m_view.pointAt(
                    choice.slice->shifted(-m_view.timeline().traces[*choice.trace].originNs));
                if (!found.empty() && !found.begin()->second->events.empty()) {
                    m_view.pointOut({*choice.trace, found.begin()->second->events.front()});
                }
            };
        });
}

/// Keeps the view if one of the events is in it.
void EventFinder::goToFirst() {
    const FoundOrder found{m_view.timeline()};
    if (found.size() == 0) {
        return;
    }
    if (!found.firstInView()) {
        const TimelineTrace& trace = m_view.timeline().traces[found.at(0).trace];
        m_view.fit(trace.highlight->extent->shifted(-trace.originNs));
    }
    m_view.pointOut(found.firstInView().value_or(found.at(0)));
}

void EventFinder::find(const QString& text) {
    m_field->setText(text);
    search();
}

QString EventFinder::text() const {
    return m_field->text().trimmed();
}

QString EventFinder::caption() const {
    return m_highlights.empty() ? QString()
           : m_title.isEmpty()  ? searchCaption(text())
                                : "Events are faded unless they belong to '" + m_title + "'.";
}

void EventFinder::search() {
    const std::string wanted = text().toStdString();
    m_stepWhenFound = false;
    emit cleared();
    if (wanted.empty()) {
        m_job.cancel();
        highlight({}, {});
        return;
    }
    m_job.start([this, wanted, traces = m_view.timeline().traces](const auto& stop, const auto&) {
        Highlights found;
        for (std::size_t i = 0; i < traces.size() && !stop.stop_requested(); ++i) {
            const TraceIndex& index = *traces[i].index;
            found[&index] = std::make_shared<EventSubset>(
                subsetOf(index, eventsNamed(index.trace(), wanted), traces[i].kernelColours()));
        }
        return [this, found] {
            highlight(found, {});
            if (std::exchange(m_stepWhenFound, false)) {
                step(true);
            }
        };
    });
}

void EventFinder::highlight(Highlights highlights, const QString& title) {
    m_highlights = std::move(highlights);
    m_title = title;
    showTraces(m_view.timeline().traces);
}

void EventFinder::step(bool forwards) {
    const FoundOrder found{m_view.timeline()};
    m_stepWhenFound = busy();
    if (busy() || found.size() == 0) {
        return;
    }
    const std::optional<EventRef> selected = m_view.timeline().selected;
    const EventRef from = selected.value_or(found.firstInView().value_or(found.at(0)));
    const std::size_t rank = found.rankOf(from);
    m_view.reveal(found.at(!forwards                    ? rank + found.size() - 1
                           : found.at(rank) == selected ? rank + 1
                                                        : rank));
}

void EventFinder::showCount() {
    const FoundOrder found{m_view.timeline()};
    const std::optional<EventRef> selected = m_view.timeline().selected;
    const bool onOne =
        found.size() > 0 && selected && found.at(found.rankOf(*selected)) == selected;
    m_count->setText(onOne ? QString("%1 of %2").arg(found.rankOf(*selected) + 1).arg(found.size())
                           : QString("%1 found").arg(found.size()));
    m_stepper->setVisible(!m_highlights.empty());
    m_field->setPlaceholderText(m_title.isEmpty() ? "Find events by name (Ctrl+F)" : m_title);
}

} // namespace solverscope
