// Plays a CUDA program, the driver and NVTX for the real collector, as its first argument says.

#include "tests/profiler/collector/simulated_cupti.hpp"

#include <csignal>
#include <cstdlib>
#include <filesystem>

#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace simulated;

namespace {

void call(CUpti_CallbackId id, std::uint32_t correlation) {
    nowNs += 10;
    emit(CUpti_ActivityAPI{CUPTI_ACTIVITY_KIND_RUNTIME, id, nowNs, nowNs + 5, 1, 1, correlation});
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

void resourceEvent(CUpti_CallbackId id) {
    const CUpti_ResourceData data{};
    notify(nullptr, CUPTI_CB_DOMAIN_RESOURCE, id, &data);
}

void allocate(CUpti_ActivityMemoryKind kind, std::uint64_t address) {
    emit(CUpti_ActivityMemory3{.kind = CUPTI_ACTIVITY_KIND_MEMORY2,
                               .memoryOperationType =
                                   CUPTI_ACTIVITY_MEMORY_OPERATION_TYPE_ALLOCATION,
                               .memoryKind = kind,
                               .address = address,
                               .bytes = 4096,
                               .timestamp = nowNs += 10,
                               .contextId = 1});
}

/// The endings that run no exit handler.
void endAbruptly() {
    if (scenario == "killed") {
        raise(SIGKILL);
    } else if (scenario == "killed_when_idle") {
        while (!everythingDelivered()) {
            usleep(1000);
        }
        raise(SIGKILL);
    } else if (scenario == "terminated") {
        sigqueue(getpid(), SIGTERM, {});
    } else if (scenario == "interrupted") {
        // As Python does after an uncaught KeyboardInterrupt.
        signal(SIGINT, SIG_DFL);
        kill(getpid(), SIGINT);
    } else if (scenario == "no_handlers") {
        _exit(0);
    }
}

/// A handler that calls the one before it, as libraries do, and then lets the program go on.
void surviveTermination() {
    static const auto earlier = signal(SIGTERM, SIG_IGN);
    signal(SIGTERM, [](int number) {
        if (earlier != SIG_DFL) {
            earlier(number);
        }
    });
    raise(SIGTERM);
}

} // namespace

int main(int, char** argv) {
    scenario = argv[1];
    if (scenario != "no_driver") {
        const auto folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
        dlopen((folder / "libsimulated_driver.so").c_str(), RTLD_NOW);
    }
    void* collector = dlopen(std::getenv("CUDA_INJECTION64_PATH"), RTLD_NOW);
    if (collector == nullptr) {
        return 1;
    }
    const auto initCuda = reinterpret_cast<int (*)()>(dlsym(collector, "InitializeInjection"));
    using TableSource = const void* (*)(std::uint32_t);
    const auto initNvtx =
        reinterpret_cast<int (*)(TableSource)>(dlsym(collector, "InitializeInjectionNvtx2"));
    if (initNvtx([](std::uint32_t) -> const void* { return nullptr; }) == 0) {
        return 0;
    }
    if (scenario == "taken_at_once") {
        request = nullptr;
    } else if (scenario == "fork_then_cuda") {
        inChildProcess(initCuda);
    }
    marker(CUPTI_ACTIVITY_FLAG_MARKER_START, "step");
    initCuda();
    resourceEvent(CUPTI_CBID_RESOURCE_CU_INIT_FINISHED);
    resourceEvent(CUPTI_CBID_RESOURCE_CONTEXT_CREATED);
    if (scenario == "own_handler") {
        surviveTermination();
    }
    call(CUPTI_RUNTIME_TRACE_CBID_cudaGetLastError_v3020, 1);
    if (scenario == "killed_early") {
        launchKernels(200);
        raise(SIGKILL);
    }
    launchKernels(5000);
    marker(CUPTI_ACTIVITY_FLAG_MARKER_END, nullptr);
    call(CUPTI_RUNTIME_TRACE_CBID_cudaFree_v3020, 2);

    endAbruptly();
    if (scenario == "dropped") {
        dropRecords(3);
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
    } else if (scenario == "no_migrations") {
        allocate(CUPTI_ACTIVITY_MEMORY_KIND_MANAGED, 0x1000);
    } else if (scenario == "context_ends") {
        allocate(CUPTI_ACTIVITY_MEMORY_KIND_DEVICE, 0x1000);
        resourceEvent(CUPTI_CBID_RESOURCE_CONTEXT_DESTROY_STARTING);
        allocate(CUPTI_ACTIVITY_MEMORY_KIND_DEVICE, 0x2000);
    } else if (scenario == "reset") {
        const CUpti_CallbackData entry{CUPTI_API_ENTER};
        notify(nullptr, CUPTI_CB_DOMAIN_RUNTIME_API, CUPTI_RUNTIME_TRACE_CBID_cudaDeviceReset_v3020,
               &entry);
        discardBuffer();
    }
}
