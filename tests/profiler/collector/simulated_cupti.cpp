// The functions defined here take the place of libcupti's. The names of API calls still come from
// the real one.

#include "tests/profiler/collector/simulated_cupti.hpp"

#include <csignal>
#include <cstring>
#include <mutex>
#include <set>
#include <utility>

#include <unistd.h>

namespace simulated {
namespace {

constexpr std::size_t kRecordBytes = 256;

const pid_t parent = getpid();
std::recursive_mutex bufferMutex;
std::set<CUpti_ActivityKind> enabledKinds;
std::set<CUpti_CallbackId> enabledCalls;
std::uint8_t* current = nullptr;
std::size_t capacity = 0;
std::size_t used = 0;
std::size_t droppedRecords = 0;

void deliver() {
    const std::lock_guard lock(bufferMutex);
    if (current != nullptr && complete != nullptr) {
        complete(nullptr, 0, std::exchange(current, nullptr), capacity, std::exchange(used, 0));
    }
}

} // namespace

void emitBytes(const void* record, std::size_t size) {
    const std::lock_guard lock(bufferMutex);
    const auto& call = *static_cast<const CUpti_ActivityAPI*>(record);
    const bool selected =
        call.kind == CUPTI_ACTIVITY_KIND_RUNTIME && enabledCalls.contains(call.cbid);
    if (request == nullptr || !(selected || enabledKinds.contains(call.kind))) {
        return;
    }
    if (used + kRecordBytes > capacity) {
        deliver();
    }
    if (current == nullptr) {
        std::size_t maxRecords = 0;
        request(&current, &capacity, &maxRecords);
    }
    std::memset(current + used, 0, kRecordBytes);
    std::memcpy(current + used, record, size);
    used += kRecordBytes;
}

void dropRecords(std::size_t count) {
    const std::lock_guard lock(bufferMutex);
    droppedRecords = count;
}

void discardBuffer() {
    const std::lock_guard lock(bufferMutex);
    current = nullptr;
}

bool everythingDelivered() {
    const std::lock_guard lock(bufferMutex);
    return current == nullptr;
}

} // namespace simulated

using namespace simulated;

extern "C" {

CUptiResult cuptiGetVersion(std::uint32_t* version) {
    *version = scenario == "future" ? 990000 : CUPTI_API_VERSION;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiSubscribe(CUpti_SubscriberHandle*, CUpti_CallbackFunc callback, void*) {
    notify = callback;
    return scenario == "busy" ? CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED : CUPTI_SUCCESS;
}

CUptiResult cuptiActivityRegisterCallbacks(CUpti_BuffersCallbackRequestFunc funcBufferRequested,
                                           CUpti_BuffersCallbackCompleteFunc funcBufferCompleted) {
    request = funcBufferRequested;
    complete = funcBufferCompleted;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityEnable(CUpti_ActivityKind kind) {
    enabledKinds.insert(kind);
    const bool refuse = scenario == "error" && kind == CUPTI_ACTIVITY_KIND_MEMSET;
    return refuse ? CUPTI_ERROR_NOT_COMPATIBLE : CUPTI_SUCCESS;
}

CUptiResult cuptiActivityEnableRuntimeApi(CUpti_CallbackId id, std::uint8_t) {
    enabledCalls.insert(id);
    return scenario == "unselective" ? CUPTI_ERROR_NOT_SUPPORTED : CUPTI_SUCCESS;
}

CUptiResult cuptiActivityFlushAll(std::uint32_t) {
    if (getpid() != parent) {
        kill(parent, SIGKILL); // The real one hangs here.
    }
    deliver();
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityGetNextRecord(std::uint8_t* buffer, std::size_t validBufferSizeBytes,
                                       CUpti_Activity** record) {
    auto* next =
        *record != nullptr ? reinterpret_cast<std::uint8_t*>(*record) + kRecordBytes : buffer;
    *record = reinterpret_cast<CUpti_Activity*>(next);
    return next < buffer + validBufferSizeBytes ? CUPTI_SUCCESS : CUPTI_ERROR_MAX_LIMIT_REACHED;
}

CUptiResult cuptiActivityGetNumDroppedRecords(CUcontext, std::uint32_t, std::size_t* dropped) {
    *dropped = std::exchange(droppedRecords, 0);
    return CUPTI_SUCCESS;
}

// clang-format off
CUptiResult cuptiActivityEnableDriverApi(CUpti_CallbackId, std::uint8_t) { return {}; }
CUptiResult cuptiEnableCallback(std::uint32_t, CUpti_SubscriberHandle, CUpti_CallbackDomain,
                                CUpti_CallbackId) { return {}; }
CUptiResult cuptiActivityFlushPeriod(std::uint32_t) { return {}; }
CUptiResult cuptiSetThreadIdType(CUpti_ActivityThreadIdType) { return {}; }
CUptiResult cuptiNvtxInitialize2(void*) { return {}; }
CUptiResult cuptiGetDeviceId(CUcontext, std::uint32_t*) { return {}; }
CUptiResult cuptiGetContextId(CUcontext, std::uint32_t* contextId) { *contextId = 1; return {}; }
CUptiResult cuptiGetTimestamp(std::uint64_t* timestamp) { *timestamp = nowNs += 10; return {}; }
CUptiResult cuptiActivityConfigureUnifiedMemoryCounter(CUpti_ActivityUnifiedMemoryCounterConfig*,
                                                       std::uint32_t) {
    return scenario == "no_migrations" ? CUPTI_ERROR_UM_PROFILING_NOT_SUPPORTED : CUPTI_SUCCESS;
}
// clang-format on
}
