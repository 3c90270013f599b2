#include "app/gui/pages/traces/event_details.hpp"

#include "app/gui/pages/traces/source_editor.hpp"
#include "app/gui/pictures/pictures.hpp"
#include "app/gui/traces/event_facts.hpp"
#include "solverscope/error.hpp"
#include "widgets/boxes/box_view.hpp"
#include "widgets/controls/controls.hpp"

#include <QAction>
#include <QListWidget>

namespace solverscope {
namespace {

constexpr int kSourceFileRole = Qt::UserRole;
constexpr int kSourceLineRole = Qt::UserRole + 1;

} // namespace

EventDetails::EventDetails(Choose choose)
    : m_choose(std::move(choose)),
      m_histogram(new BoxView("The event among its kernel's launches")), m_facts(new QListWidget) {
    m_histogram->setFixedHeight(74);
    m_facts->setAccessibleName("Details of the event");
    m_facts->setWordWrap(true);
    m_facts->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_facts->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_facts->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_facts->addAction("Choose the editor…", this, [this] { askForEditor(this); });
    setRole(m_facts, "details");
    layOut(this, makeColumn({m_histogram, {m_facts, 1}}), {}, 0);
    connect(m_facts, &QListWidget::itemActivated, this, [this](const QListWidgetItem* item) {
        try {
            if (const QString file = item->data(kSourceFileRole).toString(); !file.isEmpty()) {
                openInEditor(this, file, item->data(kSourceLineRole).toInt(), m_traceFile);
            }
        } catch (const Error& error) {
            emit failed(error.what());
        }
    });
}

bool EventDetails::present(const Counted& counted, std::optional<EventRef> event) {
    m_facts->clear();
    m_histogram->setBoxes({});
    if (!counted || !event) {
        return false;
    }
    const LoadedTrace& loaded = *counted->stack.traces[event->trace].loaded;
    m_traceFile = loaded.source.path;
    const bool hasHistogram =
        loaded.trace.events.kinds[event->event] == EventKind::Kernel &&
        counted->stats(event->trace).kernels.contains(loaded.trace.eventName(event->event));
    m_histogram->setVisible(hasHistogram);
    if (hasHistogram) {
        m_histogram->setBoxes(eventHistogramPicture(counted, *event, m_choose));
    }
    for (const auto& [text, file, line] : eventFacts(loaded, event->event)) {
        auto* item = new QListWidgetItem(text, m_facts);
        if (!file.isEmpty()) {
            item->setData(kSourceFileRole, file);
            item->setData(kSourceLineRole, line);
            item->setForeground(currentTheme().accent.lighter(currentTheme().dark ? 150 : 100));
            item->setToolTip("Double-click, or press Enter, to open this line in your editor");
        }
    }
    return hasHistogram || m_facts->count() > 0;
}

} // namespace solverscope
