#pragma once

#include "solvers/cuda/modes/loop_graph.hpp"
#include "solvers/cuda/runtime.hpp"
#include "solvers/cuda/vendor/vendor.hpp"
#include "solverscope/cuda.hpp"
#include "solverscope/device_array.hpp"

#include <array>
#include <optional>

namespace solverscope::cuda {

using HostTotals = std::array<double, kMostTotals>;

enum class Lifetime {
    OneSolve,
    /// Uses pinned host memory, which takes longer to allocate than a small solve takes.
    ManySolves,
};

/// What a solve needs beside its operator: vectors and scalars in one device allocation, and the
/// handles of its settings.
class Workspace {
public:
    Workspace(Index n, const Settings& settings, Lifetime lifetime);

    [[nodiscard]] Mode mode() const { return m_settings.mode; }
    [[nodiscard]] const Settings& settings() const { return m_settings; }
    [[nodiscard]] cudaStream_t stream() const { return m_settings.stream; }
    [[nodiscard]] const DeviceFacts& device() const { return m_device; }
    /// Null for our own product.
    [[nodiscard]] VendorProduct* vendor() const { return m_vendor.get(); }

    [[nodiscard]] Control* control() const;
    [[nodiscard]] double* totals() const;

    /// A job with this workspace's part filled in.
    [[nodiscard]] Job jobFor(const MatrixView& a) const;

    /// Blocks of kBlockThreads threads for a pass over the vectors, and for the job's product.
    [[nodiscard]] int vectorBlocks() const;
    [[nodiscard]] int productBlocks(const Job& job) const;

    [[nodiscard]] LoopShape loopShape(const Job& job) const;

    /// Builds the graph, unless the one that it has runs these kernels.
    void prepareGraph(const LoopKernels& loop);
    [[nodiscard]] const LoopGraph& graph() const { return *m_graph; }

    /// Room for the sums of a triangle's product. It is allocated on first use.
    double* triangleSums(std::size_t count);

    /// Each of these waits for the stream.
    [[nodiscard]] Report awaitReport() const;
    [[nodiscard]] HostTotals awaitTotals() const;

private:
    struct Scalars;

    struct HostReadback {
        Report report;
        HostTotals totals{};
    };

    [[nodiscard]] int mostBlocks() const;
    [[nodiscard]] std::size_t totalSlots() const;
    [[nodiscard]] std::size_t clearedBytes() const;
    [[nodiscard]] int blocksFor(std::int64_t threads) const;
    [[nodiscard]] Scalars* scalars() const;
    void download(void* destination, const void* source, std::size_t bytes) const;

    Index m_n;
    Settings m_settings;
    DeviceFacts m_device;
    std::size_t m_stride;
    DeviceArray<double> m_memory;
    Pinned<HostReadback> m_readback;
    std::unique_ptr<VendorProduct> m_vendor;
    std::unique_ptr<LoopGraph> m_graph;
    DeviceArray<double> m_triangleSums;
};

} // namespace solverscope::cuda
