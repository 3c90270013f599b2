#include "widgets/boxes/boxes.hpp"

#include "widgets/chart/plot_painter.hpp"
#include "widgets/timeline/activity_style.hpp"

#include <QPainter>
#include <QtMath>

namespace solverscope {

int BoxPicture::height() const {
    double bottom = 0;
    for (const PictureBox& box : boxes) {
        bottom = std::max(bottom, box.rect.bottom());
    }
    return qCeil(bottom) + 2;
}

void paintBoxes(QPainter& painter, const BoxPicture& picture, const QRectF& exposed,
                const Theme& theme) {
    constexpr int kNarrowestLabel = 26;
    for (const PictureBox& box : picture.boxes) {
        if (!box.rect.intersects(exposed)) {
            continue;
        }
        const bool filled = box.fill.isValid();
        if (filled) {
            painter.fillRect(box.rect, QColor::fromRgba(theme.shown(box.fill.rgba())));
        }
        const QRect room = box.rect.toRect().adjusted(filled ? 3 : 0, 0, filled ? -2 : 0, 0);
        const QColor ink = box.ink.isValid() ? QColor(theme.shown(box.ink.rgb()))
                           : filled          ? QColor(theme.shown(kOnActivity))
                                             : theme.text;
        if (box.wraps) {
            drawWrapped(painter, room, box.label, box.style, ink);
        } else if (!box.label.isEmpty() && (!filled || room.width() >= kNarrowestLabel)) {
            drawLabel(painter, room, box.label, box.style, ink, box.alignment);
        }
    }
}

Figure boxFigure(const BoxLayout& layout, const QString& title, const QString& smallPrint) {
    return {title, smallPrint, [layout](std::optional<QSize> room) {
                const QSize size = room.value_or(QSize(1080, 320));
                const BoxPicture picture = layout(size, lightTheme());
                const QSize taken(size.width(), picture.height());
                return FigureBody{taken, [picture, taken](PlotPainter& plots) {
                                      paintBoxes(plots.painter(), picture, QRect({}, taken),
                                                 plots.theme());
                                  }};
            }};
}

} // namespace solverscope
