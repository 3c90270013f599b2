#pragma once

#include "app/gui/jobs/latest_job.hpp"
#include "app/gui/traces/event_choices.hpp"

#include <QWidget>

class QLabel;
class QLineEdit;

namespace solverscope {

class TimelineView;

/// Brings out some events of a timeline, those of a search or of a choice, and steps through them.
class EventFinder : public QWidget {
    Q_OBJECT

public:
    explicit EventFinder(TimelineView& view, QWidget* parent = nullptr);

    /// Gives the view these traces. A search goes on in them.
    void showTraces(std::vector<TimelineTrace> traces);

    /// Events without a lane of their own, such as leaked blocks, are shown by their calls.
    /// The timeline must show the counted traces.
    void showChoice(const Counted& counted, const EventChoice& choice);
    void find(const QString& text);
    void clear() { find({}); }

    /// What is searched for.
    [[nodiscard]] QString text() const;
    /// What is brought out, as a sentence for a caption. Empty if nothing is.
    [[nodiscard]] QString caption() const;
    [[nodiscard]] bool busy() const { return m_job.busy(); }

signals:
    void cleared();

private:
    using Highlights = std::map<const TraceIndex*, std::shared_ptr<const EventSubset>>;

    void search();
    void highlight(Highlights highlights, const QString& title);
    void goToFirst();
    void step(bool forwards);
    void showCount();

    TimelineView& m_view;
    Highlights m_highlights;
    QString m_title; ///< Of the choice, if it is no search.
    bool m_stepWhenFound = false;
    QLineEdit* m_field;
    QLabel* m_count;
    QWidget* m_stepper;
    LatestJob m_job;
};

} // namespace solverscope
