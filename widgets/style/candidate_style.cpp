#include "widgets/style/candidate_style.hpp"

#include <QPainter>
#include <QtMath>

#include <algorithm>
#include <array>

namespace solverscope {
namespace {

/// A regular polygon, or a star if it has an inner radius.
struct Outline {
    int corners = 0;
    double radius = 0;
    double turnDegrees = 0;
    double innerRadius = 0;
};

struct Look {
    const char* name;
    QRgb onLight;
    QRgb onDark;
    Outline outline;
};

// Hues from Okabe and Ito's and Paul Tol's colour-blind-safe palettes, lightened for the dark
// theme. Native solvers are cool, and controls are warm or grey.
constexpr std::array kLooks{
    Look{"native", 0x0072b2, 0x3f9fe0, {32, 4.2}},
    Look{"native-blas", 0x56b4e9, 0xa5dbfa, {3, 5.2, 180}},
    Look{"cuda-native", 0x009e73, 0x22c398, {4, 5.2}},
    Look{"cuda-cublas", 0x332288, 0xa197f5, {3, 5.2}},
    Look{"cuda-cusparse", 0x999933, 0xc4c45a, {3, 5.2, 90}},
    Look{"numpy", 0xcc79a7, 0xe39cc3, {5, 5.6, 0, 2.6}},
    Look{"torch", 0xe69f00, 0xf2b630, {4, 5.0, 45}},
    Look{"torch-cuda", 0xd55e00, 0xf57f2a, {5, 4.8}},
    Look{"torch-graph", 0x8c2d04, 0xffb38a, {6, 4.8}},
    Look{"scipy-cg", 0x882255, 0xd9608f, {3, 5.2, 270}},
    Look{"eigen-cg", 0x666666, 0xbbbbbb, {4, 5.8, 0, 2.2}},
    Look{"cupy-cg", 0x997700, 0xeedd88, {4, 5.8, 45, 2.2}},
    Look{"jax-cg", 0xaa4499, 0xd37fe0, {6, 5.4, 0, 3.0}},
};

QPainterPath pathOf(const Outline& outline) {
    const int points = outline.innerRadius > 0 ? 2 * outline.corners : outline.corners;
    QPolygonF polygon;
    for (int i = 0; i < points; ++i) {
        const double angle = qDegreesToRadians(outline.turnDegrees + 360.0 * i / points);
        const bool inner = outline.innerRadius > 0 && i % 2 == 1;
        const double radius = inner ? outline.innerRadius : outline.radius;
        polygon << radius * QPointF(std::sin(angle), -std::cos(angle));
    }
    QPainterPath path;
    path.addPolygon(polygon.translated(-polygon.boundingRect().center()));
    path.closeSubpath();
    return path;
}

} // namespace

CandidateStyle candidateStyle(const QString& name, const Theme& theme) {
    const auto colourOf = [&](const Look& look) {
        return QColor(theme.dark ? look.onDark : look.onLight);
    };
    const auto* known =
        std::ranges::find_if(kLooks, [&](const Look& look) { return name == look.name; });
    if (known != kLooks.end()) {
        return {colourOf(*known), colourOf(*known), pathOf(known->outline)};
    }
    // Unlike qHash, a checksum is the same in every process.
    const std::size_t sum = qChecksum(name.toUtf8());
    return {colourOf(kLooks[sum % kLooks.size()]), theme.surface,
            pathOf(kLooks[sum / kLooks.size() % kLooks.size()].outline)};
}

void drawMarker(QPainter& painter, QPointF centre, const CandidateStyle& style) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(style.colour, 1.2));
    painter.setBrush(style.fill);
    painter.drawPath(style.shape.translated(centre));
    painter.restore();
}

} // namespace solverscope
