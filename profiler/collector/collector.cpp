#include "profiler/collector/collector.hpp"

#include "profiler/trace/record/losses.hpp"
#include "profiler/trace/record/recorded_names.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdlib>
#include <thread>
#include <utility>

namespace solverscope {
namespace {

constexpr auto kNotifications = std::to_array<std::pair<CUpti_CallbackDomain, CUpti_CallbackId>>({
    {CUPTI_CB_DOMAIN_RUNTIME_API, CUPTI_RUNTIME_TRACE_CBID_cudaDeviceReset_v3020},
    {CUPTI_CB_DOMAIN_DRIVER_API, CUPTI_DRIVER_TRACE_CBID_cuDevicePrimaryCtxReset_v2},
    {CUPTI_CB_DOMAIN_STATE, CUPTI_CBID_STATE_FATAL_ERROR},
});

/// How long a full buffer may wait for CUPTI's thread, and so be lost in a crash.
constexpr std::uint32_t kFlushPeriodMs = 50;

bool isSwitchedOn(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && std::string_view(value) == "1";
}

} // namespace

Collector::Collector()
    : m_facts{{CUPTI_CB_DOMAIN_RUNTIME_API, isSwitchedOn(kEveryApiVariable)},
              {CUPTI_CB_DOMAIN_DRIVER_API, isSwitchedOn(kEveryApiVariable)}} {
    if (isSwitchedOn(kStacksVariable)) {
        m_stacks.emplace(m_spool);
    }
    if (isSwitchedOn(kCountersVariable)) {
        m_counters.emplace(m_spool);
    }
    noteRank();
}

bool Collector::start(const CuptiCallbacks& callbacks) {
    checkVersion();

    // Subscribing comes first: registering buffers would silently break another profiler.
    const CUptiResult subscribed = cuptiSubscribe(&m_subscriber, callbacks.notify, nullptr);
    if (subscribed == CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED) {
        m_spool.noteLoss(loss::kOtherProfiler, 1);
        return false;
    }
    if (!m_spool.check(subscribed, "subscribing") ||
        !m_spool.check(
            cuptiActivityRegisterCallbacks(callbacks.acquireBuffer, callbacks.drainBuffer),
            "registering buffers")) {
        return false;
    }
    m_recording = true;

    // If this fails, threads still get distinct ids, but not the system's.
    cuptiSetThreadIdType(CUPTI_ACTIVITY_THREAD_ID_TYPE_SYSTEM);
    for (const auto& [domain, id] : kNotifications) {
        m_spool.check(cuptiEnableCallback(1, m_subscriber, domain, id),
                      "enabling a callback in domain " + std::to_string(domain));
    }
    m_resources.start(m_subscriber);
    for (const CUpti_ActivityKind kind : kActivityKinds) {
        m_spool.check(cuptiActivityEnable(kind), "enabling activity kind " + std::to_string(kind));
    }
    m_spool.check(m_facts.runtime.enable(), "enabling runtime calls");
    m_spool.check(m_facts.driver.enable(), "enabling driver calls");
    if (m_stacks || m_counters) {
        m_spool.check(m_facts.runtime.watchLifecycleCalls(m_subscriber), "watching runtime calls");
        m_spool.check(m_facts.driver.watchLifecycleCalls(m_subscriber), "watching driver calls");
    }
    // If this fails, CUPTI still delivers full buffers, at times that it chooses.
    cuptiActivityFlushPeriod(kFlushPeriodMs);
    return true;
}

bool Collector::saveFinishedWork() {
    const std::lock_guard lock(m_finishing);
    if (!m_finished && m_recording && m_buffers.recordsOutstanding(m_buffers.acquiredCount())) {
        cuptiActivityFlushAll(0);
    }
    if (m_counters) {
        m_counters->drain();
    }
    return !m_finished;
}

void Collector::finish() {
    const std::lock_guard lock(m_finishing);
    if (m_finished.exchange(true)) {
        return;
    }
    if (m_stacks) {
        m_stacks->stop();
    }
    if (m_counters) {
        m_counters->finish();
    }
    if (m_recording) {
        // A forced flush returns every buffer. Later ones belong to threads that still run.
        const std::uint64_t acquired = m_buffers.acquiredCount();
        cuptiActivityFlushPeriod(0);
        flushRecords();
        if (!awaitBuffers(acquired) || (m_sawContext && m_buffers.acquiredCount() == 0)) {
            m_spool.noteLoss(loss::kBuffersTakenOver, 1);
        }
    }
    m_spool.write([](SpoolWriter& spool) { spool.finish(); });
}

void Collector::stepAside() {
    m_spool.noteLoss(loss::kOtherProfiler, 1,
                     "the program started one of its own, and was recorded until then");
    finish();
    if (!m_recording.exchange(false)) {
        return;
    }
    for (const CUpti_ActivityKind kind : kActivityKinds) {
        cuptiActivityDisable(kind);
    }
    for (const CUpti_ActivityKind kind : {CUPTI_ACTIVITY_KIND_RUNTIME, CUPTI_ACTIVITY_KIND_DRIVER,
                                          CUPTI_ACTIVITY_KIND_UNIFIED_MEMORY_COUNTER}) {
        cuptiActivityDisable(kind);
    }
    // Flush again, because the other profiler must never receive our buffers.
    cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED);
    cuptiSetThreadIdType(CUPTI_ACTIVITY_THREAD_ID_TYPE_DEFAULT);
    cuptiUnsubscribe(m_subscriber);
    cuptiGetLastError();
}

void Collector::drainBuffer(CUcontext context, std::uint32_t stream, std::uint8_t* buffer,
                            std::size_t validBytes) {
    CUpti_Activity* record = nullptr;
    while (validBytes > 0) {
        const CUptiResult next = cuptiActivityGetNextRecord(buffer, validBytes, &record);
        if (next == CUPTI_ERROR_MAX_LIMIT_REACHED || !m_spool.check(next, "reading a record")) {
            break;
        }
        m_spool.write([&](SpoolWriter& spool) { spoolActivity(*record, m_facts, spool); });
    }
    m_buffers.release(buffer);
    noteDropped(context, stream);
    m_spool.write([](SpoolWriter& spool) { spool.flush(); });
}

void Collector::notify(CUpti_CallbackDomain domain, CUpti_CallbackId id, const void* data) {
    // The driver's reset runs inside the runtime's, whose record a second flush would cut short.
    thread_local int resetDepth = 0;

    if (domain == CUPTI_CB_DOMAIN_RESOURCE) {
        const auto& resource = *static_cast<const CUpti_ResourceData*>(data);
        m_sawContext = m_sawContext || id == CUPTI_CBID_RESOURCE_CONTEXT_CREATED;
        m_resources.onResource(id, resource);
        if (m_counters && id == CUPTI_CBID_RESOURCE_CONTEXT_CREATED) {
            m_counters->noteContext(resource.context);
        }
    } else if (domain == CUPTI_CB_DOMAIN_STATE && id == CUPTI_CBID_STATE_FATAL_ERROR) {
        // CUPTI detaches itself after a fatal error.
        m_recording = false;
        m_spool.noteLoss(
            loss::kCuptiError, 1,
            "fatal error " +
                std::to_string(static_cast<const CUpti_StateData*>(data)->notification.result));
    } else if (domain == CUPTI_CB_DOMAIN_RUNTIME_API || domain == CUPTI_CB_DOMAIN_DRIVER_API) {
        const auto& call = *static_cast<const CUpti_CallbackData*>(data);
        const bool driver = domain == CUPTI_CB_DOMAIN_DRIVER_API;
        if (const auto what = (driver ? m_facts.driver : m_facts.runtime).classOf(id)) {
            if (driver) {
                m_resources.onDriverCall(id, call);
            }
            onLifecycleCall(*what, call);
        } else if (call.callbackSite == CUPTI_API_EXIT) {
            --resetDepth;
        } else if (resetDepth++ == 0 && !m_finished) {
            flushRecords();
        }
    }
}

void Collector::onLifecycleCall(Lifecycle what, const CUpti_CallbackData& call) {
    // The driver calls that the runtime makes are part of its own call.
    thread_local int depth = 0;
    const bool entering = call.callbackSite == CUPTI_API_ENTER;
    depth = std::max(depth + (entering ? 1 : -1), 0);
    if (depth != (entering ? 1 : 0) || m_finished) {
        return;
    }
    if (m_counters) {
        m_counters->startOnNewGpus();
    }
    if (m_stacks && entering) {
        m_stacks->enterCall(call.correlationId, what);
    } else if (m_stacks) {
        m_stacks->leaveCall();
    }
}

void Collector::noteRank() {
    for (const char* variable : {"RANK", "OMPI_COMM_WORLD_RANK", "PMI_RANK", "SLURM_PROCID"}) {
        const char* value = std::getenv(variable);
        const std::string_view rank = value != nullptr ? value : "";
        if (!rank.empty() && rank.find_first_not_of("0123456789") == std::string_view::npos) {
            m_spool.write([&](SpoolWriter& spool) {
                spool.addMetadata(std::string(kRankKey) + "_of_" + std::to_string(m_pid), rank);
            });
            return;
        }
    }
}

void Collector::checkVersion() {
    std::uint32_t& loaded = m_facts.cuptiVersion;
    if (m_spool.check(cuptiGetVersion(&loaded), "asking for the version") &&
        !readsRecordsOf(loaded)) {
        m_spool.noteLoss(loss::kCuptiVersion, 1,
                         "API version " + std::to_string(loaded) + ", built for " +
                             std::to_string(CUPTI_API_VERSION));
    }
}

void Collector::flushRecords() {
    if (m_spool.check(cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED), "flushing")) {
        noteDropped(nullptr, 0);
    }
}

// CUPTI's thread may still be draining a buffer that it took before the flush.
bool Collector::awaitBuffers(std::uint64_t acquired) const {
    for (int waits = 0; waits < 200 && m_buffers.recordsOutstanding(acquired); ++waits) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return !m_buffers.recordsOutstanding(acquired);
}

// CUPTI resets the count on each read, so every read is written down.
void Collector::noteDropped(CUcontext context, std::uint32_t stream) {
    std::size_t dropped = 0;
    if (m_spool.check(cuptiActivityGetNumDroppedRecords(context, stream, &dropped),
                      "counting drops") &&
        dropped > 0) {
        m_spool.noteLoss(loss::kDroppedRecords, dropped);
    }
}

} // namespace solverscope
