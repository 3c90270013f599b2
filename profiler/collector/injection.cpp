#include "profiler/collector/collector.hpp"
#include "profiler/collector/driver_library.hpp"
#include "profiler/collector/loaded_libraries.hpp"
#include "profiler/collector/process_endings.hpp"
#include "profiler/collector/wide_nvtx.hpp"
#include "profiler/trace/record/losses.hpp"
#include "profiler/trace/record/recorded_names.hpp"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <string_view>

#include <dlfcn.h>

// CUPTI exports this and documents it, but has it in no header.
extern "C" CUptiResult cuptiNvtxInitialize2(void* getExportTable);

namespace solverscope {
namespace {

// Never destroyed: CUPTI may call back while static objects are being torn down.
std::atomic<Collector*> processCollector = nullptr;
std::atomic<bool> startFailed = false;

/// No exception may reach the C code that calls us.
template <class Work>
bool runGuarded(const Work& work) noexcept {
    try {
        work();
        return true;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "solverscope collector: %s\n", error.what());
        return false;
    }
}

/// Does nothing in a forked child, where a flush would hang.
template <class Work>
void withCollector(const Work& work) noexcept {
    Collector* collector = processCollector;
    if (collector != nullptr && !collector->inForkedChild() &&
        !runGuarded([&] { work(*collector); })) {
        runGuarded(
            [&] { collector->spool().noteLoss(loss::kCuptiError, 1, "the collector failed"); });
    }
}

void CUPTIAPI onNotification(void*, CUpti_CallbackDomain domain, CUpti_CallbackId id,
                             const void* data) {
    withCollector([&](Collector& collector) { collector.notify(domain, id, data); });
}

void CUPTIAPI onBufferRequested(std::uint8_t** buffer, std::size_t* size, std::size_t* maxRecords) {
    std::span<std::uint8_t> memory;
    withCollector([&](Collector& collector) { memory = collector.acquireBuffer(); });
    *buffer = memory.data();
    *size = memory.size();
    *maxRecords = 0; // As many as fit.
}

void CUPTIAPI onBufferCompleted(CUcontext context, std::uint32_t stream, std::uint8_t* buffer,
                                std::size_t, std::size_t validBytes) {
    withCollector(
        [&](Collector& collector) { collector.drainBuffer(context, stream, buffer, validBytes); });
}

void onProcessExit() {
    withCollector([](Collector& collector) { collector.finish(); });
}

/// The cuptiSubscribe that the program meant to call. It may belong to another CUPTI than ours.
std::atomic<decltype(&cuptiSubscribe)> programsSubscribe = nullptr;

CUptiResult stepAsideAndSubscribe(CUpti_SubscriberHandle* subscriber, CUpti_CallbackFunc callback,
                                  void* data) {
    withCollector([](Collector& collector) { collector.stepAside(); });
    return programsSubscribe.load()(subscriber, callback, data);
}

void* replacementOf(const char* function, void* library) {
    if (std::string_view(function) != "cuptiSubscribe") {
        return endingReplacement(function);
    }
    void* theirs = dlsym(library, function);
    programsSubscribe =
        theirs != nullptr ? reinterpret_cast<decltype(&cuptiSubscribe)>(theirs) : &cuptiSubscribe;
    return reinterpret_cast<void*>(stepAsideAndSubscribe);
}

void noteCachingAllocators(const LoadedLibraries& libraries, SharedSpool& spool) {
    for (const auto& [library, framework] : {std::pair{"/libc10_cuda", "PyTorch"},
                                             {"/cupy/cuda/memory.", "CuPy"},
                                             {"/xla_cuda_plugin", "JAX"},
                                             {"/libtensorflow_framework", "TensorFlow"}}) {
        if (libraries.anyPathContains(library)) {
            const char* name = framework;
            spool.write(
                [&](SpoolWriter& writer) { writer.addMetadata(kCachingAllocatorKey, name); });
        }
    }
}

void watchTheProgram(Collector& collector) {
    auto libraries = std::make_shared<LoadedLibraries>();
    libraries->redirectNewImports(replacementOf);
    noteCachingAllocators(*libraries, collector.spool());
    watchProcessEndings(
        [libraries] {
            bool recording = false;
            withCollector([&](Collector& running) {
                recording = running.saveFinishedWork();
                if (recording) {
                    libraries->redirectNewImports(replacementOf);
                }
            });
            return recording;
        },
        onProcessExit);
}

/// Leaves a spool that holds nothing but the reason why this process is not recorded.
void reportUnrecorded(const char* counter, std::string_view detail = {}) {
    runGuarded([&] {
        SharedSpool().write([&](SpoolWriter& spool) {
            spool.addLoss(counter, 1, detail);
            spool.finish();
        });
    });
}

/// CUDA or NVTX may call first. The second caller does not wait, because starting CUPTI can
/// initialise the driver, which then calls us on this thread, or blocks on a thread that is already
/// doing so.
void startOnce() {
    static std::atomic_flag started;
    if (started.test_and_set()) {
        return;
    }
    if (!driverInstalled()) {
        startFailed = true;
        reportUnrecorded(loss::kCuptiError, "no NVIDIA driver is installed");
        return;
    }
    runGuarded([] { processCollector = new Collector(); });
    bool recording = false;
    withCollector([&](Collector& collector) {
        recording = collector.start({onNotification, onBufferRequested, onBufferCompleted});
        if (recording) {
            watchTheProgram(collector);
        } else {
            collector.finish();
        }
    });
    startFailed = !recording;
    std::atexit(onProcessExit);
}

} // namespace
} // namespace solverscope

// NOLINTNEXTLINE(readability-identifier-naming): the driver looks this name up.
extern "C" int InitializeInjection() {
    using namespace solverscope;
    if (std::getenv(kSpoolFolderVariable) != nullptr) {
        startOnce();
        const Collector* collector = processCollector;
        if (collector != nullptr && collector->inForkedChild()) {
            // The parent started CUPTI for NVTX alone, and the child begins to use CUDA.
            reportUnrecorded(loss::kForkedProcess);
        }
        // Exit handlers run last to first. If NVTX started us, the earlier registration would run
        // only after the driver has shut down.
        std::atexit(onProcessExit);
    }
    return 1;
}

// Called by each copy of NVTX in the program. Forwarding reaches the CUPTI that the process really
// loaded, which under PyTorch is not the toolkit's.
// NOLINTNEXTLINE(readability-identifier-naming): NVTX looks this name up.
extern "C" int InitializeInjectionNvtx2(void* getExportTable) {
    using namespace solverscope;
    if (std::getenv(kSpoolFolderVariable) == nullptr) {
        return 0;
    }
    startOnce();
    if (startFailed) {
        return 0; // CUPTI's NVTX hooks crash if it could not initialise, as without a driver.
    }
    if (cuptiNvtxInitialize2(getExportTable) != CUPTI_SUCCESS) {
        withCollector([](Collector& collector) {
            collector.spool().noteLoss(loss::kCuptiError, 1, "connecting NVTX");
        });
        return 0;
    }
    convertWideNvtxNames(getExportTable);
    return 1;
}
