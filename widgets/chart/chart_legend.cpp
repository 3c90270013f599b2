#include "widgets/chart/chart_legend.hpp"

#include "widgets/style/candidate_style.hpp"
#include "widgets/style/text.hpp"

#include <QPainter>

#include <algorithm>

namespace solverscope {

Legend layOutLegend(const Chart& chart, int width) {
    constexpr int kLine = 20;
    Legend legend{.colours = chart.colours};
    QPoint next;
    for (const QString& text : chart.candidates + chart.keys) {
        const bool isCandidate = std::ssize(legend.entries) < chart.candidates.size();
        const int needed =
            std::min(width, isCandidate ? kMarkerWidth + textWidth(text, TextStyle::Body)
                                        : textWidth(text, TextStyle::Small));
        if (next.x() + needed > width) {
            next = {0, legend.height};
        }
        const int height = isCandidate ? 0 : wrappedHeight(text, TextStyle::Small, needed) + 3;
        legend.entries.push_back({text, isCandidate, chart.hiddenCandidates.contains(text),
                                  QRect(next, QSize(needed, std::max(kLine, height)))});
        legend.height = legend.entries.back().box.bottom() + 1;
        next.rx() += needed + 16;
    }
    return legend;
}

void paintLegend(QPainter& painter, const Legend& legend, const Theme& theme) {
    for (const LegendEntry& entry : legend.entries) {
        const QRect& box = entry.box;
        if (!entry.isCandidate) {
            drawWrapped(painter, box.translated(0, 3), entry.text, TextStyle::Small, theme.muted);
            continue;
        }
        painter.setOpacity(entry.hidden ? 0.45 : 1);
        drawMarker(painter, {box.x() + 6.0, QRectF(box).center().y()},
                   candidateStyle(entry.text, theme, legend.colours));
        const QRect words = box.adjusted(kMarkerWidth, 0, 0, 0);
        drawLabel(painter, words, entry.text, TextStyle::Body, theme.text);
        if (entry.hidden) {
            painter.fillRect(words.x(), words.center().y() + 1, words.width(), 1, theme.text);
        }
        painter.setOpacity(1);
    }
}

} // namespace solverscope
