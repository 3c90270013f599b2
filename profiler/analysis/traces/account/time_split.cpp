#include "profiler/analysis/traces/account/time_split.hpp"

#include "profiler/analysis/traces/account/loss_cause.hpp"
#include "profiler/analysis/traces/tallies.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>
#include <utility>

namespace solverscope {
namespace {

/// In the order in which they claim an instant.
enum Layer : std::uint8_t { Kernels, Copies, BlockingCalls, Stretches };

struct SpanEdge {
    std::int64_t timeNs;
    std::int64_t lengthNs; ///< 0 at a span's start, and its length at its end.
    std::uint32_t part;
    Layer layer;
};

class TimeSplitter {
public:
    TimeSplitter(const LinkedTrace& linked, const SelectedEvents& selected)
        : m_linked(linked), m_events(linked.events()), m_selected(selected) {}

    std::vector<TimePart> split() && {
        addDeviceWork();
        if (std::ranges::count(m_parts, 0, &TimePart::count) == std::ssize(m_parts)) {
            return {};
        }
        addBlockingCalls();
        const std::uint32_t idle = partOf(TimeUse::Idle, kIdlePart);
        for (const TimeWindow& stretch : m_selected.stretches) {
            addSpan(stretch.startNs, stretch.endNs, idle, Stretches);
        }
        std::ranges::sort(m_edges, {}, &SpanEdge::timeNs);
        sweep(idle);
        std::erase_if(m_parts, [](const TimePart& part) {
            return part.count == 0 && part.ns == 0 && part.laterIdleNs == 0;
        });
        return std::move(m_parts);
    }

private:
    std::uint32_t partOf(TimeUse use, const std::string& name) {
        const auto [place, isNew] = m_places.try_emplace({use, name}, m_parts.size());
        if (isNew) {
            m_parts.push_back({use, name});
        }
        return place->second;
    }

    void addSpan(std::int64_t startNs, std::int64_t endNs, std::uint32_t part, Layer layer) {
        if (endNs > startNs) {
            m_edges.push_back({startNs, 0, part, layer});
            m_edges.push_back({endNs, endNs - startNs, part, layer});
        }
    }

    [[nodiscard]] bool isPageable(EventIndex copy) const {
        return m_events.sources[copy] == MemoryKind::Pageable ||
               m_events.destinations[copy] == MemoryKind::Pageable;
    }

    std::uint32_t partOfWork(EventIndex i) {
        if (m_events.kinds[i] == EventKind::Kernel) {
            const auto [place, isNew] = m_kernelParts.try_emplace(m_events.names[i]);
            if (isNew) {
                place->second = partOf(TimeUse::Kernel, m_linked.trace().eventName(i));
            }
            return place->second;
        }
        if (m_events.kinds[i] == EventKind::Memset) {
            return partOf(TimeUse::Transfer, "memsets");
        }
        if (m_events.directions[i] == CopyDirection::DeviceToHost && m_events.bytes[i] >= 0 &&
            m_events.bytes[i] <= kLargestTinyCopy) {
            return partOf(TimeUse::Wait, "reads of small results from the GPU");
        }
        return partOf(TimeUse::Transfer, std::string("copies, ") +
                                             directionText(m_events.directions[i]) +
                                             (isPageable(i) ? ", with pageable memory" : ""));
    }

    /// Work that was launched outside the selection takes its time too, but is not counted.
    void addDeviceWork() {
        for (EventIndex i = 0; i < m_events.size(); ++i) {
            if (isDeviceWork(m_events.kinds[i]) && m_events.timed(i)) {
                const std::uint32_t part = partOfWork(i);
                m_parts[part].count += m_selected.chosen[i] ? 1 : 0;
                addSpan(m_events.startsNs[i], m_events.endNs(i), part,
                        m_events.kinds[i] == EventKind::Kernel ? Kernels : Copies);
                if (m_events.kinds[i] == EventKind::Copy) {
                    m_copyOfCall[m_linked.owners()[i]] = i;
                }
            }
        }
    }

    /// A wait right after a copy that blocks anyway is how a framework finishes that copy.
    void addBlockingCalls() {
        std::map<TrackId, std::optional<std::uint32_t>> blockingCopies;
        for (const EventIndex i : m_selected.calls) {
            const auto copyBefore = std::exchange(blockingCopies[m_events.tracks[i]], std::nullopt);
            const Lifecycle what = *m_linked.callClass(i);
            const bool waits = what == Lifecycle::StreamSync || what == Lifecycle::DeviceSync ||
                               what == Lifecycle::EventSync;
            std::optional<std::uint32_t> part;
            if (const auto copy = m_copyOfCall.find(i);
                copy != m_copyOfCall.end() && what == Lifecycle::Memcpy) {
                part = partOfWork(copy->second);
                if (isPageable(copy->second) || m_parts[*part].use == TimeUse::Wait) {
                    blockingCopies[m_events.tracks[i]] = part;
                }
            } else if (waits && copyBefore) {
                part = copyBefore;
            } else if (waits || what == Lifecycle::Malloc || what == Lifecycle::Free) {
                part = waits ? partOf(TimeUse::Wait, "synchronisations")
                             : partOf(TimeUse::Allocation, "allocations and releases");
                ++m_parts[*part].count;
            }
            if (part) {
                addSpan(m_events.startsNs[i], m_events.endNs(i), *part, BlockingCalls);
            }
        }
    }

    void sweep(std::uint32_t idle) {
        std::array<std::vector<std::uint32_t>, Stretches + 1> running;
        // Had the last blocking call not blocked, the host would have been this far ahead.
        double leadNs = 0;
        std::uint32_t blocker = idle;
        std::int64_t nowNs = m_edges.empty() ? 0 : m_edges.front().timeNs;
        for (const SpanEdge& edge : m_edges) {
            const auto ns = static_cast<double>(edge.timeNs - std::exchange(nowNs, edge.timeNs));
            const auto* first =
                std::ranges::find_if_not(running, &std::vector<std::uint32_t>::empty);
            if (running[Stretches].empty()) {
                leadNs = 0;
            } else if (first == &running[Stretches]) {
                const double later = std::min(ns, leadNs);
                leadNs -= later;
                m_parts[blocker].laterIdleNs += later;
                m_parts[idle].ns += ns - later;
            } else {
                for (const std::uint32_t part : *first) {
                    m_parts[part].ns += ns / static_cast<double>(first->size());
                }
            }
            std::vector<std::uint32_t>& spans = running[edge.layer];
            if (edge.lengthNs == 0) {
                spans.push_back(edge.part);
                continue;
            }
            spans.erase(std::ranges::find(spans, edge.part));
            if (edge.layer == BlockingCalls && static_cast<double>(edge.lengthNs) > leadNs) {
                leadNs = static_cast<double>(edge.lengthNs);
                blocker = edge.part;
            }
        }
    }

    const LinkedTrace& m_linked;
    const EventColumns& m_events;
    const SelectedEvents& m_selected;
    std::vector<TimePart> m_parts;
    std::map<std::pair<TimeUse, std::string>, std::uint32_t> m_places;
    std::unordered_map<StringId, std::uint32_t> m_kernelParts;
    std::unordered_map<EventIndex, EventIndex> m_copyOfCall;
    std::vector<SpanEdge> m_edges;
};

} // namespace

std::vector<TimePart> splitTime(const LinkedTrace& linked, const SelectedEvents& selected) {
    return TimeSplitter(linked, selected).split();
}

} // namespace solverscope
