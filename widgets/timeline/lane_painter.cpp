#include "widgets/timeline/lane_painter.hpp"

#include "widgets/style/text.hpp"
#include "widgets/timeline/activity_style.hpp"
#include "widgets/timeline/event_text.hpp"

#include <algorithm>
#include <cmath>

namespace solverscope {
namespace {

constexpr int kShades = 16;
constexpr int kNarrowestBox = 4;
constexpr int kNamePadding = 4;
constexpr int kNameWidthStep = 8;
constexpr std::size_t kMostCachedLabels = 4096;

/// How one column looks. Neighbours that look the same are filled together.
struct ColumnLook {
    int shade = 0;
    std::array<std::int16_t, kActivities> heights{};

    bool operator==(const ColumnLook&) const = default;
};

/// Whatever is there at all gets a visible shade and a visible height.
ColumnLook lookOf(std::span<const std::vector<ColumnLoad>> loads, std::size_t column,
                  std::int64_t lengthNs, int height) {
    std::int64_t busyNs = 0;
    int present = 0;
    for (const auto& part : loads) {
        busyNs += part[column].busyNs;
        present += part[column].busyNs > 0 || part[column].started > 0 ? 1 : 0;
    }
    ColumnLook look;
    if (present == 0) {
        return look;
    }
    const auto busy = static_cast<float>(busyNs);
    look.shade = static_cast<int>(busy / static_cast<float>(lengthNs) * kShades + 0.25F);
    const int least = std::min(std::max(height / 10, 1), height / present);
    const float perNs = static_cast<float>(height - least * present) / std::max(busy, 1.0F);
    for (std::size_t i = 0; present > 0; ++i) {
        if (const ColumnLoad& load = loads[i][column]; load.busyNs > 0 || load.started > 0) {
            const int share = least + static_cast<int>(static_cast<float>(load.busyNs) * perNs);
            look.heights[i] = static_cast<std::int16_t>(--present == 0 ? height : share);
            height -= share;
        }
    }
    return look;
}

/// Out of 256.
int strengthOf(int shade, Emphasis emphasis) {
    const int normal = 112 + 144 * shade / kShades;
    return emphasis == Emphasis::Found ? 256 : emphasis == Emphasis::Faded ? normal / 5 : normal;
}

} // namespace

LanePainter::LanePainter(QPainter& painter, const TimelineTrace& trace, const TimeScale& scale,
                         Strip exposed, const Theme& theme, LabelCache& labels)
    : m_painter(painter), m_trace(trace),
      m_scale{scale.view.shifted(trace.originNs), scale.left, scale.width}, m_theme(theme),
      m_labels(labels), m_canvas(painter, {scale.left, exposed.top, scale.width, exposed.height}),
      m_edges(scale.edges(m_canvas.columns(), trace.originNs)),
      m_metrics(figureFont(TextStyle::Small)) {
    m_painter.setFont(figureFont(TextStyle::Small));
}

void LanePainter::paintLane(const LaneIndex& lane, Strip strip, Emphasis emphasis) {
    Loads loads;
    for (const IntervalIndex& part : lane.parts) {
        loads.push_back(part.columns(m_edges));
    }
    shade(lane, loads, strip, emphasis);
    m_canvas.flush();
    for (std::size_t i = 0; i < loads.size(); ++i) {
        markWideEvents(lane.parts[i], loads[i], strip, emphasis);
    }
    m_canvas.flush();
}

void LanePainter::shade(const LaneIndex& lane, const Loads& loads, Strip strip, Emphasis emphasis) {
    const int top = m_canvas.rowAt(strip.top);
    const int height = m_canvas.rowAt(strip.bottom()) - top;
    const QRgb paper = m_theme.surface.rgb();
    ColumnLook look;
    int since = 0;
    for (int column = 0; column <= m_canvas.columns(); ++column) {
        const bool beyond = column == m_canvas.columns();
        const std::int64_t lengthNs = beyond ? 0 : m_edges[column + 1] - m_edges[column];
        // A column that is shorter than a nanosecond lies in the same one as its left neighbour.
        const ColumnLook next = lengthNs == 0 ? look : lookOf(loads, column, lengthNs, height);
        if (next == look && !beyond) {
            continue;
        }
        const int strength = strengthOf(look.shade, emphasis);
        int y = top;
        for (std::size_t i = 0; i < loads.size(); y += look.heights[i++]) {
            if (look.heights[i] > 0) {
                const QRgb colour = m_theme.shown(activityStyle(lane.parts[i].activity()).colour);
                m_canvas.fill(since, column, y, y + look.heights[i],
                              mixed(paper, colour, strength));
            }
        }
        look = next;
        since = column;
    }
}

/// Only the last event to start in a column can be wider than it. The shading has filled such an
/// event already; it lacks an edge, which parts it from the one before, and its name.
void LanePainter::markWideEvents(const IntervalIndex& part, std::span<const ColumnLoad> loads,
                                 Strip strip, Emphasis emphasis) {
    const bool faded = emphasis == Emphasis::Faded;
    const QRgb colour = m_theme.shown(activityStyle(part.activity()).colour);
    const QRgb edge = faded ? mixed(m_theme.surface.rgb(), colour, 110)
                            : mixed(colour, m_theme.shown(kOnActivity), 90);
    const std::int64_t narrowestNs = std::max<std::int64_t>(m_scale.nsIn(kNarrowestBox), 1);
    const auto mark = [&](std::size_t position, int column) {
        const TimeSlice slice = part.slice(position);
        if (slice.lengthNs() < narrowestNs) {
            return;
        }
        m_canvas.fill(column, column + 1, m_canvas.rowAt(strip.top), m_canvas.rowAt(strip.bottom()),
                      edge);
        drawName(part.events()[position],
                 std::max<double>(m_scale.xOf(slice.startNs), m_scale.left),
                 std::min<double>(m_scale.xOf(slice.endNs), m_scale.right()), strip);
    };
    m_painter.setPen(faded ? m_theme.muted : QColor(m_theme.shown(kOnActivity)));
    if (loads.front().first > 0) {
        mark(loads.front().first - 1, -1);
    }
    for (int column = 0; column < std::ssize(loads); ++column) {
        if (const ColumnLoad& load = loads[column]; load.started > 0 && load.busyNs > 0) {
            mark(load.first + load.started - 1, column + 1);
        }
    }
}

void LanePainter::drawName(EventIndex event, double left, double right, Strip strip) {
    const int room = static_cast<int>(right - left - kNamePadding - 1) / kNameWidthStep;
    if (room < 4 || strip.height < m_metrics.height()) {
        return;
    }
    if (m_labels.size() > kMostCachedLabels) {
        m_labels.clear();
    }
    const Trace& trace = m_trace.index->trace();
    const auto [entry, fresh] = m_labels.try_emplace({&trace, trace.events.names[event], room});
    QStaticText& name = entry->second;
    if (fresh) {
        name.setTextFormat(Qt::PlainText);
        name.setText(
            m_metrics.elidedText(eventLabel(trace, event), Qt::ElideRight, room * kNameWidthStep));
    }
    const QPointF corner(std::round(left) + kNamePadding,
                         strip.top + std::round((strip.height - m_metrics.height()) / 2));
    if (m_canvas.isImage()) {
        m_painter.drawStaticText(corner, name);
    } else {
        m_painter.drawText(corner + QPointF(0, m_metrics.ascent()), name.text());
    }
}

void LanePainter::paintCurve(const CurveTrack& curve, Strip strip) {
    const LevelIndex& levels = *curve.levels;
    const int bottom = m_canvas.rowAt(strip.bottom() - 2);
    const double perUnit = (bottom - m_canvas.rowAt(strip.top + 3)) /
                           std::max(static_cast<double>(levels.extremes().high), 1.0);
    const auto rowsOf = [&](const LevelRange& range) {
        const auto rowOf = [&](std::int64_t level) {
            // This rounds up, and is several times faster than std::ceil without SSE4.
            const double exact = static_cast<double>(level) * perUnit;
            return bottom - static_cast<int>(exact) - (exact > static_cast<int>(exact) ? 1 : 0);
        };
        return std::pair(rowOf(range.high), rowOf(range.low));
    };
    const QRgb colour =
        m_theme.shown(activityStyle(curve.unit == CurveUnit::Bytes            ? Activity::Allocation
                                    : curve.unit == CurveUnit::BytesPerSecond ? Activity::Transfer
                                                                              : Activity::Kernel)
                          .colour);
    const QRgb pale = mixed(m_theme.surface.rgb(), colour, 70);
    const QRgb solid = mixed(m_theme.surface.rgb(), colour, 150);
    // After its trace has ended, nothing is known.
    const auto known =
        std::ranges::lower_bound(m_edges, m_trace.index->extent().value_or(TimeSlice()).endNs + 1);
    const std::vector<LevelRange> ranges =
        levels.columns({m_edges.begin(), std::min(known, m_edges.end() - 1) + 1});
    std::vector<std::pair<int, int>> rows(ranges.size());
    std::ranges::transform(ranges, rows.begin(), rowsOf);
    for (int first = 0, end = 0; first < std::ssize(rows); first = end) {
        const auto [high, low] = rows[first];
        end = first + 1;
        while (end < std::ssize(rows) && rows[end] == rows[first]) {
            ++end;
        }
        m_canvas.fill(first, end, high, low, pale);
        m_canvas.fill(first, end, low, bottom, solid);
    }
    m_canvas.flush();
}

} // namespace solverscope
