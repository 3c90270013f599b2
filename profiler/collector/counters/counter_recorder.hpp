#pragma once

#include "profiler/collector/counters/pm_session.hpp"
#include "profiler/collector/shared_spool.hpp"

#include <unistd.h>

#include <atomic>
#include <list>
#include <set>

namespace solverscope {

/// Samples the counters of each GPU that the process uses. If that fails, the spool's metadata says
/// why, and the rest of the capture goes on.
class CounterRecorder {
public:
    explicit CounterRecorder(SharedSpool& spool) : m_spool(spool) {}

    /// Sampling cannot start while the driver creates the context, so it waits for the next call.
    void noteContext(CUcontext context);
    void startOnNewGpus();

    /// Moves the samples that have arrived into the spool.
    void drain();
    void finish();

private:
    void finishFirstAtExit();

    /// Returns whether the work succeeded.
    template <class Work>
    bool attempt(const Work& work);
    bool drain(PmSession& session);

    SharedSpool& m_spool;
    std::atomic<bool> m_hasNewGpus = false;
    std::recursive_mutex m_mutex; ///< Starting a session can create a context.
    std::set<std::uint32_t> m_knownGpus;
    std::vector<std::uint32_t> m_newGpus;
    std::list<PmSession> m_sessions;
    pid_t m_pid = getpid();
    bool m_sampled = false;
};

} // namespace solverscope
