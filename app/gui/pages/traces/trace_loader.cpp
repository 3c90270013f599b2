#include "app/gui/pages/traces/trace_loader.hpp"

#include <algorithm>

namespace solverscope {

void TraceLoader::load(const std::vector<TraceSource>& sources, const TraceStack& open,
                       std::size_t room) {
    start(
        [this, sources, known = open.traces, room](const auto& stop, const auto& progress) mutable {
            std::vector<StackedTrace> traces;
            QStringList errors;
            for (std::size_t i = 0; i < sources.size() && !stop.stop_requested(); ++i) {
                if (traces.size() == room) {
                    errors << QString("At most %1 traces can be open; left out: %2.")
                                  .arg(kMostDiffed)
                                  .arg(sources.size() - i);
                    break;
                }
                const auto same = std::ranges::find_if(known, [&](const StackedTrace& trace) {
                    return trace.loaded->isStill(sources[i]);
                });
                if (same != known.end()) {
                    traces.push_back({same->loaded});
                    known.erase(same);
                    continue;
                }
                try {
                    traces.push_back({loadTrace(sources[i], stop, [&](double fraction) {
                        progress((static_cast<double>(i) + fraction) /
                                 static_cast<double>(sources.size()));
                    })});
                } catch (const std::bad_alloc&) {
                    errors << sources[i].path + ": it does not fit in memory; close other traces";
                } catch (const std::exception& error) {
                    errors << error.what();
                }
            }
            return [this, traces, errors] { emit loaded(traces, errors); };
        });
}

} // namespace solverscope
