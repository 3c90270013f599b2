#pragma once

#include "profiler/collector/buffer_pool.hpp"
#include "profiler/collector/counters/counter_recorder.hpp"
#include "profiler/collector/resource_tracker.hpp"
#include "profiler/collector/stacks/stack_recorder.hpp"

#include <atomic>
#include <optional>

#include <unistd.h>

namespace solverscope {

/// The functions that CUPTI calls. They carry no context, so their owner supplies it.
struct CuptiCallbacks {
    CUpti_CallbackFunc notify;
    CUpti_BuffersCallbackRequestFunc acquireBuffer;
    CUpti_BuffersCallbackCompleteFunc drainBuffer;
};

/// Records one process. The program's threads only acquire buffers; other threads drain them into
/// the spool.
class Collector {
public:
    /// The environment says what to record.
    Collector();

    /// Starts recording, or notes in the spool why that is not possible and returns false.
    bool start(const CuptiCallbacks& callbacks);

    /// Saves the buffers whose work has finished, full or not. Returns false after finish().
    bool saveFinishedWork();

    /// Flushes and writes the end marker, once.
    void finish();

    /// Finishes, and leaves CUPTI to a profiler that the program itself is about to start.
    void stepAside();

    /// After a fork, CUPTI's thread is gone, locks may be stuck and the spool is the parent's.
    [[nodiscard]] bool inForkedChild() const { return getpid() != m_pid; }

    std::span<std::uint8_t> acquireBuffer() { return m_buffers.acquire(); }
    void drainBuffer(CUcontext context, std::uint32_t stream, std::uint8_t* buffer,
                     std::size_t validBytes);
    void notify(CUpti_CallbackDomain domain, CUpti_CallbackId id, const void* data);

    SharedSpool& spool() { return m_spool; }

private:
    void onLifecycleCall(Lifecycle what, const CUpti_CallbackData& call);
    void noteRank();
    void checkVersion();
    void flushRecords();
    [[nodiscard]] bool awaitBuffers(std::uint64_t acquired) const;
    void noteDropped(CUcontext context, std::uint32_t stream);

    pid_t m_pid = getpid();
    SharedSpool m_spool;
    RecordFacts m_facts;
    ResourceTracker m_resources{m_spool, m_facts};
    BufferPool m_buffers;
    std::optional<StackRecorder> m_stacks;
    std::optional<CounterRecorder> m_counters;
    CUpti_SubscriberHandle m_subscriber = nullptr;
    std::mutex m_finishing; ///< Keeps the process from ending during a flush.
    std::atomic<bool> m_recording = false;
    std::atomic<bool> m_sawContext = false;
    std::atomic<bool> m_finished = false;
};

} // namespace solverscope
