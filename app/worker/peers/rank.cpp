#include "app/worker/peers/rank.hpp"

#include "app/worker/server/process_memory.hpp"
#include "profiler/environment/host.hpp"

#include <sched.h>

#include <algorithm>
#include <thread>

namespace solverscope {
namespace {

template <class T>
void sendArray(const std::vector<T>& array, MPI_Datatype type, int rank) {
    MPI_Send(array.data(), static_cast<int>(array.size()), type, rank, 0, MPI_COMM_WORLD);
}

template <class T>
std::vector<T> receiveArray(MPI_Datatype type) {
    MPI_Status status;
    MPI_Probe(0, 0, MPI_COMM_WORLD, &status);
    int count = 0;
    MPI_Get_count(&status, type, &count);
    std::vector<T> array(count);
    MPI_Recv(array.data(), count, type, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return array;
}

/// The first row of each rank, and then n. Each rank gets about as many entries.
std::vector<int> partitionRows(const Matrix& a, int ranks, Index blockSize) {
    std::vector<int> firsts{0};
    for (std::int64_t rank = 1; rank < ranks; ++rank) {
        const std::int64_t row =
            a.format == Format::Dense
                ? a.n * rank / ranks
                : std::ranges::lower_bound(a.rowStarts, a.nnz() * rank / ranks) -
                      a.rowStarts.begin();
        firsts.push_back(static_cast<int>(row / blockSize * blockSize));
    }
    firsts.push_back(a.n);
    return firsts;
}

/// If the launcher has left this machine's ranks one CPU each to share, each takes its own.
void pinToOwnCpu(int rankHere, int ranksHere) {
    if (const std::vector<int> cpus = allowedCpus(); std::ssize(cpus) == ranksHere) {
        cpu_set_t own;
        CPU_ZERO(&own);
        CPU_SET(cpus[rankHere], &own);
        sched_setaffinity(0, sizeof own, &own);
    }
}

} // namespace

Rank::Rank(RowLibrary& library) : m_library(library) {
    MPI_Comm_rank(MPI_COMM_WORLD, &m_rank);
    MPI_Comm_size(MPI_COMM_WORLD, &m_ranks);
    MPI_Comm here = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &here);
    int rankHere = 0;
    MPI_Comm_rank(here, &rankHere);
    MPI_Comm_size(here, &m_ranksHere);
    MPI_Comm_free(&here);
    const int firstHere = rankHere == 0 ? 1 : 0;
    MPI_Allreduce(&firstHere, &m_machines, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    pinToOwnCpu(rankHere, m_ranksHere);
}

void Rank::announce(Order order) {
    m_resting = order.operation == Operation::Rest;
    if (leads()) {
        MPI_Request request = MPI_REQUEST_NULL;
        MPI_Ibcast(&order, sizeof order, MPI_BYTE, 0, MPI_COMM_WORLD, &request);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
    }
}

Rank::Order Rank::awaitOrder() const {
    Order order;
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Ibcast(&order, sizeof order, MPI_BYTE, 0, MPI_COMM_WORLD, &request);
    for (int arrived = 0; MPI_Test(&request, &arrived, MPI_STATUS_IGNORE), arrived == 0;) {
        if (m_resting) {
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        }
    }
    return order;
}

void Rank::follow() {
    for (Order order = awaitOrder(); order.operation != Operation::Finish; order = awaitOrder()) {
        repeat(order);
    }
}

void Rank::repeat(const Order& order) {
    switch (order.operation) {
    case Operation::Open:
        open({});
        break;
    case Operation::MakeSolver:
        makeSolver({}, {});
        break;
    case Operation::LoadVectors:
        loadVectors({}, {});
        break;
    case Operation::SetUp:
        setUp();
        break;
    case Operation::TearDown:
        tearDown();
        break;
    case Operation::Solve:
        solve({.rtol = order.rtol, .atol = order.atol, .maxIterations = order.maxIterations});
        break;
    case Operation::Answer:
        answer();
        break;
    case Operation::DropSolver:
        dropSolver();
        break;
    case Operation::Fence:
        fence();
        break;
    case Operation::Peak:
        otherPeakBytes();
        break;
    case Operation::Rest:
    case Operation::Finish:
        m_resting = true;
    }
}

Request Rank::shareRequest(const Request& request) const {
    std::string line = leads() ? encode(request) : "";
    int size = static_cast<int>(line.size());
    MPI_Bcast(&size, 1, MPI_INT, 0, MPI_COMM_WORLD);
    line.resize(size);
    MPI_Bcast(line.data(), size, MPI_CHAR, 0, MPI_COMM_WORLD);
    return decodeRequest(line);
}

RowBlock Rank::shareRows(const Matrix& a, const PrepareRequest& request) {
    m_firstRows = leads() ? partitionRows(a, m_ranks, blockSizeOf(request, a.n))
                          : std::vector<int>(m_ranks + 1);
    MPI_Bcast(m_firstRows.data(), m_ranks + 1, MPI_INT, 0, MPI_COMM_WORLD);
    m_rowCounts.clear();
    for (int rank = 0; rank < m_ranks; ++rank) {
        m_rowCounts.push_back(m_firstRows[rank + 1] - m_firstRows[rank]);
    }
    if (!leads()) {
        return {m_firstRows.back(), m_firstRows[m_rank], receiveArray<Index>(MPI_INT32_T),
                receiveArray<Index>(MPI_INT32_T), receiveArray<double>(MPI_DOUBLE)};
    }
    for (int rank = 1; rank < m_ranks; ++rank) {
        const RowBlock rows = rowsOf(a, m_firstRows[rank], m_firstRows[rank + 1]);
        sendArray(rows.rowStarts, MPI_INT32_T, rank);
        sendArray(rows.columns, MPI_INT32_T, rank);
        sendArray(rows.values, MPI_DOUBLE, rank);
    }
    return rowsOf(a, 0, m_firstRows[1]);
}

std::vector<double> Rank::scatter(std::span<const double> whole) const {
    int given = whole.empty() ? 0 : 1;
    MPI_Bcast(&given, 1, MPI_INT, 0, MPI_COMM_WORLD);
    std::vector<double> own(given != 0 ? m_rowCounts[m_rank] : 0);
    if (given != 0) {
        MPI_Scatterv(whole.data(), m_rowCounts.data(), m_firstRows.data(), MPI_DOUBLE, own.data(),
                     m_rowCounts[m_rank], MPI_DOUBLE, 0, MPI_COMM_WORLD);
    }
    return own;
}

std::optional<std::string> Rank::open(const HelloRequest& hello) {
    announce({Operation::Open});
    return m_library.open(std::get<HelloRequest>(shareRequest(hello)));
}

void Rank::makeSolver(const Matrix& a, const PrepareRequest& request) {
    announce({Operation::MakeSolver});
    if (!m_library.usesGpu()) {
        limitMemoryToAvailable(m_ranksHere);
    }
    const auto shared = std::get<PrepareRequest>(shareRequest(request));
    m_solver = m_library.makeSolver(shareRows(a, shared), shared);
}

void Rank::loadVectors(std::span<const double> b, std::span<const double> x0) {
    announce({Operation::LoadVectors});
    const std::vector<double> ownB = scatter(b);
    m_solver->loadVectors(ownB, scatter(x0));
}

void Rank::setUp() {
    announce({Operation::SetUp});
    m_solver->setUp();
}

void Rank::tearDown() {
    announce({Operation::TearDown});
    m_solver->tearDown();
}

Work Rank::solve(const SolveOptions& options) {
    announce({Operation::Solve, options.rtol, options.atol, options.maxIterations.value()});
    return m_solver->solve(options);
}

std::vector<double> Rank::answer() {
    announce({Operation::Answer});
    const std::vector<double> own = m_solver->answer();
    std::vector<double> whole(leads() ? m_firstRows.back() : 0);
    MPI_Gatherv(own.data(), m_rowCounts[m_rank], MPI_DOUBLE, whole.data(), m_rowCounts.data(),
                m_firstRows.data(), MPI_DOUBLE, 0, MPI_COMM_WORLD);
    return whole;
}

void Rank::dropSolver() {
    announce({Operation::DropSolver});
    m_solver.reset();
}

void Rank::fence() {
    announce({Operation::Fence});
    m_library.fence();
    MPI_Barrier(MPI_COMM_WORLD);
}

void Rank::rest() {
    if (!m_resting) {
        announce({Operation::Rest});
    }
}

std::int64_t Rank::otherPeakBytes() {
    announce({Operation::Peak});
    const std::int64_t own = leads() ? 0 : peakMemoryBytes();
    std::int64_t total = 0;
    MPI_Reduce(&own, &total, 1, MPI_INT64_T, MPI_SUM, 0, MPI_COMM_WORLD);
    return total;
}

void Rank::finish() {
    announce({Operation::Finish});
}

} // namespace solverscope
