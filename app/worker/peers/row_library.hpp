#pragma once

// A library that takes its matrix as blocks of CSR rows, one for each MPI rank.

#include "app/worker/server/library_backend.hpp"

namespace solverscope {

/// Consecutive rows of an n × n matrix. The columns count from the start of the whole matrix.
struct RowBlock {
    Index n = 0;
    Index firstRow = 0;
    std::vector<Index> rowStarts;
    std::vector<Index> columns;
    std::vector<double> values;

    [[nodiscard]] Index rows() const { return static_cast<Index>(rowStarts.size()) - 1; }
};

/// The rows from `first` up to `end`. A dense matrix loses its zeros.
RowBlock rowsOf(const Matrix& a, Index first, Index end);

/// Every rank has one, and all make the same calls. A solver's vectors are those of its own rows.
class RowLibrary {
public:
    virtual ~RowLibrary() = default;

    [[nodiscard]] virtual std::vector<Candidate> candidates() const = 0;
    /// Says why the library cannot be used, if so.
    virtual std::optional<std::string> open(const HelloRequest& hello) = 0;
    virtual std::unique_ptr<LibrarySolver> makeSolver(const RowBlock& rows,
                                                      const PrepareRequest& request) = 0;
    [[nodiscard]] virtual Identity identity() const = 0;
    virtual void fence() {}
    [[nodiscard]] virtual bool usesGpu() const { return false; }
};

/// The whole of a worker's main function. It is defined by single_rank.cpp or by mpi_ranks.cpp,
/// whichever the program links.
int serveLibrary(RowLibrary& library, char** argv);

/// The number of rows that must stay on one rank: the setting block-size, if there is one. Throws
/// Error if it does not divide n.
Index blockSizeOf(const PrepareRequest& request, Index n);

} // namespace solverscope
