// Plays the driver, NVTX and the recording half of CUPTI for the real collector. The functions
// defined here take the place of libcupti's; the names of API calls still come from the real one.

#include <cupti.h>

#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <set>
#include <string_view>
#include <utility>

#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace {

constexpr std::size_t kRecordBytes = 256;

std::string_view scenario;
const pid_t parent = getpid();
CUpti_CallbackFunc notify = nullptr;
CUpti_BuffersCallbackRequestFunc request = nullptr;
CUpti_BuffersCallbackCompleteFunc complete = nullptr;
std::set<CUpti_ActivityKind> enabledKinds;
std::set<CUpti_CallbackId> enabledCalls;
std::uint8_t* current = nullptr;
std::size_t capacity = 0;
std::size_t used = 0;
std::size_t droppedRecords = 0;
std::uint64_t nowNs = 1000;

void deliver() {
    if (current != nullptr && complete != nullptr) {
        complete(nullptr, 0, std::exchange(current, nullptr), capacity, std::exchange(used, 0));
    }
}

template <class Record>
void emit(const Record& record, bool selected = false) {
    static_assert(sizeof record <= kRecordBytes);
    if (request == nullptr || !(selected || enabledKinds.contains(record.kind))) {
        return;
    }
    if (used + kRecordBytes > capacity) {
        deliver();
    }
    if (current == nullptr) {
        std::size_t maxRecords = 0;
        request(&current, &capacity, &maxRecords);
    }
    std::memcpy(current + used, &record, sizeof record);
    used += kRecordBytes;
}

void call(CUpti_CallbackId id, std::uint32_t correlation) {
    nowNs += 10;
    emit(CUpti_ActivityAPI{CUPTI_ACTIVITY_KIND_RUNTIME, id, nowNs, nowNs + 5, 1, 1, correlation},
         enabledCalls.contains(id));
}

void marker(CUpti_ActivityFlag flag, const char* name) {
    emit(CUpti_ActivityMarker2{CUPTI_ACTIVITY_KIND_MARKER, flag, nowNs += 10, 1, {}, {}, 0, name});
}

void launchKernels(std::uint32_t count, std::uint32_t firstId = 10) {
    for (std::uint32_t id = firstId; id < firstId + count; ++id) {
        call(CUPTI_RUNTIME_TRACE_CBID_cudaLaunchKernel_v7000, id);
        emit(CUpti_ActivityKernel9{.kind = CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL,
                                   .start = nowNs + 7,
                                   .end = nowNs + 9,
                                   .correlationId = id,
                                   .name = "_Z4axpyPd"});
    }
}

/// Two launches of a graph with a loop. As in CUPTI 13.0, its kernels name no launch.
void launchLoops() {
    call(CUPTI_RUNTIME_TRACE_CBID_cudaGraphConditionalHandleCreate_v12030, 3);
    for (const std::uint32_t id : {4U, 6U}) {
        call(CUPTI_RUNTIME_TRACE_CBID_cudaGraphLaunch_v10000, id);
        for (int pass = 0; pass < (scenario == "loop_once" ? 1 : 4); ++pass) {
            if (scenario == "loop_wrong_wait" && pass == 2) {
                call(CUPTI_RUNTIME_TRACE_CBID_cudaStreamSynchronize_v3020, id + 1);
            }
            emit(CUpti_ActivityKernel9{.kind = CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL,
                                       .start = nowNs += 10,
                                       .end = nowNs + 2,
                                       .correlationId = scenario == "loop_named" ? id : 0,
                                       .name = "body",
                                       .graphNodeId = 77,
                                       .graphId = 1});
        }
        if (scenario == "loop" || scenario == "loop_once") {
            call(CUPTI_RUNTIME_TRACE_CBID_cudaStreamSynchronize_v3020, id + 1);
        }
    }
}

void inChildProcess(int (*work)()) {
    if (fork() == 0) {
        work();
        std::exit(0);
    }
    wait(nullptr);
}

} // namespace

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
// clang-format on
}

int main(int, char** argv) {
    scenario = argv[1];
    void* collector = dlopen(std::getenv("CUDA_INJECTION64_PATH"), RTLD_NOW);
    if (collector == nullptr) {
        return 1;
    }
    const auto initCuda = reinterpret_cast<int (*)()>(dlsym(collector, "InitializeInjection"));
    reinterpret_cast<int (*)(void*)>(dlsym(collector, "InitializeInjectionNvtx2"))(nullptr);
    if (scenario == "taken_at_once") {
        request = nullptr;
    } else if (scenario == "fork_then_cuda") {
        inChildProcess(initCuda);
    }
    marker(CUPTI_ACTIVITY_FLAG_MARKER_START, "step");
    initCuda();
    notify(nullptr, CUPTI_CB_DOMAIN_RESOURCE, CUPTI_CBID_RESOURCE_CONTEXT_CREATED, nullptr);
    call(CUPTI_RUNTIME_TRACE_CBID_cudaGetLastError_v3020, 1);
    if (scenario == "killed_early") {
        launchKernels(200);
        raise(SIGKILL);
    }
    launchKernels(5000);
    marker(CUPTI_ACTIVITY_FLAG_MARKER_END, nullptr);
    call(CUPTI_RUNTIME_TRACE_CBID_cudaFree_v3020, 2);

    if (scenario == "dropped") {
        droppedRecords = 3;
    } else if (scenario.starts_with("loop")) {
        launchLoops();
    } else if (scenario.starts_with("repeat_")) {
        for (std::uint32_t i = 0; i < 10; ++i) {
            marker(CUPTI_ACTIVITY_FLAG_MARKER_START, "repetition");
            launchKernels(scenario == "repeat_solve" ? 3 : 1, 6000 + 3 * i);
            marker(CUPTI_ACTIVITY_FLAG_MARKER_END, nullptr);
        }
    } else if (scenario == "window") {
        call(CUPTI_RUNTIME_TRACE_CBID_cudaProfilerStart_v4000, 3);
        launchKernels(7, 6000);
        call(CUPTI_RUNTIME_TRACE_CBID_cudaProfilerStop_v4000, 4);
        launchKernels(2, 7000);
    } else if (scenario == "taken_later") {
        complete = nullptr;
    } else if (scenario == "fork") {
        inChildProcess([] { return 0; });
    } else if (scenario == "killed") {
        raise(SIGKILL);
    } else if (scenario == "reset") {
        const CUpti_CallbackData entry{CUPTI_API_ENTER};
        notify(nullptr, CUPTI_CB_DOMAIN_RUNTIME_API, CUPTI_RUNTIME_TRACE_CBID_cudaDeviceReset_v3020,
               &entry);
        current = nullptr; // Whatever was not flushed is gone.
    }
}
