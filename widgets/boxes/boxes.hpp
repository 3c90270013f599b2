#pragma once

// Pictures that consist of labelled rectangles, such as stacked bars, histograms and flame graphs.

#include "widgets/figure_export.hpp"
#include "widgets/style/text.hpp"
#include "widgets/style/theme.hpp"

namespace solverscope {

/// A piece of colour, a piece of text, or both.
struct PictureBox {
    QRectF rect;
    QColor fill; ///< Invalid for none.
    QString label;
    TextStyle style = TextStyle::Small;
    QColor ink; ///< Invalid for whatever suits the fill.
    Qt::Alignment alignment = Qt::AlignLeft;
    bool wraps = false;

    QString details;              ///< Plain text. Only a box that has some can be pointed at.
    QRectF target;                ///< Where it can be pointed at, if that is more than the box.
    std::function<void()> choose; ///< On a click, or on Space.
    std::function<void()> open;   ///< On a double click, or on Enter. Without it, these choose.

    [[nodiscard]] QRectF reach() const { return target.isNull() ? rect : target; }
};

struct BoxPicture {
    std::vector<PictureBox> boxes;

    [[nodiscard]] int height() const;
};

/// Fills the room's width. It may be taller or shorter than the room.
using BoxLayout = std::function<BoxPicture(QSize room, const Theme& theme)>;

void paintBoxes(QPainter& painter, const BoxPicture& picture, const QRectF& exposed,
                const Theme& theme);

Figure boxFigure(const BoxLayout& layout, const QString& title, const QString& smallPrint);

} // namespace solverscope
