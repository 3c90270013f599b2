#pragma once

#include "profiler/trace/trace.hpp"

#include <vector>

namespace solverscope {

/// Calls `visit(column, field)` for each column and the member of Event that it stores.
template <class Columns, class Visitor>
void forEachColumn(Columns& columns, const Visitor& visit) {
    visit(columns.kinds, &Event::kind);
    visit(columns.names, &Event::name);
    visit(columns.tracks, &Event::track);
    visit(columns.startsNs, &Event::startNs);
    visit(columns.durationsNs, &Event::durationNs);
    visit(columns.correlations, &Event::correlation);
    visit(columns.graphs, &Event::graph);
    visit(columns.bytes, &Event::bytes);
    visit(columns.addresses, &Event::address);
    visit(columns.directions, &Event::direction);
    visit(columns.sources, &Event::source);
    visit(columns.destinations, &Event::destination);
    visit(columns.failed, &Event::failed);
    visit(columns.attributes, &Event::attributes);
}

inline void keepEvents(EventColumns& events, const std::vector<bool>& kept) {
    forEachColumn(events, [&](auto& column, auto) {
        std::size_t count = 0;
        for (std::size_t i = 0; i < kept.size(); ++i) {
            if (kept[i]) {
                column[count++] = column[i];
            }
        }
        column.resize(count);
    });
}

} // namespace solverscope
