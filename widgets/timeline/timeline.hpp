#pragma once

// What a timeline shows, as plain values. The window and the exports paint the same one.

#include "profiler/trace/index/event_subset.hpp"
#include "profiler/trace/index/level_index.hpp"

#include <QStringList>

#include <memory>

namespace solverscope {

enum class CurveUnit { Bytes, BytesPerSecond, TenThousandths };

/// A level over time: the memory in use, or a counter.
struct CurveTrack {
    QString name;
    CurveUnit unit = CurveUnit::Bytes;
    std::shared_ptr<const LevelIndex> levels;
};

/// In the usual folding, the lanes below the second are thin. In a collapsed row, all are.
enum class Folding { Usual, Unfolded, Collapsed };

/// What the user has made of one row.
struct RowChoice {
    std::size_t row = 0; ///< The rows of the index are followed by the curves.
    bool pinned = false; ///< It stands above the other rows of all traces, and does not scroll.
    bool hidden = false;
    Folding folding = Folding::Usual;

    bool operator==(const RowChoice&) const = default;
};

/// The GPU's lanes again, in other colours than those of the index.
struct Recolouring {
    KernelColours colours;
    std::vector<LaneIndex> lanes; ///< One for each lane of the trace. The host's are empty.
    QStringList names;            ///< What the activities after Activity::Kernel stand for.
};

/// One trace of a stack. Its own time `originNs` lies at 0 on the scale that all of them share.
struct TimelineTrace {
    QString title;
    QString health;
    bool healthy = true;
    QString warning;
    QString remark;
    std::int64_t originNs = 0;
    std::shared_ptr<const TraceIndex> index;
    std::vector<CurveTrack> curves;
    std::shared_ptr<const EventSubset> highlight; ///< If there is one, all other events fade.
    std::shared_ptr<const Recolouring> recolouring;
    std::vector<RowChoice> rows; ///< From the top down. See completeRows().

    [[nodiscard]] const LaneIndex& lane(std::size_t number) const {
        return recolouring && !recolouring->lanes[number].parts.empty() ? recolouring->lanes[number]
                                                                        : index->lanes()[number];
    }

    /// Empty for those of the index.
    [[nodiscard]] KernelColours kernelColours() const {
        return recolouring ? recolouring->colours : KernelColours();
    }

    /// Null for a row of events.
    [[nodiscard]] const CurveTrack* curveOf(std::size_t row) const {
        return row < index->rows().size() ? nullptr : &curves[row - index->rows().size()];
    }

    /// Drops the choices for rows that do not exist or are repeated, and appends the missing rows.
    void completeRows() {
        std::vector<bool> listed(index->rows().size() + curves.size());
        std::vector<RowChoice> complete;
        for (const RowChoice& choice : rows) {
            if (choice.row < listed.size() && !listed[choice.row]) {
                listed[choice.row] = true;
                complete.push_back(choice);
            }
        }
        for (std::size_t row = 0; row < listed.size(); ++row) {
            if (!listed[row]) {
                complete.push_back({row});
            }
        }
        rows = std::move(complete);
    }

    /// On the shared scale.
    [[nodiscard]] TimeSlice sliceOf(EventIndex event) const {
        return index->sliceOf(event).shifted(-originNs);
    }
};

struct EventRef {
    std::size_t trace = 0;
    EventIndex event = 0;

    bool operator==(const EventRef&) const = default;
};

struct RowRef {
    std::size_t trace = 0;
    std::size_t row = 0;

    bool operator==(const RowRef&) const = default;
};

struct Timeline {
    std::vector<TimelineTrace> traces;
    TimeSlice view{0, 1000};
    std::optional<TimeSlice> range; ///< What the user has dragged over.
    std::optional<EventRef> selected;
    std::optional<TimeSlice> pointedAt; ///< A gap or a step that the user has chosen elsewhere.

    [[nodiscard]] TimeSlice sliceOf(EventRef ref) const {
        return traces[ref.trace].sliceOf(ref.event);
    }

    /// Of all the traces together, and never empty.
    [[nodiscard]] TimeSlice extent() const {
        TimeSlice all{0, 1};
        for (const TimelineTrace& trace : traces) {
            if (const auto own = trace.index->extent()) {
                all = {std::min(all.startNs, own->startNs - trace.originNs),
                       std::max(all.endNs, own->endNs - trace.originNs)};
            }
        }
        return all;
    }
};

} // namespace solverscope
