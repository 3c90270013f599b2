#include "profiler/trace/formats/chrome/chrome_flows.hpp"

#include "profiler/trace/formats/input/decimal.hpp"
#include "profiler/trace/memory_bound.hpp"

#include <algorithm>
#include <functional>

namespace solverscope {

void ChromeFlows::add(const ChromeEvent& record, std::optional<TrackId> track) {
    const bool last = record.phase == 'f';
    const auto timeNs = scaledDecimal(record.start, 3);
    if (!timeNs || (last && !track)) {
        return;
    }
    if (m_ends.size() == m_ends.capacity()) {
        requireTraceMemory(3 * m_ends.size() * sizeof(End));
    }
    const std::hash<std::string_view> hash;
    m_ends.push_back({31 * hash(record.category) + hash(record.id), last, track, *timeNs});
}

std::vector<LaunchFlow> ChromeFlows::joined() && {
    std::ranges::sort(m_ends, {}, [](const End& end) { return std::pair(end.flow, end.last); });
    std::vector<LaunchFlow> flows;
    const End* start = nullptr;
    for (std::size_t i = 0; i < m_ends.size(); ++i) {
        const End& end = m_ends[i];
        if (!end.last) {
            start = end.track && (i == 0 || m_ends[i - 1].flow != end.flow) ? &end : nullptr;
        } else if (start != nullptr && start->flow == end.flow) {
            flows.push_back({{*end.track, end.timeNs}, {*start->track, start->timeNs}});
        }
    }
    return flows;
}

} // namespace solverscope
