#include "profiler/trace/formats/assembly/trace_assembler.hpp"

#include "profiler/trace/formats/assembly/work_owners.hpp"
#include "profiler/trace/health/contradicted_times.hpp"
#include "profiler/trace/memory_bound.hpp"
#include "profiler/trace/record/api_names.hpp"
#include "profiler/trace/record/losses.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace solverscope {
namespace {

/// In order of their pids.
std::vector<ProcessId> callingProcesses(const Trace& trace) {
    std::vector<std::uint8_t> calls(trace.tracks.size());
    for (std::size_t i = 0; i < trace.events.size(); ++i) {
        if (isHostCall(trace.events.kinds[i])) {
            calls[static_cast<std::size_t>(trace.events.tracks[i])] = 1;
        }
    }
    std::set<ProcessId> processes;
    for (std::size_t track = 0; track < calls.size(); ++track) {
        if (calls[track] != 0) {
            processes.insert(trace.tracks[track].process);
        }
    }
    std::vector<ProcessId> ordered(processes.begin(), processes.end());
    std::ranges::stable_sort(ordered, {}, [&](ProcessId id) {
        return trace.processes[static_cast<std::size_t>(id)].pid;
    });
    return ordered;
}

/// CUPTI writes zero for a time that it could not measure, and other tools pass that on. Zero is a
/// real time only in a trace that starts near it.
void forgetZeroStarts(EventColumns& events) {
    constexpr std::int64_t kHourNs = 3'600'000'000'000;
    const auto nearZero = [](std::int64_t ns) { return ns != 0 && ns < kHourNs; };
    if (std::ranges::any_of(events.startsNs, nearZero) ||
        std::ranges::none_of(events.startsNs, [](std::int64_t ns) { return ns != 0; })) {
        return;
    }
    for (std::size_t i = 0; i < events.size(); ++i) {
        if (events.startsNs[i] == 0) {
            events.durationsNs[i] = kUnknown;
        }
    }
}

} // namespace

void setEventTime(Event& event, std::optional<std::int64_t> startNs,
                  std::optional<std::int64_t> durationNs) {
    if (startNs && durationNs && *durationNs >= 0 && *durationNs < kTimeLimitNs) {
        event.startNs = *startNs;
        event.durationNs = *durationNs;
    }
}

TraceAssembler::TraceAssembler(std::string_view format) {
    trace.metadata[kImportedFromKey] = format;
    trace.coverage.allocations = false;
}

ProcessId TraceAssembler::process(std::int64_t key, std::int64_t pid) {
    const auto [entry, fresh] = m_processes.try_emplace(key);
    if (fresh) {
        entry->second = trace.addProcess(pid, {});
    }
    return entry->second;
}

TrackId TraceAssembler::thread(ProcessId process, std::int64_t id) {
    return track({process, TrackKind::Thread, kUnknown, id});
}

TrackId TraceAssembler::stream(std::optional<ProcessId> process, std::int64_t device,
                               std::int64_t id, std::int64_t group) {
    return track({process.value_or(kUnknownOwner), TrackKind::Stream, device, id}, group);
}

std::optional<TrackId> TraceAssembler::findThread(std::int64_t processKey, std::int64_t id) const {
    const auto process = m_processes.find(processKey);
    const auto found =
        process == m_processes.end()
            ? m_tracks.end()
            : m_tracks.find({process->second, TrackKind::Thread, kUnknown, id, kUnknown});
    return found == m_tracks.end() ? std::nullopt : std::optional(found->second);
}

std::optional<TrackId> TraceAssembler::findStream(std::int64_t group, std::int64_t id) const {
    const auto found =
        m_tracks.lower_bound({kUnknownOwner, TrackKind::Stream, group, id, kUnknown});
    return found != m_tracks.end() && std::get<2>(found->first) == group &&
                   std::get<3>(found->first) == id
               ? std::optional(found->second)
               : std::nullopt;
}

void TraceAssembler::noteGraphNode(std::uint64_t node) {
    if (node != 0) {
        m_graphKernels.push_back({static_cast<EventIndex>(trace.events.size()), node});
    }
}

void TraceAssembler::noteAwaitedStream(std::optional<ProcessId> process, std::uint32_t correlation,
                                       std::int64_t stream) {
    constexpr std::uint64_t kPeakBytesPerSync = 128;
    if (m_awaited.size() == m_awaited.capacity()) {
        requireTraceMemory(2 * m_awaited.size() * kPeakBytesPerSync);
    }
    if (correlation != 0) {
        m_awaited.push_back({process, correlation, stream});
    }
}

StringId TraceAssembler::name(EventKind kind, std::string_view recorded) {
    return trace.strings.intern(isHostCall(kind)                ? normaliseApiName(recorded)
                                : kind == EventKind::Copy       ? "memcpy"
                                : kind == EventKind::Memset     ? "memset"
                                : kind == EventKind::Allocation ? "allocation"
                                : kind == EventKind::Release    ? "release"
                                                                : recorded);
}

void TraceAssembler::nameProcess(std::int64_t key, std::string_view name) {
    requireTraceMemory(name.size());
    m_processNames[key] = name;
}

void TraceAssembler::nameThread(std::int64_t processKey, std::int64_t id, std::string_view name) {
    requireTraceMemory(name.size());
    m_threadNames[{processKey, id}] = name;
}

Trace TraceAssembler::finish(const std::function<std::vector<LaunchFlow>()>& flows) {
    forgetZeroStarts(trace.events);
    const std::vector<ProcessId> callers = callingProcesses(trace);
    findStreamOwners(callers, flows);
    applyNames();
    checkImportedLoops(trace, std::move(m_graphKernels));
    checkAwaitedStreams(callers);
    return std::move(trace);
}

TrackId TraceAssembler::track(const Track& wanted, std::int64_t group) {
    const auto [entry, fresh] =
        m_tracks.try_emplace({wanted.process, wanted.kind, group, wanted.id, wanted.device});
    if (fresh) {
        entry->second = trace.addTrack(wanted);
    }
    return entry->second;
}

/// Gives a stream the process that it is listed under, if any. Returns a number for each track,
/// which the streams of one group and device share.
std::vector<std::size_t> TraceAssembler::groupStreams(const std::vector<ProcessId>& callers) {
    const std::set<ProcessId> calling(callers.begin(), callers.end());
    std::map<std::pair<std::int64_t, std::int64_t>, std::size_t> numbers;
    std::vector<std::size_t> devices(trace.tracks.size());
    for (const auto& [key, id] : m_tracks) {
        const std::int64_t group = std::get<2>(key);
        Track& listed = trace.tracks[static_cast<std::size_t>(id)];
        devices[static_cast<std::size_t>(id)] =
            numbers.try_emplace({group, listed.device}, numbers.size()).first->second;
        const auto process = m_processes.find(group);
        if (listed.process == kUnknownOwner && group != listed.device &&
            process != m_processes.end() && calling.contains(process->second)) {
            listed.process = process->second;
        }
    }
    return devices;
}

void TraceAssembler::findStreamOwners(const std::vector<ProcessId>& callers,
                                      const std::function<std::vector<LaunchFlow>()>& flows) {
    std::vector<std::size_t> devices = groupStreams(callers);
    std::vector<bool> ownerless(trace.tracks.size());
    for (std::size_t i = 0; i < ownerless.size(); ++i) {
        ownerless[i] = trace.tracks[i].process == kUnknownOwner;
    }
    const bool anyOwnerless =
        std::find(ownerless.begin(), ownerless.end(), true) != ownerless.end();
    const ProcessId first = !callers.empty()                          ? callers.front()
                            : anyOwnerless && trace.processes.empty() ? process(0, 0)
                                                                      : ProcessId{0};
    const auto [calls, renumbered] = separateCalls(trace);
    if (renumbered || (anyOwnerless && callers.size() > 1)) {
        const bool collide =
            std::ranges::adjacent_find(calls, {}, &DistinctCall::fileId) != calls.end();
        LaunchEvidence evidence(trace, calls,
                                collide && flows ? flows() : std::vector<LaunchFlow>(),
                                std::move(devices));
        const std::vector<ProcessId> owners = findWorkOwners(trace, calls, evidence);
        for (EventIndex i = 0; i < trace.events.size(); ++i) {
            TrackId& id = trace.events.tracks[i];
            if (!ownerless[static_cast<std::size_t>(id)]) {
                continue;
            }
            // The first process that needs the track keeps it, and the others get copies.
            const ProcessId owner = owners[i] == kUnknownOwner ? first : owners[i];
            Track& listed = trace.tracks[static_cast<std::size_t>(id)];
            if (listed.process == kUnknownOwner) {
                listed.process = owner;
            } else if (listed.process != owner) {
                id = stream(owner, listed.device, listed.id);
            }
        }
    }
    for (Track& stream : trace.tracks) {
        stream.process = stream.process == kUnknownOwner ? first : stream.process;
    }
}

// A Trace does not store a sync's stream, so this check cannot be left to assessHealth().
void TraceAssembler::checkAwaitedStreams(const std::vector<ProcessId>& callers) {
    AwaitedStreams awaited;
    for (const AwaitedStream& sync : m_awaited) {
        if (sync.process || callers.size() == 1) {
            awaited[correlationKey(sync.process ? *sync.process : callers.front(),
                                   sync.correlation)] = sync.stream;
        }
    }
    if (awaited.empty()) {
        return;
    }
    if (const DataLoss found = contradictedTimes(trace, linkCalls(trace), awaited);
        found.count > 0) {
        trace.addLoss(loss::kContradictedTimes, found.count, found.detail);
    }
}

void TraceAssembler::applyNames() {
    std::vector<std::int64_t> keys(trace.processes.size());
    for (const auto& [key, id] : m_processes) {
        keys[static_cast<std::size_t>(id)] = key;
        trace.processes[static_cast<std::size_t>(id)].name =
            trace.strings.intern(m_processNames[key]);
    }
    for (Track& thread : trace.tracks) {
        if (thread.kind == TrackKind::Thread) {
            const std::int64_t key = keys[static_cast<std::size_t>(thread.process)];
            thread.name = trace.strings.intern(m_threadNames[{key, thread.id}]);
        }
    }
}

} // namespace solverscope
