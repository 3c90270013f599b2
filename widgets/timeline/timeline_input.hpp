#pragma once

#include "widgets/timeline/timeline_view.hpp"

class QMouseEvent;
class QWheelEvent;

namespace solverscope {

/// Turns the pointer and the wheel into changes of the view that owns it.
class TimelineInput : public QObject {
    Q_OBJECT

public:
    explicit TimelineInput(TimelineView* view);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    enum class Drag { None, Undecided, Range, Pan };

    void press(const QMouseEvent& event);
    void move(const QMouseEvent& event);
    void release(const QMouseEvent& event);
    void click(QPoint point);
    bool turnWheel(const QWheelEvent& event);
    [[nodiscard]] std::optional<std::int64_t> otherEdgeOfRange(int x) const;
    [[nodiscard]] QString detailsAt(QPoint point) const;

    TimelineView& m_view;
    Drag m_drag = Drag::None;
    QPoint m_last; ///< Where the drag began; for a pan, where it has got to.
    std::int64_t m_anchorNs = 0;
};

} // namespace solverscope
