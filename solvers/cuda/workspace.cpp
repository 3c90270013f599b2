#include "solvers/cuda/workspace.hpp"

#include "solvers/cuda/persistent/persistent_plan.hpp"
#include "solverscope/error.hpp"

#include <algorithm>
#include <bit>

namespace solverscope::cuda {
namespace {

std::unique_ptr<VendorProduct> makeVendorProduct(const Settings& settings) {
    if (settings.product == Product::Native) {
        return nullptr;
    }
    if (settings.mode != Mode::Host && settings.mode != Mode::Device) {
        throw Error(std::string("a vendor's product runs in host or device mode, not in mode ") +
                    nameOf(settings.mode));
    }
    return settings.product == Product::Cublas
               ? makeCublasProduct(settings.stream)
               : makeCusparseProduct(settings.stream, settings.repeatable);
}

} // namespace

/// Device memory holds the three vectors, these scalars, the exchange slots and the partials.
struct alignas(256) Workspace::Scalars {
    Control control;
    PausedSolve paused;
    HostReadback readback;
    unsigned arrivals;
    unsigned round;
};

Workspace::Workspace(Index n, const Settings& settings, Lifetime lifetime)
    : m_n(n), m_settings(settings), m_device(currentDeviceFacts(settings.portable)),
      m_stride((static_cast<std::size_t>(n) + 31) / 32 * 32),
      m_memory(3 * m_stride + clearedBytes() / sizeof(double) +
               static_cast<std::size_t>(kMostTotals) * mostBlocks()),
      m_readback(lifetime == Lifetime::ManySolves ? allocatePinned<HostReadback>() : nullptr),
      m_vendor(makeVendorProduct(settings)) {
    check(cudaMemsetAsync(scalars(), 0, clearedBytes(), stream()), "clearing the workspace");
}

std::size_t Workspace::totalSlots() const {
    return mode() == Mode::Persistent ? std::size_t{2} * kMostTotals * m_device.multiprocessors : 0;
}

std::size_t Workspace::clearedBytes() const {
    const bool mayBeResident =
        mode() == Mode::Persistent && m_n <= kMostResidentRows * m_device.multiprocessors;
    return sizeof(Scalars) +
           sizeof(ExchangeSlot) * (totalSlots() + (mayBeResident ? 2 * m_stride : 0));
}

Workspace::Scalars* Workspace::scalars() const {
    return reinterpret_cast<Scalars*>(m_memory.data() + 3 * m_stride);
}

Control* Workspace::control() const {
    return &scalars()->control;
}

double* Workspace::totals() const {
    return reinterpret_cast<double*>(&scalars()->readback.totals);
}

Job Workspace::jobFor(const MatrixView& a) const {
    // Each thread gets two to four entries.
    const auto lanes = std::bit_floor(static_cast<std::uint64_t>(a.nnz / a.n / 2));
    auto* slots = reinterpret_cast<ExchangeSlot*>(scalars() + 1);
    return {.a = a,
            .lanesPerRow = a.format == Format::Dense
                               ? 32
                               : static_cast<int>(std::clamp<std::uint64_t>(lanes, 1, 32)),
            .productGiven = m_vendor != nullptr,
            .r = m_memory.data(),
            .p = m_memory.data() + m_stride,
            .q = m_memory.data() + 2 * m_stride,
            // NOLINTNEXTLINE(bugprone-sizeof-expression): it turns bytes into doubles.
            .partials = m_memory.data() + 3 * m_stride + clearedBytes() / sizeof(double),
            .arrivals = &scalars()->arrivals,
            .report = m_readback ? &m_readback->report : &scalars()->readback.report,
            .exchange = {&scalars()->round, slots, slots + totalSlots()},
            .paused = &scalars()->paused};
}

int Workspace::mostBlocks() const {
    return kBlocksPerMultiprocessor * m_device.multiprocessors;
}

int Workspace::blocksFor(std::int64_t threads) const {
    return static_cast<int>(
        std::min<std::int64_t>((threads + kBlockThreads - 1) / kBlockThreads, mostBlocks()));
}

int Workspace::vectorBlocks() const {
    return blocksFor(m_n);
}

int Workspace::productBlocks(const Job& job) const {
    return blocksFor(std::int64_t{m_n} * (job.productStored() ? 1 : job.lanesPerRow));
}

LoopShape Workspace::loopShape(const Job& job) const {
    return {vectorBlocks(), productBlocks(job), blocksFor(std::int64_t{32} * job.sliced.chunks)};
}

void Workspace::prepareGraph(const LoopKernels& loop) {
    if (!m_graph || !m_graph->runs(loop)) {
        m_graph = std::make_unique<LoopGraph>(control(), loop);
    }
}

double* Workspace::triangleSums(std::size_t count) {
    if (m_triangleSums.size() < count) {
        m_triangleSums = DeviceArray<double>(count);
    }
    return m_triangleSums.data();
}

void Workspace::download(void* destination, const void* source, std::size_t bytes) const {
    check(cudaGetLastError(), "launching a kernel");
    if (source != nullptr) {
        check(cudaMemcpyAsync(destination, source, bytes, cudaMemcpyDeviceToHost, stream()),
              "solving");
    }
    check(cudaStreamSynchronize(stream()), "solving");
}

Report Workspace::awaitReport() const {
    // Kernels write a pinned report in place.
    Report pageable;
    download(&pageable, m_readback ? nullptr : &scalars()->readback.report, sizeof pageable);
    return m_readback ? m_readback->report : pageable;
}

HostTotals Workspace::awaitTotals() const {
    HostTotals pageable{};
    HostTotals& destination = m_readback ? m_readback->totals : pageable;
    download(&destination, totals(), sizeof destination);
    return destination;
}

} // namespace solverscope::cuda
