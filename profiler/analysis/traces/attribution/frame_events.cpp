#include "profiler/analysis/traces/attribution/frame_events.hpp"

#include "profiler/analysis/traces/attribution/host_contexts.hpp"
#include "profiler/analysis/traces/kernels/kernel_names.hpp"
#include "profiler/analysis/traces/tallies.hpp"

#include <algorithm>
#include <map>

namespace solverscope {

std::string workFrameName(std::string_view name, EventKind kind, CopyDirection direction) {
    return kind == EventKind::Kernel ? kernelBaseName(name)
           : kind == EventKind::Copy ? std::string("copy, ") + directionText(direction)
                                     : kMemsetTally;
}

std::vector<EventIndex> workOfFrames(const LinkedTrace& linked, const SelectedEvents& selected,
                                     std::span<const std::string> frames, bool fromWork) {
    const EventColumns& events = linked.events();
    const HostContexts contexts(linked);
    std::map<std::tuple<ContextId, StringId, CopyDirection>, bool> matches;
    std::vector<EventIndex> work;
    for (EventIndex i = 0; i < events.size(); ++i) {
        if (!isDeviceWork(events.kinds[i]) || !selected.chosen[i]) {
            continue;
        }
        const EventIndex call = linked.owners()[i];
        const ContextId context = call == kNoCall ? 0 : contexts.ofCall(call);
        const auto [entry, isNew] =
            matches.try_emplace({context, events.names[i], events.directions[i]});
        if (isNew) {
            std::vector path{
                workFrameName(linked.trace().eventName(i), events.kinds[i], events.directions[i])};
            for (ContextId id = context; id != 0; id = contexts.nodes()[id].parent) {
                path.push_back(contexts.label(id));
            }
            if (!fromWork) {
                std::ranges::reverse(path);
            }
            entry->second = std::ranges::mismatch(frames, path).in1 == frames.end();
        }
        if (entry->second) {
            work.push_back(i);
        }
    }
    return work;
}

std::vector<EventIndex> eventsOfOperator(const LinkedTrace& linked, const SelectedEvents& selected,
                                         std::string_view name) {
    const HostContexts contexts(linked);
    std::vector<EventIndex> found;
    for (EventIndex i = 0; i < linked.events().size(); ++i) {
        const EventIndex call = linked.owners()[i];
        if (isDeviceWork(linked.events().kinds[i]) && selected.chosen[i] && call != kNoCall) {
            if (const EventIndex operation = contexts.operatorOf(call);
                operation != kNoCall && linked.trace().eventName(operation) == name) {
                found.insert(found.end(), {operation, i});
            }
        }
    }
    return found;
}

} // namespace solverscope
