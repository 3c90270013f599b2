#include "app/gui/pictures/picture_parts.hpp"

#include "profiler/analysis/traces/wording.hpp"
#include "widgets/timeline/activity_style.hpp"

namespace solverscope {

QColor activityColour(Activity activity) {
    return activityStyle(activity).colour;
}

std::function<void()> choosing(const Choose& choose, EventChoice choice) {
    if (!choose) {
        return {};
    }
    return [choose, choice = std::move(choice)] { choose(choice); };
}

double addParagraph(BoxPicture& picture, QPointF corner, double width, const QString& text,
                    TextStyle style, const QColor& ink) {
    const int height = wrappedHeight(text, style, static_cast<int>(width));
    picture.boxes.push_back({.rect = {corner, QSizeF(std::floor(width), height)},
                             .label = text,
                             .style = style,
                             .ink = ink,
                             .wraps = true});
    return corner.y() + height + 3;
}

double addColourKeys(BoxPicture& picture, double top, double width,
                     const std::vector<std::pair<QColor, QString>>& keys) {
    constexpr double kSwatchRoom = 14;
    QPointF next(0, top);
    for (const auto& [colour, name] : keys) {
        const double room =
            std::min<double>(textWidth(name, TextStyle::Small), width - kSwatchRoom);
        if (next.x() + kSwatchRoom + room > width) {
            next = {0, next.y() + kPictureLine};
        }
        picture.boxes.push_back({{next.x(), next.y() + 4, 10, 10}, colour});
        picture.boxes.push_back({{next.x() + kSwatchRoom, next.y(), room, kPictureLine}, {}, name});
        next.rx() += kSwatchRoom + room + 12;
    }
    return next.y() + kPictureLine + 2;
}

QString traceHeading(const CountedStack& counted, std::size_t trace) {
    const QString& label = counted.stack.traces[trace].loaded->source.label;
    return counted.stack.traces.size() > 1 ? traceLetter(trace) + "  " + label : label;
}

QString roundedTime(double ns) {
    return toQt(wording::duration(ns));
}

QString shareText(double share) {
    return QString::number(100 * share, 'f', share < 0.0095 ? 1 : 0) + '%';
}

} // namespace solverscope
