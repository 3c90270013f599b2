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
    Look{"petsc", 0xcc3311, 0xff6f59, {4, 5.8, 0, 3.2}},
    Look{"hypre", 0x7b3fbf, 0xb98cf2, {5, 5.0, 180}},
    Look{"cholmod", 0x117733, 0x6fcf6f, {6, 4.8, 30}},
    Look{"pyamg", 0xee7733, 0xffa45c, {3, 6.0, 0, 2.2}},
    Look{"hypre-cuda", 0xee3377, 0xff7aa8, {8, 5.4, 0, 3.2}},
};

struct Hue {
    QRgb onLight;
    QRgb onDark;
};

/// For variants and users' own solvers.
constexpr std::array kSpareHues{
    Hue{0x1f5fd0, 0x6ea4ff}, Hue{0xe08a00, 0xffb83d}, Hue{0x1a9850, 0x52d189},
    Hue{0xd62839, 0xff6b78}, Hue{0x8e44c9, 0xc28ff0}, Hue{0x00a5b5, 0x45dbe8},
    Hue{0x7a4a21, 0xc99a6b}, Hue{0xe561b5, 0xff9fdc}, Hue{0x8fa800, 0xcbe04a},
    Hue{0x37474f, 0xcfd8dc}, Hue{0x80104f, 0xd95c9c}, Hue{0x8c9bd9, 0x7f88b8}};

const Look* builtInLook(const QString& name) {
    const auto* look =
        std::ranges::find_if(kLooks, [&](const Look& each) { return name == each.name; });
    return look == kLooks.end() ? nullptr : look;
}

/// Unlike qHash, a checksum is the same in every process.
std::size_t checksumOfName(const QString& name) {
    return qChecksum(name.toUtf8());
}

const Outline& borrowedOutline(const QString& name) {
    for (QString stem = name; stem.contains('-');) {
        stem.truncate(stem.lastIndexOf('-'));
        if (const Look* look = builtInLook(stem)) {
            return look->outline;
        }
    }
    return kLooks[checksumOfName(name) / kSpareHues.size() % kLooks.size()].outline;
}

int colourDistance(QRgb a, QRgb b) {
    return std::abs(qRed(a) - qRed(b)) + std::abs(qGreen(a) - qGreen(b)) +
           std::abs(qBlue(a) - qBlue(b));
}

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

ColourChoices distinctColours(QStringList names) {
    constexpr int kFarEnough = 100;
    names.removeDuplicates();
    names.sort();
    std::vector<QRgb> taken;
    for (const QString& name : names) {
        if (const Look* look = builtInLook(name)) {
            taken.push_back(look->onLight);
        }
    }
    ColourChoices colours;
    for (const QString& name : names) {
        if (builtInLook(name) != nullptr) {
            continue;
        }
        int widestGap = -1;
        for (std::size_t step = 0; step < kSpareHues.size(); ++step) {
            const std::size_t place = (checksumOfName(name) + step) % kSpareHues.size();
            int gap = kFarEnough;
            for (const QRgb other : taken) {
                gap = std::min(gap, colourDistance(kSpareHues[place].onLight, other));
            }
            if (gap > widestGap) {
                widestGap = gap;
                colours[name] = place;
            }
        }
        taken.push_back(kSpareHues[colours[name]].onLight);
    }
    return colours;
}

CandidateStyle candidateStyle(const QString& name, const Theme& theme,
                              const ColourChoices& colours) {
    if (theme.grey) {
        // Without colours, the variants of one candidate need shapes of their own.
        const Look* own = builtInLook(name);
        const auto place = colours.find(name);
        return {theme.text, own != nullptr ? theme.muted : theme.surface,
                pathOf(own != nullptr           ? own->outline
                       : place != colours.end() ? kLooks[place->second].outline
                                                : borrowedOutline(name))};
    }
    if (const Look* look = builtInLook(name)) {
        const QColor colour(theme.dark ? look->onDark : look->onLight);
        return {colour, colour, pathOf(look->outline)};
    }
    const auto chosen = colours.find(name);
    const Hue& hue = kSpareHues[chosen != colours.end() ? chosen->second
                                                        : checksumOfName(name) % kSpareHues.size()];
    return {QColor(theme.dark ? hue.onDark : hue.onLight), theme.surface,
            pathOf(borrowedOutline(name))};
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
