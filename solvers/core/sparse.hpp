#pragma once

// Rectangular CSR matrices, and arrays in the memory of either back end.

#include "solvers/core/portable.hpp"
#include "solverscope/matrix.hpp"

#include <memory>
#include <memory_resource>
#include <utility>

namespace solverscope {

/// Uninitialised numbers from a resource that need not be the host's memory.
template <class T>
class Buffer {
public:
    Buffer() = default;
    Buffer(std::int64_t count, std::pmr::memory_resource& memory)
        : m_data(static_cast<T*>(memory.allocate(bytesFor(count))), {&memory, bytesFor(count)}) {}

    [[nodiscard]] T* data() const { return m_data.get(); }
    [[nodiscard]] std::int64_t bytes() const {
        return m_data ? static_cast<std::int64_t>(m_data.get_deleter().bytes) : 0;
    }

private:
    struct Release {
        std::pmr::memory_resource* memory;
        std::size_t bytes;

        void operator()(T* address) const { memory->deallocate(address, bytes); }
    };

    /// There is always one more, for the total of a scan.
    static std::size_t bytesFor(std::int64_t count) {
        return static_cast<std::size_t>(count + 1) * sizeof(T);
    }

    std::unique_ptr<T, Release> m_data{nullptr, Release{nullptr, 0}};
};

struct SparseView {
    Index rows = 0;
    Index columnCount = 0;
    Index entries = 0;
    const Index* rowStarts = nullptr;
    const Index* columns = nullptr;
    const double* values = nullptr;

    [[nodiscard]] SOLVERSCOPE_PORTABLE Index length(Index row) const {
        return rowStarts[row + 1] - rowStarts[row];
    }
};

inline SparseView sparseView(const MatrixView& a) {
    return {a.n, a.n, static_cast<Index>(a.nnz), a.rowStarts, a.columns, a.values};
}

struct SparseMatrix {
    SparseMatrix() = default;

    /// Has room for the row starts. `reserve` makes room for the rest.
    SparseMatrix(Index rowCount, Index columnTotal, std::pmr::memory_resource& memory)
        : rows(rowCount), columnCount(columnTotal), rowStarts(rowCount, memory) {}

    void reserve(Index count, std::pmr::memory_resource& memory) {
        entries = count;
        columns = {count, memory};
        values = {count, memory};
    }

    [[nodiscard]] SparseView view() const {
        return {rows, columnCount, entries, rowStarts.data(), columns.data(), values.data()};
    }

    Index rows = 0;
    Index columnCount = 0;
    Index entries = 0;
    Buffer<Index> rowStarts;
    Buffer<Index> columns;
    Buffer<double> values;
};

/// Factors for the rows and the columns of a matrix. A null array stands for ones.
struct Scaling {
    const double* rows = nullptr;
    const double* columns = nullptr;

    /// The factors are multiplied first, so that a transpose gets the same bits.
    [[nodiscard]] SOLVERSCOPE_PORTABLE double apply(double value, Index row, Index column) const {
        return rows == nullptr ? value : value * (rows[row] * columns[column]);
    }
};

/// No row of a product may be longer, so that a GPU can collect it in shared memory.
inline constexpr Index kLongestProductRow = 2048;

struct ProductRules {
    Index mostEntries = 0; ///< Beyond this, the product is given up.
    bool sortsColumns = true;
    /// If set, a row that is empty under these row starts stays empty in the product.
    const Index* wantedRows = nullptr;

    [[nodiscard]] SOLVERSCOPE_PORTABLE bool wants(Index row) const {
        return wantedRows == nullptr || wantedRows[row + 1] > wantedRows[row];
    }
};

} // namespace solverscope
