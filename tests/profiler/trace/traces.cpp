#include "tests/profiler/trace/traces.hpp"

#include "profiler/trace/health/health.hpp"

#include <random>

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

void addRandomExtras(Trace& trace, unsigned seed, std::span<const char* const> texts) {
    std::mt19937_64 random(seed);
    AttributeTable& table = trace.attributes;
    const auto text = [&] { return table.texts.intern(texts[random() % texts.size()]); };
    const auto stack = [&] { return static_cast<StackId>(random() % table.frames().size()); };
    for (int i = 0; i < 6; ++i) {
        table.addFrame({stack(), text(), text(), static_cast<std::uint32_t>(random()),
                        random() % 2 == 0, text(), text(), random() >> 8});
    }
    for (AttributesId& id : trace.events.attributes) {
        AttributeSet set{.stack = stack()};
        set.values.at(random() % Attribute::Count) = text();
        id = random() % 4 == 0 ? AttributesId{} : table.intern(set);
    }
    std::int64_t timeNs = trace.events.empty() ? 0 : trace.events.startsNs.front();
    for (unsigned i = 0; i < seed % 20; ++i) {
        timeNs += static_cast<std::int64_t>(1 + random() % 900);
        trace.addSample(i % 2, static_cast<Counter>(random() % kCounterKeys.size()), timeNs,
                        static_cast<std::int64_t>(random() >> 20));
    }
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
