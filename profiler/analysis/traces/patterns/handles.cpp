#include "profiler/analysis/traces/patterns/patterns.hpp"

#include "profiler/trace/record/api_names.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace solverscope {
namespace {

/// A cuBLAS handle holds three blocks, or two if CUBLAS_WORKSPACE_CONFIG is set.
constexpr std::size_t kMostHandleBlocks = 3;
constexpr std::size_t kFewestHandleBlocks = 2;

constexpr auto kHandleCalls = std::to_array<std::string_view>(
    {"cublasCreate", "cublasDestroy", "cublasLtCreate", "cublasLtDestroy", "cusparseCreate",
     "cusparseDestroy", "cusolverDnCreate", "cusolverDnDestroy", "cusolverSpCreate",
     "cusolverSpDestroy", "cudnnCreate", "cudnnDestroy", "cufftCreate", "cufftDestroy",
     "curandCreateGenerator", "curandDestroyGenerator"});

/// Follows the lifecycle calls of one thread.
class HandleFollower {
public:
    void call(EventIndex i, Lifecycle what, HandleLifetimes& handles) {
        if (what == Lifecycle::Free || what == Lifecycle::DeviceSync) {
            endAllocations();
            (what == Lifecycle::Free ? m_frees : m_syncs).push_back(i);
        } else if (what == Lifecycle::Malloc) {
            if (m_allocations.empty()) {
                // A library starts CUDA with cudaFree(nullptr), just before it allocates.
                if (!m_frees.empty() && m_frees.back() == m_previous) {
                    m_opening = m_previous;
                    m_frees.pop_back();
                }
                endReleases(handles);
            }
            m_allocations.push_back(i);
        } else {
            finish(handles);
        }
        m_previous = i;
    }

    void finish(HandleLifetimes& handles) {
        endAllocations();
        endReleases(handles);
    }

    std::int64_t destroyed = 0;
    std::int64_t namedUntilNs = -kTimeLimitNs; ///< The end of the last range that names a handle.

private:
    void endAllocations() {
        if (m_opening != kNoCall && m_allocations.size() >= kFewestHandleBlocks) {
            m_allocations.resize(std::min(m_allocations.size(), kMostHandleBlocks));
            m_allocations.insert(m_allocations.begin(), m_opening);
            m_created.push_back(m_allocations);
        }
        m_allocations.clear();
        m_opening = kNoCall;
    }

    /// Takes the latest handle's calls from the run's end, since the program's own sync comes
    /// first.
    bool takeHandle(std::size_t blocks, HandleLifetimes& handles) {
        if (m_created.empty() || m_created.back().size() <= blocks || m_syncs.size() <= blocks) {
            return false;
        }
        const auto syncs = std::span(m_syncs).last(blocks + 1);
        const auto frees =
            std::span(std::ranges::lower_bound(m_frees, syncs.front()), m_frees.end());
        if (frees.size() < blocks || frees.front() > syncs.back()) {
            return false;
        }
        for (const auto calls :
             {std::span(m_created.back()).first(blocks + 1), syncs, frees.first(blocks)}) {
            handles.events.insert(handles.events.end(), calls.begin(), calls.end());
        }
        m_created.pop_back();
        m_syncs.resize(m_syncs.size() - syncs.size());
        m_frees.resize(m_frees.size() - frees.size());
        return true;
    }

    void endReleases(HandleLifetimes& handles) {
        while (takeHandle(kMostHandleBlocks, handles) || takeHandle(kFewestHandleBlocks, handles)) {
            ++handles.inferred;
            ++destroyed;
        }
        m_syncs.clear();
        m_frees.clear();
    }

    EventIndex m_previous = kNoCall;
    EventIndex m_opening = kNoCall;
    std::vector<EventIndex> m_allocations; ///< The current run of allocations.
    std::vector<EventIndex> m_frees;       ///< Of the present run of releases and device syncs.
    std::vector<EventIndex> m_syncs;
    std::vector<std::vector<EventIndex>> m_created; ///< Each a free and the allocations after it.
};

} // namespace

std::vector<EventIndex> eventsNamed(const LinkedTrace& linked, const SelectedEvents& selected,
                                    std::span<const std::string_view> names) {
    const Trace& trace = linked.trace();
    const EventColumns& events = trace.events;
    std::vector<bool> wanted;
    for (const std::string_view text : trace.strings.texts()) {
        const std::string_view name = normaliseApiName(text.substr(text.rfind(':') + 1));
        wanted.push_back(std::ranges::find(names, name) != names.end());
    }
    std::vector<EventIndex> named;
    std::vector<std::int64_t> busyUntilNs(trace.tracks.size(), -kTimeLimitNs);
    for (EventIndex i = 0; i < events.size(); ++i) {
        if (wanted[linked.nameIndex(i)] && selected.chosen[i] && events.timed(i) &&
            !isDeviceWork(events.kinds[i])) {
            std::int64_t& untilNs = busyUntilNs[static_cast<std::size_t>(events.tracks[i])];
            if (events.startsNs[i] >= untilNs) {
                untilNs = events.endNs(i);
                named.push_back(i);
            }
        }
    }
    return named;
}

HandleLifetimes findHandles(const LinkedTrace& linked, const SelectedEvents& selected) {
    const EventColumns& events = linked.events();
    std::vector<HandleFollower> threads(linked.trace().tracks.size());
    const auto threadOf = [&](EventIndex i) -> HandleFollower& {
        return threads[static_cast<std::size_t>(events.tracks[i])];
    };
    HandleLifetimes handles;
    const std::vector<EventIndex> named = eventsNamed(linked, selected, kHandleCalls);
    auto next = named.begin();
    for (const EventIndex i : selected.calls) {
        for (; next != named.end() && events.startsNs[*next] <= events.startsNs[i]; ++next) {
            threadOf(*next).namedUntilNs = events.endNs(*next);
        }
        if (events.startsNs[i] < threadOf(i).namedUntilNs) {
            handles.calls.push_back(i);
        } else {
            threadOf(i).call(i, *linked.callClass(i), handles);
        }
    }
    for (const EventIndex i : named) {
        const bool creates = linked.trace().eventName(i).find("Create") != std::string::npos;
        ++(creates ? handles.created : threadOf(i).destroyed);
    }
    for (HandleFollower& thread : threads) {
        thread.finish(handles);
        handles.mostDestroyed = std::max(handles.mostDestroyed, thread.destroyed);
    }
    handles.created += handles.inferred;
    handles.calls.insert(handles.calls.end(), handles.events.begin(), handles.events.end());
    handles.events.insert(handles.events.end(), named.begin(), named.end());
    std::ranges::sort(handles.calls);
    std::ranges::sort(handles.events);
    return handles;
}

} // namespace solverscope
