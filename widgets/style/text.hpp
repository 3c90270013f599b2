#pragma once

#include <QFont>
#include <QRect>
#include <QStringList>

#include <string>
#include <string_view>
#include <vector>

class QPainter;

namespace solverscope {

QString toQt(std::string_view text);
QStringList toQt(const std::vector<std::string>& texts);

std::vector<std::string> toStd(const QStringList& texts);
QString capitalised(const QString& text);

/// Qt reads a tooltip as HTML if it looks like HTML. This one shows `text` letter for letter.
QString plainTooltip(const QString& text);

enum class TextStyle { Title, Heading, Body, Small, SmallBold };

/// Sized in pixels and unhinted, so that text has the same extent on a screen and in a file.
QFont figureFont(TextStyle style);

int textWidth(const QString& text, TextStyle style);
int wrappedHeight(const QString& text, TextStyle style, int width);

/// One line, centred vertically, which loses its middle if it is too long.
void drawLabel(QPainter& painter, const QRect& box, const QString& text, TextStyle style,
               const QColor& colour, Qt::Alignment alignment = Qt::AlignLeft);

/// Wraps at the box's width, inside a word if it must.
void drawWrapped(QPainter& painter, const QRect& box, const QString& text, TextStyle style,
                 const QColor& colour);

} // namespace solverscope
