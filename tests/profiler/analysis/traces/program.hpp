#pragma once

#include "profiler/analysis/traces/trace_stats.hpp"

#include <functional>
#include <string_view>

namespace solverscope::test {

/// Acts out a CUDA program with one thread and one stream, on a made-up clock.
class MadeUpProgram {
public:
    using Body = std::function<void()>;

    MadeUpProgram();

    std::uint32_t call(std::string_view name, std::int64_t ns = 2000);

    /// The host makes no call for this long.
    void work(std::int64_t ns) { m_hostNs += ns; }

    /// Runs `body` inside an operator or a Python function.
    void inside(EventKind kind, std::string_view name, const Body& body);

    void launch(std::int64_t kernelNs, std::string_view kernel = "work",
                std::string_view api = "cudaLaunchKernel");
    void wait(std::string_view name = "cudaStreamSynchronize");
    void copy(CopyDirection direction, std::int64_t bytes, MemoryKind host);
    std::uint64_t allocate(std::int64_t bytes, std::string_view name = "cudaMalloc");
    void release(std::uint64_t address, std::string_view name = "cudaFree");
    void repeat(std::string_view range, int times, const Body& body);

    /// Runs `body` between the calls that cublasCreate and cublasDestroy make, named or not.
    void withHandle(bool named, const Body& body, std::size_t blockCount = 3);

    /// The trace so far, in order.
    Trace& trace();
    TraceStats stats(const TraceSelection& selection = WholeTrace{},
                     std::optional<std::int64_t> iterations = std::nullopt);

private:
    void enqueue(Event work);
    void addBlock(EventKind kind, std::uint32_t call, std::uint64_t address, std::int64_t bytes);

    Trace m_trace;
    std::int64_t m_hostNs = 0;
    std::int64_t m_deviceNs = 0;
    std::uint32_t m_calls = 0;
};

} // namespace solverscope::test
