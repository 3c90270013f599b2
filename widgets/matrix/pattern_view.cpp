#include "widgets/matrix/pattern_view.hpp"

#include "widgets/style/theme.hpp"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace solverscope {
namespace {

/// Where cells share a pixel, the fullest decides, so that shrinking hides no entry.
QImage patternImage(const SparsityPattern& pattern, int pixels, const QColor& colour) {
    const int side = std::min(pattern.side, pixels);
    const auto most = static_cast<double>(std::ranges::max(pattern.counts));
    QImage image(side, side, QImage::Format_ARGB32);
    image.fill(Qt::transparent);
    auto count = pattern.counts.begin();
    for (int row = 0; row < pattern.side; ++row) {
        for (int column = 0; column < pattern.side; ++column, ++count) {
            if (*count == 0) {
                continue;
            }
            const QPoint at(column * side / pattern.side, row * side / pattern.side);
            const int alpha = qRound(90 + 165 * std::sqrt(static_cast<double>(*count) / most));
            image.setPixelColor(at, withAlpha(colour, std::max(alpha, qAlpha(image.pixel(at)))));
        }
    }
    return image;
}

} // namespace

PatternView::PatternView(QWidget* parent) : QWidget(parent) {
    setAccessibleName("Sparsity pattern");
    setMinimumSize(40, 40);
}

void PatternView::setPattern(SparsityPattern pattern) {
    m_pattern = std::move(pattern);
    update();
}

void PatternView::paintEvent(QPaintEvent* /*event*/) {
    if (m_pattern.counts.empty()) {
        return;
    }
    const Theme& theme = currentTheme();
    const int side = std::min(width(), height()) - 2;
    const QRect square((width() - side) / 2, 1, side, side);
    QPainter painter(this);
    painter.setPen(theme.border);
    painter.drawRect(square.adjusted(-1, -1, 0, 0));
    painter.drawImage(square,
                      patternImage(m_pattern, qRound(side * devicePixelRatio()), theme.accent));
}

} // namespace solverscope
