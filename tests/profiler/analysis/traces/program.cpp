#include "tests/profiler/analysis/traces/program.hpp"

#include <algorithm>
#include <vector>

namespace solverscope::test {
namespace {

constexpr TrackId kHostTrack{0};
constexpr TrackId kStreamTrack{1};

} // namespace

MadeUpProgram::MadeUpProgram() {
    const ProcessId process = m_trace.addProcess(1, "program");
    m_trace.addTrack({process, TrackKind::Thread, kUnknown, 1});
    m_trace.addTrack({process, TrackKind::Stream, 0, 7});
}

std::uint32_t MadeUpProgram::call(std::string_view name, std::int64_t ns) {
    m_trace.events.add({EventKind::RuntimeCall, m_trace.strings.intern(name), kHostTrack, m_hostNs,
                        ns, ++m_calls});
    m_hostNs += ns + 1000;
    return m_calls;
}

void MadeUpProgram::enqueue(Event work) {
    work.track = kStreamTrack;
    work.startNs = std::max(m_hostNs, m_deviceNs);
    m_deviceNs = work.startNs + work.durationNs;
    m_trace.events.add(work);
}

void MadeUpProgram::launch(std::int64_t kernelNs, std::string_view kernel, std::string_view api) {
    enqueue({.kind = EventKind::Kernel,
             .name = m_trace.strings.intern(kernel),
             .durationNs = kernelNs,
             .correlation = call(api, 5000)});
}

void MadeUpProgram::wait(std::string_view name) {
    call(name, std::max<std::int64_t>(m_deviceNs - m_hostNs, 0) + 2000);
}

void MadeUpProgram::copy(CopyDirection direction, std::int64_t bytes, MemoryKind host) {
    const bool upload = direction == CopyDirection::HostToDevice;
    enqueue({.kind = EventKind::Copy,
             .durationNs = 1000 + bytes / 10,
             .correlation = call("cudaMemcpyAsync"),
             .bytes = bytes,
             .direction = direction,
             .source = upload ? host : MemoryKind::Device,
             .destination = upload ? MemoryKind::Device : host});
    if (!upload && host == MemoryKind::Pageable) {
        m_hostNs = m_deviceNs;
    }
}

void MadeUpProgram::addBlock(EventKind kind, std::uint32_t call, std::uint64_t address,
                             std::int64_t bytes) {
    m_trace.events.add({.kind = kind,
                        .track = kStreamTrack,
                        .startNs = m_hostNs - 1500,
                        .durationNs = 0,
                        .correlation = call,
                        .bytes = bytes,
                        .address = address,
                        .destination = MemoryKind::Device});
}

std::uint64_t MadeUpProgram::allocate(std::int64_t bytes, std::string_view name) {
    const std::uint32_t id = call(name, 20'000);
    addBlock(EventKind::Allocation, id, id, bytes);
    return id;
}

void MadeUpProgram::release(std::uint64_t address, std::string_view name) {
    addBlock(EventKind::Release, call(name, 10'000), address, kUnknown);
}

void MadeUpProgram::inside(EventKind kind, std::string_view name, const Body& body) {
    const std::int64_t startNs = m_hostNs;
    body();
    if (!name.empty()) {
        m_trace.events.add(
            {kind, m_trace.strings.intern(name), kHostTrack, startNs, m_hostNs - startNs});
    }
}

void MadeUpProgram::repeat(std::string_view range, int times, const Body& body) {
    for (int i = 0; i < times; ++i) {
        inside(EventKind::Range, range, body);
    }
}

void MadeUpProgram::withHandle(bool named, const Body& body, std::size_t blockCount) {
    std::vector<std::uint64_t> blocks(blockCount);
    repeat(named ? "cublasCreate" : "", 1, [&] {
        call("cudaFree");
        std::ranges::generate(blocks, [&] { return allocate(1024); });
    });
    body();
    repeat(named ? "cublasDestroy" : "", 1, [&] {
        for (const std::uint64_t block : blocks) {
            wait("cudaDeviceSynchronize");
            release(block);
        }
        wait("cudaDeviceSynchronize");
    });
}

Trace& MadeUpProgram::trace() {
    m_trace.events.sortByStart();
    return m_trace;
}

TraceStats MadeUpProgram::stats(const TraceSelection& selection,
                                std::optional<std::int64_t> iterations) {
    return traceStats(LinkedTrace(trace()), selection, iterations);
}

} // namespace solverscope::test
