#pragma once

#include "profiler/trace/formats/assembly/launch_evidence.hpp"
#include "profiler/trace/health/graph_loops.hpp"

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string_view>
#include <tuple>
#include <vector>

namespace solverscope {

/// Gives the event its time, unless a part of it is missing or the duration is negative.
void setEventTime(Event& event, std::optional<std::int64_t> startNs,
                  std::optional<std::int64_t> durationNs);

/// Collects the events of another tool in any order, and names them as our collector would, so
/// that traces from different tools compare.
class TraceAssembler {
public:
    explicit TraceAssembler(std::string_view format);

    /// `key` tells processes apart where their pids may not.
    ProcessId process(std::int64_t key, std::int64_t pid);
    [[nodiscard]] bool hasProcess(std::int64_t key) const { return m_processes.contains(key); }

    TrackId thread(ProcessId process, std::int64_t id);

    /// Without a process, finish() gives each event that of the call that it belongs to. `group`
    /// is what the file lists the stream under: its device, or the key of its process.
    TrackId stream(std::optional<ProcessId> process, std::int64_t device, std::int64_t id,
                   std::int64_t group = kUnknown);

    [[nodiscard]] std::optional<TrackId> findThread(std::int64_t processKey, std::int64_t id) const;
    [[nodiscard]] std::optional<TrackId> findStream(std::int64_t group, std::int64_t id) const;

    /// Call this before adding a kernel that a graph ran.
    void noteGraphNode(std::uint64_t node);

    /// What a stream sync waited for. Without a process, it applies if only one makes calls.
    void noteAwaitedStream(std::optional<ProcessId> process, std::uint32_t correlation,
                           std::int64_t stream);

    /// Calls are normalised. Copies, memsets and blocks are named by their kind.
    StringId name(EventKind kind, std::string_view recorded);

    /// Names for what may have no events. They apply in finish().
    void nameProcess(std::int64_t key, std::string_view name);
    void nameThread(std::int64_t processKey, std::int64_t id, std::string_view name);

    /// Set the coverage first. `flows` is asked only if several calls share a correlation id.
    Trace finish(const std::function<std::vector<LaunchFlow>()>& flows = {});

    Trace trace;

private:
    struct AwaitedStream {
        std::optional<ProcessId> process;
        std::uint32_t correlation;
        std::int64_t stream;
    };

    using TrackKey = std::tuple<ProcessId, TrackKind, std::int64_t, std::int64_t, std::int64_t>;

    TrackId track(const Track& wanted, std::int64_t group = kUnknown);
    std::vector<std::size_t> groupStreams(const std::vector<ProcessId>& callers);
    void findStreamOwners(const std::vector<ProcessId>& callers,
                          const std::function<std::vector<LaunchFlow>()>& flows);
    void checkAwaitedStreams(const std::vector<ProcessId>& callers);
    void applyNames();

    std::map<std::int64_t, ProcessId> m_processes;
    std::map<TrackKey, TrackId> m_tracks;
    std::map<std::int64_t, std::string> m_processNames;
    std::map<std::pair<std::int64_t, std::int64_t>, std::string> m_threadNames;
    std::vector<GraphKernel> m_graphKernels;
    std::vector<AwaitedStream> m_awaited;
};

} // namespace solverscope
