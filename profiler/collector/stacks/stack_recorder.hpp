#pragma once

#include "profiler/collector/shared_spool.hpp"
#include "profiler/collector/stacks/stack_table.hpp"
#include "profiler/model/lifecycle.hpp"

#include <atomic>
#include <condition_variable>
#include <map>

namespace solverscope {

/// Records the stack of each lifecycle call. A thread of its own also samples the Python threads
/// that have made no call for a while, to show where they spend that time. It must never be
/// destroyed.
class StackRecorder {
public:
    explicit StackRecorder(SharedSpool& spool);

    /// Both are called on the thread that makes the call.
    void enterCall(std::uint32_t correlation, Lifecycle what);
    void leaveCall();

    void stop() { m_stopped = true; }

private:
    struct WatchedThread {
        PythonFrames::Thread python = nullptr;
        std::uint64_t calls = 0; ///< Counts entries and exits, so it is odd during a call.
        std::uint64_t callsAtLastLook = 0;
        bool wantsFrames = false;
        std::vector<PythonFrame> frames; ///< The answer to that wish.
    };

    std::vector<PythonFrame> pythonFramesOfCall(Lifecycle what);
    void sampleThreads();
    bool askMainThreadForSample();
    void sampleCallingThread();

    SharedSpool& m_spool;
    PythonFrames m_python;
    StackTable m_table;
    int (*m_backtrace)(void**, int) = nullptr;

    std::once_flag m_samplerStarted;
    std::mutex m_mutex; ///< Never held while waiting for the interpreter's lock.
    std::condition_variable m_changed;
    std::map<std::uint32_t, WatchedThread> m_threads;
    std::uint32_t m_mainThread;
    std::atomic<bool> m_mainThreadAsked = false;
    std::atomic<bool> m_stopped = false;
};

} // namespace solverscope
