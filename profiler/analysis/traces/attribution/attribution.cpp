#include "profiler/analysis/traces/attribution/attribution.hpp"

#include "profiler/analysis/traces/attribution/frame_events.hpp"
#include "profiler/trace/saturating.hpp"

#include <algorithm>
#include <ranges>
#include <set>
#include <tuple>

namespace solverscope {
namespace {

using CountAndNs = std::pair<std::int64_t, std::int64_t>;

void addRuns(CountAndNs& total, CountAndNs more) {
    total = {total.first + more.first, saturatingSum(total.second, more.second)};
}

class FrameTreeBuilder {
public:
    /// Adds the work to a child of `parent`, and returns that child. The root is 0.
    std::size_t add(std::size_t parent, std::string_view name, ContextKind kind, CountAndNs runs) {
        const auto [entry, isNew] = m_places.try_emplace({parent, kind, name}, m_branches.size());
        if (isNew) {
            m_branches[parent].children.push_back(entry->second);
            m_branches.push_back({name, kind});
        }
        addRuns(m_branches[entry->second].runs, runs);
        return entry->second;
    }

    FrameTree tree() && {
        FrameTree frames;
        list(0, 0, frames);
        return frames;
    }

private:
    struct Branch {
        std::string_view name;
        ContextKind kind = ContextKind::Work;
        CountAndNs runs;
        std::vector<std::size_t> children;
    };

    void list(std::size_t parent, std::size_t depth, FrameTree& frames) {
        std::ranges::sort(m_branches[parent].children, {}, [&](std::size_t i) {
            return std::tuple(-m_branches[i].runs.second, m_branches[i].name, m_branches[i].kind);
        });
        for (const std::size_t i : m_branches[parent].children) {
            const Branch& branch = m_branches[i];
            frames.push_back({std::string(branch.name), branch.kind, depth, branch.runs.second,
                              branch.runs.first});
            list(i, depth + 1, frames);
        }
    }

    std::vector<Branch> m_branches{1};
    std::map<std::tuple<std::size_t, ContextKind, std::string_view>, std::size_t> m_places;
};

/// What sets pieces of work apart for any of the results.
struct WorkKey {
    ContextId context = 0;
    StringId operation{};
    AttributesId inputs{};
    StringId name{};
    EventKind kind = EventKind::Kernel;
    CopyDirection direction = CopyDirection::Unknown;

    auto operator<=>(const WorkKey&) const = default;
};

std::map<WorkKey, CountAndNs> groupedWork(const LinkedTrace& linked, const SelectedEvents& selected,
                                          const HostContexts& contexts) {
    const EventColumns& events = linked.events();
    std::map<WorkKey, CountAndNs> groups;
    for (EventIndex i = 0; i < events.size(); ++i) {
        if (!isDeviceWork(events.kinds[i]) || !selected.chosen[i] || !events.timed(i)) {
            continue;
        }
        WorkKey key{
            .name = events.names[i], .kind = events.kinds[i], .direction = events.directions[i]};
        if (const EventIndex call = linked.owners()[i]; call != kNoCall) {
            key.context = contexts.ofCall(call);
            if (const EventIndex operation = contexts.operatorOf(call); operation != kNoCall) {
                key.operation = events.names[operation];
                key.inputs = events.attributes[operation];
            }
        }
        addRuns(groups[key], {1, events.durationsNs[i]});
    }
    return groups;
}

FrameTree topDownTree(const Trace& trace, const HostContexts& contexts,
                      const std::map<WorkKey, CountAndNs>& groups) {
    std::map<std::tuple<StringId, EventKind, CopyDirection>, std::string> workNames;
    FrameTreeBuilder builder;
    std::vector<ContextId> path;
    for (const auto& [key, runs] : groups) {
        const auto [name, isNew] = workNames.try_emplace({key.name, key.kind, key.direction});
        if (isNew) {
            name->second = workFrameName(trace.strings[key.name], key.kind, key.direction);
        }
        path.clear();
        for (ContextId id = key.context; id != 0; id = contexts.nodes()[id].parent) {
            path.push_back(id);
        }
        std::size_t branch = 0;
        for (const ContextId id : std::views::reverse(path)) {
            branch = builder.add(branch, contexts.label(id), contexts.nodes()[id].kind, runs);
        }
        builder.add(branch, name->second, ContextKind::Work, runs);
    }
    return std::move(builder).tree();
}

std::vector<OperatorTime> operatorTimes(const Trace& trace, const HostContexts& contexts,
                                        const std::map<WorkKey, CountAndNs>& groups) {
    std::map<StringId, std::map<AttributesId, CountAndNs>> byOperator;
    std::map<StringId, std::map<std::string, double>> lines;
    for (const auto& [key, runs] : groups) {
        if (key.operation != StringId{}) {
            addRuns(byOperator[key.operation][key.inputs], runs);
            lines[key.operation][contexts.placeOf(key.context).source] +=
                static_cast<double>(runs.second);
        }
    }
    std::vector<OperatorTime> times;
    for (auto& [name, inputs] : byOperator) {
        CountAndNs total;
        for (const auto& [id, runs] : inputs) {
            addRuns(total, runs);
        }
        inputs.erase(AttributesId{});
        times.push_back({trace.strings[name], total.first, total.second,
                         attributeTallies(trace.attributes, inputs),
                         std::ranges::max_element(lines[name], {}, [](const auto& line) {
                             return line.second;
                         })->first});
    }
    std::ranges::sort(times, [](const OperatorTime& a, const OperatorTime& b) {
        return std::tie(b.gpuNs, a.name) < std::tie(a.gpuNs, b.name);
    });
    return times;
}

} // namespace

Attribution attributeWork(const LinkedTrace& linked, const SelectedEvents& selected,
                          const HostContexts& contexts) {
    const Trace& trace = linked.trace();
    const std::map<WorkKey, CountAndNs> groups = groupedWork(linked, selected, contexts);
    Attribution result{operatorTimes(trace, contexts, groups),
                       topDownTree(trace, contexts, groups)};
    forEachWorkPath(result.topDown, [&](std::span<const TreeFrame* const> path) {
        std::set<std::string_view> counted;
        for (const TreeFrame* frame : path) {
            if (frame->kind == ContextKind::Range && counted.insert(frame->name).second) {
                std::int64_t& ns = result.rangeGpuNs[frame->name];
                ns = saturatingSum(ns, path.back()->gpuNs);
            }
        }
    });
    std::map<StringId, std::map<std::string_view, CountAndNs>> launchers;
    for (const auto& [key, runs] : groups) {
        if (key.kind == EventKind::Kernel && key.operation != StringId{}) {
            addRuns(launchers[key.name][trace.strings[key.operation]], runs);
        }
    }
    for (const auto& [kernel, operators] : launchers) {
        result.operatorOfKernel[trace.strings[kernel]] =
            std::ranges::max_element(operators, {}, [](const auto& entry) {
                return entry.second.second;
            })->first;
    }
    return result;
}

void forEachWorkPath(const FrameTree& topDown,
                     const std::function<void(std::span<const TreeFrame* const>)>& visit) {
    std::vector<const TreeFrame*> path;
    for (const TreeFrame& frame : topDown) {
        path.resize(frame.depth);
        path.push_back(&frame);
        if (frame.kind == ContextKind::Work) {
            visit(path);
        }
    }
}

FrameTree bottomUp(const FrameTree& topDown) {
    FrameTreeBuilder builder;
    forEachWorkPath(topDown, [&](std::span<const TreeFrame* const> path) {
        std::size_t branch = 0;
        for (const TreeFrame* frame : std::views::reverse(path)) {
            branch = builder.add(branch, frame->name, frame->kind,
                                 {path.back()->work, path.back()->gpuNs});
        }
    });
    return std::move(builder).tree();
}

} // namespace solverscope
