#pragma once

#include "widgets/style/theme.hpp"

#include <QPainterPath>
#include <QStringList>

#include <map>

class QPainter;

namespace solverscope {

/// How a candidate looks in every view. Its shape alone tells it from every built-in candidate.
struct CandidateStyle {
    QColor colour;
    QColor fill;        ///< The background for a user's candidate, whose marker is hollow.
    QPainterPath shape; ///< About ten pixels across, around the origin.
};

/// The place in the palette of each candidate that is not built in, by its name.
using ColourChoices = std::map<QString, std::size_t>;

/// Each name keeps its usual colour, unless that is too like the colour of another of these names.
/// Their order does not matter.
ColourChoices distinctColours(QStringList names);

/// Without `colours`, it depends on nothing but the name and the theme, so that separate figures
/// agree. A variant that is named after its candidate, such as "petsc-icc", has that one's shape.
CandidateStyle candidateStyle(const QString& name, const Theme& theme,
                              const ColourChoices& colours = {});

/// The room that a marker takes before a label.
inline constexpr int kMarkerWidth = 17;

void drawMarker(QPainter& painter, QPointF centre, const CandidateStyle& style);

} // namespace solverscope
