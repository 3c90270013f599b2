#include "widgets/timeline/timeline_panel.hpp"

#include "widgets/controls/controls.hpp"
#include "widgets/style/text.hpp"
#include "widgets/timeline/event_text.hpp"
#include "widgets/timeline/timeline_view.hpp"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>

namespace solverscope {

TimelinePanel::TimelinePanel(QWidget* parent)
    : QFrame(parent), m_view(new TimelineView), m_name(makeLabel({})),
      m_facts(makeLabel({}, "muted")) {
    setProperty("role", "card");
    layOut(this, makeColumn({{m_view, 1}, Gap{2}, m_name, m_facts}), {3, 4, 3, 4}, 1);
    m_name->setObjectName("eventName");
    m_facts->setObjectName("eventFacts");
    for (QLabel* line : {m_name, m_facts}) {
        line->setIndent(10);
        line->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }
    QAction* copy = m_view->addAction("Copy the event's details", QKeySequence::Copy, this, [this] {
        QGuiApplication::clipboard()->setText(m_view->accessibleDescription());
    });
    copy->setShortcutContext(Qt::WidgetShortcut);
    connect(m_view, &TimelineView::selectionChanged, this, [this, copy] {
        copy->setEnabled(m_view->timeline().selected.has_value());
        showDetails();
    });
}

int TimelinePanel::fullHeight() const {
    return sizeHint().height() - m_view->sizeHint().height() + m_view->fullHeight();
}

void TimelinePanel::resizeEvent(QResizeEvent* /*event*/) {
    showDetails();
}

void TimelinePanel::showDetails() {
    QStringList lines{
        "Click an event for its details, or drag over a range to count it.",
        "W, S or the wheel: zoom · A, D or Shift+drag: move · F: fit · arrows: step · "
        "right click: all keys"};
    if (const std::optional<EventRef> ref = m_view->timeline().selected) {
        lines = eventDetails(m_view->timeline().traces[ref->trace], ref->event);
    }
    const auto put = [this](QLabel* label, const QString& text) {
        label->setText(label->fontMetrics().elidedText(text, Qt::ElideRight, width() - 30));
        label->setToolTip(label->text() == text ? QString() : plainTooltip(text));
    };
    put(m_name, lines.takeFirst());
    lines.removeAll("");
    put(m_facts, lines.join(" · "));
}

} // namespace solverscope
