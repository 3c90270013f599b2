#pragma once

// What every MPI rank of a worker does. Rank 0 speaks the protocol, and broadcasts each operation
// before it carries it out itself. The other ranks repeat it.

#include "app/worker/peers/row_library.hpp"

#include <mpi.h>

namespace solverscope {

class Rank {
public:
    /// MPI must be running.
    explicit Rank(RowLibrary& library);

    [[nodiscard]] bool leads() const { return m_rank == 0; }
    [[nodiscard]] int ranks() const { return m_ranks; }
    [[nodiscard]] int machines() const { return m_machines; }

    /// On the other ranks: repeats rank 0's operations until it calls finish().
    void follow();

    // Called on rank 0, with the whole matrix and the whole vectors.
    std::optional<std::string> open(const HelloRequest& hello);
    void makeSolver(const Matrix& a, const PrepareRequest& request);
    void loadVectors(std::span<const double> b, std::span<const double> x0);
    void setUp();
    void tearDown();
    Work solve(const SolveOptions& options);
    std::vector<double> answer();
    void dropSolver();
    void fence();
    /// Lets the other ranks sleep, where MPI would make them spin.
    void rest();
    std::int64_t otherPeakBytes();
    void finish();

    [[nodiscard]] const LibrarySolver& solver() const { return *m_solver; }

private:
    enum class Operation {
        Open,
        MakeSolver,
        LoadVectors,
        SetUp,
        TearDown,
        Solve,
        Answer,
        DropSolver,
        Fence,
        Rest,
        Peak,
        Finish
    };

    struct Order {
        Operation operation = Operation::Rest;
        double rtol = 0;
        double atol = 0;
        int maxIterations = 0;
    };

    void announce(Order order);
    Order awaitOrder() const;
    void repeat(const Order& order);
    Request shareRequest(const Request& request) const;
    RowBlock shareRows(const Matrix& a, const PrepareRequest& request);
    [[nodiscard]] std::vector<double> scatter(std::span<const double> whole) const;

    RowLibrary& m_library;
    int m_rank = 0;
    int m_ranks = 1;
    int m_ranksHere = 1;
    int m_machines = 1;
    bool m_resting = true;
    std::vector<int> m_firstRows; ///< For each rank.
    std::vector<int> m_rowCounts;
    std::unique_ptr<LibrarySolver> m_solver;
};

} // namespace solverscope
