#pragma once

#include "widgets/style/theme.hpp"

#include <QPainterPath>
#include <QString>

class QPainter;

namespace solverscope {

/// How a candidate looks in every view. Its shape alone tells it from every built-in candidate.
struct CandidateStyle {
    QColor colour;
    QColor fill;        ///< The background for a user's candidate, whose marker is hollow.
    QPainterPath shape; ///< About ten pixels across, around the origin.
};

/// Depends on nothing but the name and the theme, so that separate figures agree.
CandidateStyle candidateStyle(const QString& name, const Theme& theme);

/// The room that a marker takes before a label.
inline constexpr int kMarkerWidth = 17;

void drawMarker(QPainter& painter, QPointF centre, const CandidateStyle& style);

} // namespace solverscope
