#pragma once

#include "solverscope/names.hpp"

#include <cstdint>
#include <vector>

namespace solverscope {

using Index = std::int32_t;

enum class Format { Dense, Csr };

inline constexpr int kMostNearNullVectors = 8;

/// A square symmetric matrix in the caller's memory, on the host or on a GPU. Both triangles are
/// stored. Dense values go row by row. CSR is zero-based, with ascending and distinct columns in
/// each row.
struct MatrixView {
    Format format = Format::Dense;
    Index n = 0;
    std::int64_t nnz = 0;
    const double* values = nullptr;
    const Index* rowStarts = nullptr; ///< n + 1 offsets; CSR only.
    const Index* columns = nullptr;   ///< CSR only.
    /// For multigrid, vectors that A maps to almost zero, such as the rigid-body modes of
    /// elasticity: n rows of `nearNullCount` numbers. Without them, it takes constants.
    const double* nearNull = nullptr;
    int nearNullCount = 0;

    static MatrixView dense(Index n, const double* values) {
        return {Format::Dense, n, std::int64_t{n} * n, values, nullptr, nullptr};
    }

    static MatrixView csr(Index n, std::int64_t nnz, const Index* rowStarts, const Index* columns,
                          const double* values) {
        return {Format::Csr, n, nnz, values, rowStarts, columns};
    }
};

struct Matrix {
    Format format = Format::Dense;
    Index n = 0;
    std::vector<double> values;
    std::vector<Index> rowStarts;
    std::vector<Index> columns;
    std::vector<double> nearNull;

    [[nodiscard]] std::int64_t nnz() const { return static_cast<std::int64_t>(values.size()); }
    [[nodiscard]] int nearNullCount() const {
        return n > 0 ? static_cast<int>(std::ssize(nearNull) / n) : 0;
    }

    [[nodiscard]] MatrixView view() const {
        return {format,
                n,
                nnz(),
                values.data(),
                rowStarts.data(),
                columns.data(),
                nearNull.data(),
                nearNullCount()};
    }
};

template <>
struct EnumNames<Format> {
    static constexpr auto kKind = "matrix format";
    static constexpr std::array kNames{"dense", "csr"};
};

} // namespace solverscope
