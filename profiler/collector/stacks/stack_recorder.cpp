#include "profiler/collector/stacks/stack_recorder.hpp"

#include "profiler/collector/quiet_thread.hpp"
#include "profiler/trace/record/recorded_names.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

#include <dlfcn.h>
#include <unistd.h>

namespace solverscope {
namespace {

constexpr std::chrono::milliseconds kSamplePeriod{1};
constexpr std::chrono::milliseconds kLongestWaitForFrames{50};
constexpr int kMostNativeFrames = 128;

std::uint32_t callingThreadId() {
    thread_local const auto id = static_cast<std::uint32_t>(gettid());
    return id;
}

} // namespace

// Linking libunwind would bring it into every traced program, with its own C++ exception routines.
StackRecorder::StackRecorder(SharedSpool& spool)
    : m_spool(spool), m_mainThread(static_cast<std::uint32_t>(getpid())) {
    if (void* library = dlopen("libunwind.so.8", RTLD_NOW)) {
        m_backtrace = reinterpret_cast<decltype(m_backtrace)>(dlsym(library, "unw_backtrace"));
    }
    if (m_backtrace == nullptr) {
        spool.write([](SpoolWriter& writer) {
            writer.addMetadata(kNoNativeStacksKey,
                               "libunwind.so.8 was not found; install libunwind8");
        });
    }
}

void StackRecorder::enterCall(std::uint32_t correlation, Lifecycle what) {
    std::array<void*, kMostNativeFrames> native; // NOLINT(*-member-init): libunwind fills it.
    const int depth = m_backtrace != nullptr ? m_backtrace(native.data(), kMostNativeFrames) : 0;
    const std::vector<PythonFrame> python = pythonFramesOfCall(what);
    m_spool.write([&](SpoolWriter& spool) {
        spool.addCallStack(
            correlation,
            m_table.intern(spool, python, std::span(native).first(std::max(depth, 0))));
    });
}

void StackRecorder::leaveCall() {
    const std::lock_guard lock(m_mutex);
    if (const auto thread = m_threads.find(callingThreadId()); thread != m_threads.end()) {
        thread->second.calls += thread->second.calls % 2;
    }
}

std::vector<PythonFrame> StackRecorder::pythonFramesOfCall(Lifecycle what) {
    const PythonFrames::Thread python = PythonFrames::callingThread();
    if (python == nullptr) {
        return {};
    }
    std::call_once(m_samplerStarted, [this] { quietThread([this] { sampleThreads(); }).detach(); });
    std::unique_lock lock(m_mutex);
    WatchedThread& thread = m_threads[callingThreadId()];
    thread.python = python;
    thread.calls |= 1;
    if ((what != Lifecycle::Malloc && what != Lifecycle::Free) || PythonFrames::holdsLock()) {
        lock.unlock();
        return m_python.framesOf(python);
    }
    // Frameworks allocate under a lock for which the interpreter's owner may be waiting. So the
    // sampler fetches these frames, and this thread can give up.
    thread.frames.clear();
    thread.wantsFrames = true;
    m_changed.notify_all();
    m_changed.wait_for(lock, kLongestWaitForFrames, [&] { return !thread.wantsFrames; });
    thread.wantsFrames = false;
    return std::move(thread.frames);
}

/// A thread that keeps releasing the interpreter's lock for a moment never has to hand it over, so
/// it takes the sample itself. Returns false if it has not yet taken the last one.
bool StackRecorder::askMainThreadForSample() {
    const auto takeSample = [](void* recorder) {
        static_cast<StackRecorder*>(recorder)->sampleCallingThread();
        return 0;
    };
    return !m_mainThreadAsked.exchange(true) && PythonFrames::callOnMainThread(takeSample, this);
}

void StackRecorder::sampleCallingThread() {
    // A forked child inherits the request.
    if (std::cmp_equal(getpid(), m_mainThread) && !m_stopped) {
        const std::vector<PythonFrame> frames = m_python.framesOf(PythonFrames::callingThread());
        std::uint64_t nowNs = 0;
        cuptiGetTimestamp(&nowNs);
        m_spool.write([&](SpoolWriter& spool) {
            spool.addStackSample(callingThreadId(), nowNs, m_table.intern(spool, frames, {}));
        });
    }
    m_mainThreadAsked = false;
}

void StackRecorder::sampleThreads() {
    std::unique_lock lock(m_mutex);
    while (!m_stopped) {
        const bool due =
            std::ranges::none_of(m_threads,
                                 [](const auto& entry) { return entry.second.wantsFrames; }) &&
            m_changed.wait_for(lock, kSamplePeriod) == std::cv_status::timeout;
        for (auto& entry : m_threads) {
            WatchedThread& thread = entry.second;
            const std::uint64_t calls = thread.calls;
            const bool quiet =
                due && std::exchange(thread.callsAtLastLook, calls) == calls && calls % 2 == 0;
            const PythonFrames::Thread python = thread.python;
            if (python == nullptr || (!quiet && !thread.wantsFrames)) {
                continue;
            }
            if (!thread.wantsFrames && entry.first == m_mainThread && askMainThreadForSample()) {
                continue;
            }
            lock.unlock();
            std::vector<PythonFrame> frames = m_python.framesOf(python);
            std::uint64_t nowNs = 0;
            cuptiGetTimestamp(&nowNs);
            lock.lock();
            if (thread.calls != calls) {
                continue; // It has moved on, so the frames are those of another moment.
            }
            if (thread.wantsFrames) {
                thread.frames = std::move(frames);
                thread.wantsFrames = false;
                m_changed.notify_all();
            } else if (frames.empty()) {
                thread.python = nullptr; // It has ended, or left Python until its next call.
            } else if (quiet) {
                m_spool.write([&](SpoolWriter& spool) {
                    spool.addStackSample(entry.first, nowNs, m_table.intern(spool, frames, {}));
                });
            }
        }
    }
}

} // namespace solverscope
