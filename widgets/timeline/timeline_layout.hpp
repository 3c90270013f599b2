#pragma once

// Where the traces, rows and lanes of a timeline lie, from the top down. Zooming changes none of
// it.

#include "widgets/timeline/timeline.hpp"

namespace solverscope {

struct Strip {
    int top = 0;
    int height = 0;

    [[nodiscard]] int bottom() const { return top + height; }
    [[nodiscard]] bool touches(Strip other) const {
        return top < other.bottom() && other.top < bottom();
    }
};

struct RowPlace {
    RowRef ref;
    Folding folding = Folding::Usual;
    Strip strip;
    QString label;
    bool foldable = false; ///< Whether it has more lanes than get the full height unasked.
};

/// A trace with pinned rows has one above those, and another above the rest.
struct HeaderPlace {
    std::size_t trace = 0;
    Strip strip;
    bool repeated = false;
    std::size_t hiddenRows = 0;
};

struct TimelineLayout {
    int line = 0;   ///< The height of a line of text, and of a lane that has labels.
    int gutter = 0; ///< The width of the rows' labels.
    int height = 0;
    int pinnedHeight = 0;
    std::vector<HeaderPlace> headers;
    std::vector<RowPlace> rows;            ///< Those that are not hidden, from the top down.
    std::vector<std::vector<Strip>> lanes; ///< By trace, as in its index. Hidden ones are empty.
};

/// The traces' rows must be complete. The gutter takes at most `widestGutter`.
TimelineLayout layOutTimeline(const Timeline& timeline, int widestGutter = 1000);

/// What lies at a height.
struct TimelineHit {
    std::size_t trace = 0;
    const RowPlace* row = nullptr; ///< Null in a header.
    std::optional<std::size_t> lane;
};

std::optional<TimelineHit> hitAt(const Timeline& timeline, const TimelineLayout& layout, int y);

Strip stripOf(const Timeline& timeline, const TimelineLayout& layout, EventRef ref);

/// How far a widget has scrolled. What lies above `fixedHeight` stays where it is.
struct Scrolling {
    int fixedHeight = 0;
    int offset = 0;

    [[nodiscard]] int layoutY(int y) const { return y < fixedHeight ? y : y + offset; }

    /// In the widget, without what has scrolled behind the fixed part.
    [[nodiscard]] Strip shown(Strip strip) const {
        if (strip.top < fixedHeight) {
            return strip;
        }
        const int top = std::max(strip.top - offset, fixedHeight);
        return {top, std::max(strip.bottom() - offset - top, 0)};
    }
};

} // namespace solverscope
