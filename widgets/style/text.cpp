#include "widgets/style/text.hpp"

#include <QApplication>
#include <QPainter>
#include <QTextLayout>
#include <QtMath>

#include <algorithm>

namespace solverscope {
namespace {

/// Breaks `layout` into lines and returns their height.
int breakLines(QTextLayout& layout, const QString& text, TextStyle style, int width) {
    layout.setText(QString(text).replace('\n', QChar::LineSeparator));
    layout.setFont(figureFont(style));
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(option);
    layout.beginLayout();
    int y = 0;
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(width);
        line.setPosition(QPointF(0, y));
        y += qCeil(line.height()) + 2;
    }
    layout.endLayout();
    return y;
}

} // namespace

QString toQt(std::string_view text) {
    return QString::fromUtf8(QByteArrayView(text));
}

QStringList toQt(const std::vector<std::string>& texts) {
    QStringList list;
    for (const std::string& text : texts) {
        list << toQt(text);
    }
    return list;
}

std::vector<std::string> toStd(const QStringList& texts) {
    std::vector<std::string> words;
    for (const QString& text : texts) {
        words.push_back(text.toStdString());
    }
    return words;
}

QString capitalised(const QString& text) {
    return text.left(1).toUpper() + text.mid(1);
}

QString plainTooltip(const QString& text) {
    if (text.isEmpty()) {
        return {};
    }
    const QStringList lines = text.split('\n');
    const bool wrap =
        std::ranges::any_of(lines, [](const QString& line) { return line.size() > 90; });
    return QString("<p style='white-space:%1'>%2</p>")
        .arg(wrap ? "pre-wrap" : "pre", text.toHtmlEscaped());
}

QFont figureFont(TextStyle style) {
    using enum TextStyle;
    QFont font = QApplication::font();
    font.setPixelSize(style == Title ? 16 : style == Heading || style == Body ? 12 : 11);
    font.setBold(style == Title || style == Heading || style == SmallBold);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

int textWidth(const QString& text, TextStyle style) {
    return qCeil(QFontMetricsF(figureFont(style)).horizontalAdvance(text)) + 1;
}

int wrappedHeight(const QString& text, TextStyle style, int width) {
    QTextLayout layout;
    return breakLines(layout, text, style, width);
}

void drawLabel(QPainter& painter, const QRect& box, const QString& text, TextStyle style,
               const QColor& colour, Qt::Alignment alignment) {
    const QFont font = figureFont(style);
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(
        box, static_cast<int>(alignment) | Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip,
        QFontMetricsF(font).elidedText(text, Qt::ElideMiddle, box.width()));
}

void drawWrapped(QPainter& painter, const QRect& box, const QString& text, TextStyle style,
                 const QColor& colour) {
    QTextLayout layout;
    breakLines(layout, text, style, box.width());
    painter.setFont(figureFont(style));
    painter.setPen(colour);
    // Line by line, because QTextLayout::draw would leave outlines in an SVG, and not text.
    for (int i = 0; i < layout.lineCount(); ++i) {
        const QTextLine line = layout.lineAt(i);
        painter.drawText(
            QPointF(box.left(), box.top() + line.y() + qRound(line.ascent())),
            layout.text().mid(line.textStart(), line.textLength()).remove(QChar::LineSeparator));
    }
}

} // namespace solverscope
