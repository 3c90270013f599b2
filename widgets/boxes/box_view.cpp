#include "widgets/boxes/box_view.hpp"

#include <QClipboard>
#include <QGuiApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

#include <limits>
#include <ranges>

namespace solverscope {
namespace {

constexpr QPoint kBoxesOrigin(11, 4);

double gapBetween(double fromA, double toA, double fromB, double toB) {
    return std::max({fromA - toB + 1, fromB - toA + 1, 0.0});
}

} // namespace

BoxView::BoxView(const QString& name, QWidget* parent) : QAbstractScrollArea(parent) {
    setAccessibleName(name);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    verticalScrollBar()->setSingleStep(20);
    viewport()->setMouseTracking(true);
}

void BoxView::setBoxes(BoxLayout layout) {
    m_layout = std::move(layout);
    verticalScrollBar()->setValue(0);
    arrange();
}

QRect BoxView::bringIntoView(const PictureBox& box) {
    const QRect reach = box.reach().toAlignedRect();
    QScrollBar* bar = verticalScrollBar();
    bar->setValue(std::min(
        std::max(bar->value(), reach.bottom() + 2 * kBoxesOrigin.y() - viewport()->height()),
        reach.top()));
    return reach.translated(origin());
}

bool BoxView::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const auto& help = static_cast<QHelpEvent&>(*event);
        const PictureBox* box = boxAt(help.pos());
        QToolTip::showText(help.globalPos(), plainTooltip(box ? box->details : ""), viewport(),
                           box ? box->reach().toAlignedRect().translated(origin()) : QRect());
        return true;
    }
    if (event->type() == QEvent::Leave) {
        m_hovered = nullptr;
        viewport()->update();
    }
    return QAbstractScrollArea::viewportEvent(event);
}

void BoxView::paintEvent(QPaintEvent* event) {
    const Theme& theme = currentTheme();
    QPainter painter(viewport());
    painter.fillRect(event->rect(), theme.surface);
    painter.translate(origin());
    paintBoxes(painter, m_picture, event->rect().translated(-origin()), theme);
    if (m_hovered != nullptr) {
        painter.fillRect(m_hovered->reach(), withAlpha(theme.accent, 36));
    }
    if (m_cursor != nullptr) {
        painter.setPen(QPen(theme.accent, 2));
        painter.drawRect(m_cursor->reach().adjusted(-1, 0, 1, 0));
    }
}

void BoxView::resizeEvent(QResizeEvent* /*event*/) {
    // Choosing a box can open a panel beside this view, between the clicks of a double click.
    const QString details = m_cursor ? m_cursor->details : QString();
    const std::ptrdiff_t before = m_cursor ? m_cursor - m_picture.boxes.data() : 0;
    arrange();
    const auto distance = [&](const PictureBox& box) {
        return std::abs(&box - m_picture.boxes.data() - before);
    };
    for (const PictureBox& box : m_picture.boxes) {
        if (!details.isEmpty() && box.details == details &&
            (m_cursor == nullptr || distance(box) < distance(*m_cursor))) {
            m_cursor = &box;
        }
    }
}

void BoxView::changeEvent(QEvent* event) {
    QAbstractScrollArea::changeEvent(event);
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange) {
        arrange();
    }
}

void BoxView::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) {
        moveCursor(boxAt(event->pos()));
        act(false);
    }
}

void BoxView::mouseMoveEvent(QMouseEvent* event) {
    if (const PictureBox* box = boxAt(event->pos()); std::exchange(m_hovered, box) != box) {
        viewport()->setCursor(box && box->choose ? Qt::PointingHandCursor : Qt::ArrowCursor);
        viewport()->update();
    }
}

void BoxView::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    act(true);
}

void BoxView::keyPressEvent(QKeyEvent* event) {
    static const QMap<int, QPoint> directions{{Qt::Key_Left, {-1, 0}},
                                              {Qt::Key_Right, {1, 0}},
                                              {Qt::Key_Up, {0, -1}},
                                              {Qt::Key_Down, {0, 1}}};
    const int key = event->key();
    if (directions.contains(key)) {
        if (const PictureBox* next = neighbour(directions[key])) {
            moveCursor(next);
            const QRect place = bringIntoView(*next);
            QToolTip::showText(viewport()->mapToGlobal(place.bottomLeft()),
                               plainTooltip(next->details), viewport());
        }
    } else if (key == Qt::Key_Space || key == Qt::Key_Return || key == Qt::Key_Enter) {
        act(key != Qt::Key_Space);
    } else if (key == Qt::Key_Backspace || key == Qt::Key_Escape) {
        emit backWanted();
    } else if (event->matches(QKeySequence::Copy) && m_cursor != nullptr) {
        QGuiApplication::clipboard()->setText(m_cursor->details);
    } else {
        event->ignore();
    }
}

void BoxView::arrange() {
    // The scroll bar's room is always kept, or its coming and going would change the layout.
    const QSize room(
        std::max(width() - verticalScrollBar()->sizeHint().width() - kBoxesOrigin.x(), 200),
        height() - 2 * kBoxesOrigin.y() - 2);
    m_cursor = m_hovered = nullptr;
    m_picture = m_layout ? m_layout(room, currentTheme()) : BoxPicture();
    verticalScrollBar()->setPageStep(height());
    verticalScrollBar()->setRange(0, std::max(m_picture.height() + kBoxesOrigin.y() - height(), 0));
    viewport()->update();
}

QPoint BoxView::origin() const {
    return kBoxesOrigin - QPoint(0, verticalScrollBar()->value());
}

const PictureBox* BoxView::boxAt(QPoint pixel) const {
    for (const PictureBox& box : std::views::reverse(m_picture.boxes)) {
        if (!box.details.isEmpty() && box.reach().contains(pixel - origin())) {
            return &box;
        }
    }
    return nullptr;
}

/// The nearest in that direction, of those that lie most nearly in line. Without a cursor, it is
/// the first.
const PictureBox* BoxView::neighbour(QPoint direction) const {
    const PictureBox* best = nullptr;
    double least = std::numeric_limits<double>::max();
    for (const PictureBox& box : m_picture.boxes) {
        if (box.details.isEmpty()) {
            continue;
        }
        if (m_cursor == nullptr) {
            return &box;
        }
        const QRectF from = m_cursor->reach();
        const QRectF to = box.reach();
        const double along = QPointF::dotProduct(to.topLeft() - from.topLeft(), direction);
        const double aside = direction.x() != 0
                                 ? gapBetween(from.top(), from.bottom(), to.top(), to.bottom())
                                 : gapBetween(from.left(), from.right(), to.left(), to.right());
        if (const double cost = along + (aside > 0 ? 2000 + aside : 0); along > 0 && cost < least) {
            least = cost;
            best = &box;
        }
    }
    return best;
}

void BoxView::moveCursor(const PictureBox* box) {
    m_cursor = box;
    setAccessibleDescription(box ? box->details : QString());
    viewport()->update();
}

void BoxView::act(bool open) const {
    if (m_cursor == nullptr) {
        return;
    }
    // A copy, because it may replace the picture.
    if (const std::function<void()> action =
            open && m_cursor->open ? m_cursor->open : m_cursor->choose) {
        action();
    }
}

} // namespace solverscope
