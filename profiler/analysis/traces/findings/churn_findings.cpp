// The findings about resources that are created repeatedly, or never freed.

#include "profiler/analysis/traces/findings/finding_rules.hpp"
#include "profiler/analysis/traces/patterns/repeated_ranges.hpp"
#include "profiler/analysis/traces/wording.hpp"
#include "profiler/trace/record/api_names.hpp"
#include "profiler/trace/record/recorded_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace solverscope {
namespace {

/// Without a repeated range, a pattern is reported only if it happens this often.
constexpr std::int64_t kFewestCycles = 5;

constexpr std::int64_t kFewestDestroyedHandles = 3;

/// Stream-ordered allocation draws on a pool, and is the remedy rather than the fault.
std::vector<EventIndex> unpooledCalls(const FindingInput& input,
                                      std::initializer_list<Lifecycle> classes) {
    std::vector<EventIndex> calls = input.ownCalls(classes);
    std::erase_if(calls, [&](EventIndex i) {
        return normaliseApiName(input.linked.trace().eventName(i)).ends_with("Async");
    });
    return calls;
}

/// How often a process allocates, launches and then frees.
std::int64_t allocationCycles(const FindingInput& input) {
    enum class Stage { Freed, Allocated, Used };
    std::vector<std::pair<Stage, std::int64_t>> processes(input.linked.trace().processes.size());
    std::int64_t most = 0;
    for (const EventIndex i : input.selected.calls) {
        auto& [stage, cycles] = processes[input.linked.processIndex(i)];
        const Lifecycle what = *input.linked.callClass(i);
        if (what == Lifecycle::Malloc && stage == Stage::Freed) {
            stage = Stage::Allocated;
        } else if (what == Lifecycle::Free && stage == Stage::Used) {
            stage = Stage::Freed;
            most = std::max(most, ++cycles);
        } else if (what != Lifecycle::Malloc && what != Lifecycle::Free &&
                   stage == Stage::Allocated) {
            stage = Stage::Used;
        }
    }
    return most;
}

/// The distinct names of these events, apart from lifecycle calls.
std::string namesAmong(const LinkedTrace& linked, const std::vector<EventIndex>& events) {
    std::set<std::string_view> names;
    for (const EventIndex i : events) {
        if (!linked.callClass(i)) {
            names.insert(normaliseApiName(linked.trace().eventName(i)));
        }
    }
    return wording::listed({names.begin(), names.end()});
}

/// The collector recognises a framework by its libraries. Other traces show it by kernel names.
bool hasCachingAllocator(const Trace& trace) {
    return trace.metadata.contains(kCachingAllocatorKey) ||
           std::ranges::any_of(trace.strings.texts(), [](const std::string& name) {
               return name.find("at::native::") != std::string::npos || name.starts_with("cupy_");
           });
}

} // namespace

void findRepeatedAllocation(const FindingInput& input, Findings& findings) {
    const Trace& trace = input.linked.trace();
    std::vector<EventIndex> allocations = unpooledCalls(input, {Lifecycle::Malloc});
    std::vector<EventIndex> calls = unpooledCalls(input, {Lifecycle::Malloc, Lifecycle::Free});
    std::string where;
    if (const auto range = repeatedRangeHolding(input.linked, input.selected, allocations)) {
        allocations = range->within(trace, allocations);
        calls = range->within(trace, calls);
        where = range->where();
    } else if (const std::int64_t cycles =
                   std::min(allocationCycles(input), std::ssize(allocations));
               cycles >= kFewestCycles) {
        where = fmt::format("in {} cycles of allocating, working and freeing", cycles);
    } else {
        return;
    }
    const std::int64_t ns = input.totalNs(calls);
    findings.push_back(
        {"repeated_allocation", "Repeated allocation",
         fmt::format("Memory is allocated {}: {} and {} take {}.", where,
                     input.howMany(std::ssize(allocations), "allocation"),
                     wording::counted(calls.size() - allocations.size(), "free"),
                     input.howLong(ns)),
         "Allocate once, outside the loop, and reuse the buffers; or use a pool with "
         "cudaMallocAsync. Each cudaFree also waits for the whole device.",
         ns, std::move(calls), LossCause::Allocation});
}

void findRepeatedHandles(const FindingInput& input, Findings& findings) {
    const HandleLifetimes& handles = input.handles;
    const auto range = repeatedRangeHolding(input.linked, input.selected, handles.events);
    if (handles.created < 2 || (!range && handles.mostDestroyed < kFewestDestroyedHandles)) {
        return;
    }
    std::vector<std::string> places;
    if (handles.inferred < handles.created) {
        places.push_back(namesAmong(input.linked, handles.events));
    }
    if (handles.inferred > 0) {
        places.emplace_back(
            "the allocations, frees and device syncs that indicate a cuBLAS handle");
    }
    const std::int64_t ns = input.totalNs(handles.events);
    findings.push_back(
        {"repeated_handle_creation", "Repeated handle creation",
         fmt::format("Library handles are created {}. In all, {} take {} in {}.",
                     range ? range->where() : "repeatedly",
                     input.howMany(handles.created, "handle"), input.howLong(ns),
                     wording::listed(places)),
         "Create each handle once, and keep it for all calls. Destroying one may also wait for the "
         "whole device.",
         ns, handles.events, LossCause::Handles});
}

void findRepeatedObjects(const FindingInput& input, Findings& findings) {
    std::vector<EventIndex> calls = eventsNamed(input.linked, input.selected, kObjectCreations);
    if (const auto range = repeatedRangeHolding(input.linked, input.selected, calls)) {
        calls = range->within(input.linked.trace(), calls);
        const std::int64_t ns = input.totalNs(calls);
        findings.push_back(
            {"repeated_object_creation", "Repeated stream, graph or context creation",
             fmt::format("These objects are created {}: {} of {} take {}.", range->where(),
                         input.howMany(std::ssize(calls), "call"), namesAmong(input.linked, calls),
                         input.howLong(ns)),
             "Create them once, outside the loop; update a graph instead of instantiating it anew.",
             ns, calls, LossCause::Objects});
    }
}

void findLeaks(const FindingInput& input, Findings& findings) {
    // From an incomplete trace, it may be the release that is missing.
    const TraceSummary& summary = input.stats.summary;
    if (!input.stats.memory || !summary.health.healthy()) {
        return;
    }
    std::vector<EventIndex> blocks;
    for (const MemoryCurve& curve : *input.stats.memory) {
        blocks.insert(blocks.end(), curve.neverFreed.begin(), curve.neverFreed.end());
    }
    if (blocks.empty()) {
        return;
    }
    std::ranges::sort(blocks);
    const auto range = repeatedRangeHolding(input.linked, input.selected, blocks);
    // A caching allocator keeps its blocks to the end on purpose, so only growth is reported.
    if (!range && hasCachingAllocator(input.linked.trace())) {
        return;
    }
    const auto bytes = [&](std::int64_t MemoryCurve::* part) {
        return wording::size(static_cast<double>(*input.stats.memoryTotal(part)));
    };
    findings.push_back(
        {"leak", range ? "Growing memory" : "Memory never freed",
         fmt::format("The trace ends without freeing {} in {}, of {} allocated.{}",
                     bytes(&MemoryCurve::neverFreedBytes), wording::counted(blocks.size(), "block"),
                     bytes(&MemoryCurve::allocatedBytes),
                     range ? fmt::format(" Some are left behind {}.", range->where()) : ""),
         range ? "Free each block before the next repetition, or reuse it: a long run will exhaust "
                 "the device."
               : "Free each block after its last use. This is harmless if a memory pool keeps "
                 "them, or if the trace ends before the program does.",
         std::nullopt, std::move(blocks)});
}

} // namespace solverscope
