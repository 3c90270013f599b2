#pragma once

// What the pictures of traces have in common.

#include "app/gui/traces/event_choices.hpp"
#include "widgets/boxes/boxes.hpp"

namespace solverscope {

inline constexpr double kPictureLine = 18;

QColor activityColour(Activity activity);

/// What a box does when it is chosen. In a figure, which has no `choose`, that is nothing.
std::function<void()> choosing(const Choose& choose, EventChoice choice);

/// Adds wrapped text, and returns the y below it.
double addParagraph(BoxPicture& picture, QPointF corner, double width, const QString& text,
                    TextStyle style = TextStyle::Body, const QColor& ink = {});

/// Adds a swatch and a name for each colour, and returns the y below them.
double addColourKeys(BoxPicture& picture, double top, double width,
                     const std::vector<std::pair<QColor, QString>>& keys);

/// "A  before.json", or without the letter if it is the only trace.
QString traceHeading(const CountedStack& counted, std::size_t trace);

QString roundedTime(double ns);
QString shareText(double share);

} // namespace solverscope
