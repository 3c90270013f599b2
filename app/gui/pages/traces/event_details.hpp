#pragma once

#include "app/gui/traces/event_choices.hpp"

#include <QWidget>

class QListWidget;

namespace solverscope {

class BoxView;

/// The selected event's operator, launch shape, counters and stack, and its place in its histogram.
class EventDetails : public QWidget {
    Q_OBJECT

public:
    explicit EventDetails(Choose choose);

    /// Returns whether there is anything to say.
    bool present(const Counted& counted, std::optional<EventRef> event);

signals:
    void failed(const QString& reason);

private:
    Choose m_choose;
    QString m_traceFile;
    BoxView* m_histogram;
    QListWidget* m_facts;
};

} // namespace solverscope
