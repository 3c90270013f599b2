#include "tests/profiler/trace/traces.hpp"

#include "profiler/trace/health/health.hpp"

namespace solverscope::test {

TraceBuilder::TraceBuilder() {
    for (const std::int64_t pid : {100, 200}) {
        const ProcessId process = trace.addProcess(pid, "program");
        trace.addTrack({process, TrackKind::Thread, kUnknown, pid});
        trace.addTrack({process, TrackKind::Thread, kUnknown, pid + 1});
        trace.addTrack({process, TrackKind::Stream, 0, 7});
    }
}

TraceBuilder& TraceBuilder::on(unsigned process, unsigned thread) {
    m_process = process;
    m_thread = thread;
    return *this;
}

TraceBuilder& TraceBuilder::add(EventKind kind, std::string_view name, std::int64_t startNs,
                                std::int64_t durationNs, std::uint32_t correlation) {
    const TrackId track{3 * m_process + (isDeviceWork(kind) ? 2 : m_thread)};
    trace.events.add({kind, trace.strings.intern(name), track, startNs, durationNs, correlation});
    return *this;
}

NamedCounts nonZero(const LifecycleCounts& counts) {
    NamedCounts named;
    for (const Lifecycle what : allValues<Lifecycle>()) {
        if (counts[what] != 0) {
            named[nameOf(what)] = counts[what].value_or(-1);
        }
    }
    return named;
}

std::vector<std::string> healthCodes(const Trace& trace) {
    std::vector<std::string> codes;
    for (const HealthProblem& problem : assessHealth(trace).problems) {
        codes.push_back(problem.code);
    }
    return codes;
}

std::vector<Event> eventsOf(const Trace& trace, EventKind kind) {
    std::vector<Event> events;
    for (std::size_t i = 0; i < trace.events.size(); ++i) {
        if (trace.events.kinds[i] == kind) {
            events.push_back(trace.events[i]);
        }
    }
    return events;
}

} // namespace solverscope::test
