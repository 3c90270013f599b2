#include "profiler/analysis/traces/attribution/host_contexts.hpp"

#include "profiler/analysis/traces/kernels/kernel_names.hpp"
#include "profiler/analysis/traces/wording.hpp"
#include "profiler/trace/calls/spans.hpp"
#include "profiler/trace/memory_bound.hpp"
#include "profiler/trace/saturating.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

namespace solverscope {
namespace {

/// Deeper contexts count as their ancestor at this depth.
constexpr std::size_t kDeepestContext = 256;
constexpr std::uint64_t kPeakBytesPerContext = 512;

/// The first sample after a call also stands for the time since that call, if it is this close.
constexpr std::int64_t kLongestSampleDelayNs = 10'000'000;

std::uint64_t contextKey(ContextId parent, ContextKind kind, StringId name) {
    return static_cast<std::uint64_t>(kind) << 62 | std::uint64_t{parent} << 32 |
           static_cast<std::uint32_t>(name);
}

bool namesDataLoader(std::string_view label) {
    return std::ranges::any_of(
        std::array{"DataLoader", "dataloader", "data_load", "IteratorGetNext"},
        [&](const char* word) { return label.find(word) != label.npos; });
}

/// PyTorch names a function "path(line): name", with the path cut to its package.
bool isUsersFunction(std::string_view label) {
    return label.find(".py(") != std::string_view::npos && !label.starts_with('<') &&
           std::ranges::none_of(std::array{"torch/", "torchvision/", "numpy/", "triton/",
                                           "multiprocessing/", "threading.py", "queue.py",
                                           "contextlib.py", "selectors.py", "typing.py",
                                           "functools.py"},
                                [&](const char* start) { return label.starts_with(start); });
}

/// Python puts an object's address into the names of built-in methods, and PyTorch the folders of
/// the machine into those of scripts.
std::string_view functionLabel(std::string_view name) {
    if (name.starts_with('/')) {
        name.remove_prefix(name.rfind('/', name.find('(')) + 1);
    }
    const std::size_t owner = name.starts_with("<built-in") ? name.find(" of ") : name.npos;
    const std::size_t start = owner == name.npos ? 0 : name.rfind(' ', owner - 1) + 1;
    return name.substr(start, owner - start);
}

std::string frameLabel(const AttributeTable& table, const StackFrame& frame) {
    const std::string function = frame.module == StringId{}
                                     ? table.texts[frame.function]
                                     : kernelBaseName(table.texts[frame.function]);
    if (frame.file != StringId{}) {
        return fmt::format("{}:{} ({})", table.texts[frame.file], frame.line, function);
    }
    return function.empty() ? table.texts[frame.module] : function;
}

} // namespace

std::string HostPlace::text() const {
    constexpr std::size_t kWidth = 60;
    std::string text = wording::shortName(operation, kWidth);
    if (!source.empty()) {
        text += (text.empty() ? "" : " at ") + wording::shortName(source, 2 * kWidth);
    }
    if (!range.empty()) {
        text += (text.empty() ? "'" : " in '") + wording::shortName(range, kWidth) + "'";
    }
    return text;
}

void HostContexts::Thread::enter(std::int64_t timeNs, ContextId context) {
    if (stretches.back().startNs >= timeNs) {
        stretches.back().context = context;
    } else if (stretches.back().context != context) {
        stretches.push_back({timeNs, context});
    }
}

void HostContexts::Thread::closeUntil(std::int64_t timeNs) {
    while (!open.empty() && open.back().endNs <= timeNs) {
        const std::int64_t endNs = open.back().endNs;
        open.pop_back();
        enter(endNs, context());
    }
}

HostContexts::HostContexts(const LinkedTrace& linked)
    : m_trace(linked.trace()), m_ofCall(linked.events().size()) {
    const EventColumns& events = linked.events();
    // Of the events that start together, the longer holds the shorter, and a span holds a call.
    // If they are equally long, a range holds a function, and a function an operator.
    std::vector<EventIndex> together;
    const auto addTogether = [&] {
        std::ranges::sort(together, {}, [&](EventIndex i) {
            const EventKind kind = events.kinds[i];
            return std::tuple(isHostCall(kind), -events.durationsNs[i], kind != EventKind::Range,
                              kind == EventKind::HostOperation, i);
        });
        for (const EventIndex i : together) {
            add(i);
        }
        together.clear();
    };
    for (EventIndex i = 0; i < events.size(); ++i) {
        const EventKind kind = events.kinds[i];
        if (events.timed(i) && (isHostCall(kind) || isFrameworkSpan(kind) ||
                                kind == EventKind::Range || kind == EventKind::StackSample)) {
            if (!together.empty() && events.startsNs[together.back()] != events.startsNs[i]) {
                addTogether();
            }
            together.push_back(i);
        }
    }
    addTogether();
    for (auto& [track, thread] : m_threads) {
        thread.closeUntil(kTimeLimitNs);
    }
}

void HostContexts::add(EventIndex i) {
    const EventColumns& events = m_trace.events;
    const std::int64_t startNs = events.startsNs[i];
    Thread& thread = m_threads[events.tracks[i]];
    thread.closeUntil(startNs);
    while (!thread.operators.empty() && events.endNs(thread.operators.back()) <= startNs) {
        thread.operators.pop_back();
    }
    const StackId stack = m_trace.attributes[events.attributes[i]].stack;
    if (isHostCall(events.kinds[i])) {
        m_ofCall[i] = withStack(thread.context(), stack);
        if (!thread.operators.empty()) {
            m_operatorOfCall.resize(events.size(), kNoCall);
            m_operatorOfCall[i] = thread.operators.back();
        }
        thread.enter(startNs, thread.context());
        thread.lastCallEndNs = events.endNs(i);
    } else if (events.kinds[i] == EventKind::StackSample) {
        const std::int64_t sinceNs =
            std::max(thread.lastCallEndNs, thread.stretches.back().startNs);
        const bool first = thread.stretches.back().context == thread.context() &&
                           spanNs(sinceNs, startNs) < kLongestSampleDelayNs;
        thread.enter(first ? std::min(sinceNs, startNs) : startNs,
                     withStack(thread.context(), stack));
    } else {
        openSpan(thread, i);
    }
}

void HostContexts::openSpan(Thread& thread, EventIndex i) {
    const EventColumns& events = m_trace.events;
    const ContextKind kind = events.kinds[i] == EventKind::Range           ? ContextKind::Range
                             : events.kinds[i] == EventKind::HostOperation ? ContextKind::Operator
                                                                           : ContextKind::Python;
    if (kind == ContextKind::Operator) {
        thread.operators.push_back(i);
    }
    if (thread.open.size() == kDeepestContext) {
        return;
    }
    // A span that outlasts those around its start, as a range outlasts the function that opens
    // it, belongs to the first that holds all of it.
    auto place = thread.open.end();
    while (place != thread.open.begin() && (place - 1)->endNs < events.endNs(i)) {
        --place;
    }
    const ContextId parent = place == thread.open.begin() ? 0 : (place - 1)->context;
    const auto [entry, isNew] = m_bySpan.try_emplace(contextKey(parent, kind, events.names[i]));
    if (isNew) {
        const std::string& name = m_trace.eventName(i);
        const std::string_view label =
            kind == ContextKind::Python ? functionLabel(name) : rangeGroupName(name);
        entry->second = childOf(parent, kind, m_labels.intern(label),
                                kind == ContextKind::Python && isUsersFunction(label));
    }
    thread.open.insert(place, {events.endNs(i), entry->second});
    thread.enter(events.startsNs[i], thread.context());
}

ContextId HostContexts::childOf(ContextId parent, ContextKind kind, StringId label, bool own) {
    Node node = m_nodes[parent];
    // Frames that are known only by their module repeat its name.
    if (node.depth == kDeepestContext || (kind == ContextKind::Native && node.label == label)) {
        return parent;
    }
    const auto [entry, isNew] =
        m_children.try_emplace(contextKey(parent, kind, label), m_nodes.size());
    if (isNew) {
        requireTraceMemory(kPeakBytesPerContext);
        const std::string& text = m_labels[label];
        node.parent = parent;
        node.label = label;
        node.kind = kind;
        ++node.depth;
        node.loadsData = node.loadsData || namesDataLoader(text);
        node.source = own ? label : node.source;
        if (text != kStepRange && kind == ContextKind::Range) {
            node.range = label;
        } else if (text != kStepRange && kind == ContextKind::Operator &&
                   node.operation == StringId{}) {
            node.operation = label;
        }
        m_nodes.push_back(node);
    }
    return entry->second;
}

ContextId HostContexts::withStack(ContextId context, StackId stack) {
    if (stack == StackId{}) {
        return context;
    }
    const auto [entry, isNew] =
        m_byStack.try_emplace(std::uint64_t{context} << 32 | static_cast<std::uint32_t>(stack));
    if (isNew) {
        const AttributeTable& table = m_trace.attributes;
        std::vector<StackId> frames;
        for (; stack != StackId{} && frames.size() < 2 * kDeepestContext;
             stack = table[stack].caller) {
            frames.push_back(stack);
        }
        for (const StackId id : std::views::reverse(frames)) {
            const StackFrame& frame = table[id];
            context = childOf(
                context, frame.module == StringId{} ? ContextKind::Python : ContextKind::Native,
                m_labels.intern(frameLabel(table, frame)), frame.own);
        }
        entry->second = context;
    }
    return entry->second;
}

HostPlace HostContexts::placeOf(ContextId id) const {
    const Node& node = m_nodes[id];
    return {m_labels[node.operation], m_labels[node.source], m_labels[node.range]};
}

bool HostContexts::namesAPlace(ContextId id) const {
    const Node& node = m_nodes[id];
    return node.operation != StringId{} || node.source != StringId{} || node.range != StringId{};
}

const std::deque<HostContexts::Stretch>& HostContexts::stretchesOf(TrackId thread) const {
    return m_threads.at(thread).stretches;
}

} // namespace solverscope
