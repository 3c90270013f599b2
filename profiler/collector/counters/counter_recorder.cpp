#include "profiler/collector/counters/counter_recorder.hpp"

#include "profiler/trace/record/recorded_names.hpp"

#include <cstdlib>
#include <utility>

namespace solverscope {

template <class Work>
bool CounterRecorder::attempt(const Work& work) {
    try {
        work();
        return true;
    } catch (const Error& error) {
        m_spool.write([&](SpoolWriter& spool) { spool.addMetadata(kNoCountersKey, error.what()); });
        return false;
    }
}

void CounterRecorder::noteContext(CUcontext context) {
    std::uint32_t device = 0;
    if (cuptiGetDeviceId(context, &device) != CUPTI_SUCCESS) {
        return;
    }
    const std::lock_guard lock(m_mutex);
    if (m_knownGpus.insert(device).second) {
        m_newGpus.push_back(device);
        m_hasNewGpus = true;
    }
}

void CounterRecorder::startOnNewGpus() {
    if (!m_hasNewGpus || !m_hasNewGpus.exchange(false)) {
        return;
    }
    const std::lock_guard lock(m_mutex);
    for (const std::uint32_t device : std::exchange(m_newGpus, {})) {
        if (!attempt([&] { m_sessions.emplace_back(device).start(); })) {
            m_sessions.pop_back();
        }
    }
    finishFirstAtExit();
}

/// Sampling loads libraries, and first uses of theirs make statics. All of these would be destroyed
/// before an exit handler that was registered earlier.
void CounterRecorder::finishFirstAtExit() {
    const auto finishUnlessForked = [](int, void* argument) {
        if (auto& self = *static_cast<CounterRecorder*>(argument); getpid() == self.m_pid) {
            self.finish();
        }
    };
    on_exit(finishUnlessForked, this);
}

bool CounterRecorder::drain(PmSession& session) {
    return attempt([&] {
        session.drain([&](std::uint64_t startNs, std::uint64_t endNs, const CounterValues& values) {
            if (!std::exchange(m_sampled, true)) {
                finishFirstAtExit();
            }
            m_spool.write([&](SpoolWriter& spool) {
                spool.addCounters(session.device(), startNs, endNs, values);
            });
        });
    });
}

void CounterRecorder::drain() {
    const std::lock_guard lock(m_mutex);
    m_sessions.remove_if([&](PmSession& session) { return !drain(session); });
}

void CounterRecorder::finish() {
    const std::lock_guard lock(m_mutex);
    for (PmSession& session : m_sessions) {
        if (attempt([&] { session.stop(); })) {
            drain(session);
        }
    }
    m_sessions.clear();
}

} // namespace solverscope
