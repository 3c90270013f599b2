#include "solverscope/files.hpp"

#include "solvers/core/rows.hpp"
#include "solvers/problems/assembly.hpp"
#include "solvers/problems/formats/file_format.hpp"
#include "solvers/problems/formats/matrix_market.hpp"
#include "solvers/problems/formats/npy.hpp"
#include "solvers/problems/formats/petsc.hpp"
#include "solvers/problems/formats/plain_matrix.hpp"
#include "solvers/problems/formats/sparse_npz.hpp"
#include "solvers/problems/formats/suite_sparse.hpp"
#include "solvers/problems/input/size_guard.hpp"
#include "solvers/problems/input/text_start.hpp"
#include "solvers/problems/large_array.hpp"
#include "solvers/problems/symmetry.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace solverscope {
namespace {

Assembled readCoordinates(InputFile& file, const MarketHeader& header) {
    const Index n = checkedOrder(file, Format::Csr, header.rows, header.columns,
                                 header.entries * (header.symmetric ? 2 : 1));
    Triplets triplets;
    const auto entries = static_cast<std::size_t>(header.entries);
    reserveLarge(triplets.rows, entries);
    reserveLarge(triplets.columns, entries);
    reserveLarge(triplets.values, entries);
    std::int64_t firstOffDiagonal = 0;
    bool lower = false;
    readMarketCoordinates(file, header, [&](std::int64_t row, std::int64_t column, double value) {
        if (header.symmetric && row != column) {
            if (firstOffDiagonal == 0) {
                firstOffDiagonal = file.lineNumber();
                lower = row > column;
            } else if (lower != (row > column)) {
                file.fail(fmt::format("a symmetric file lists both triangles: ({}, {}) is {} the "
                                      "diagonal and line {} is not; list one triangle, or declare "
                                      "the file general",
                                      row + 1, column + 1, lower ? "above" : "below",
                                      firstOffDiagonal));
            }
        }
        triplets.rows.push_back(static_cast<Index>(row));
        triplets.columns.push_back(static_cast<Index>(column));
        triplets.values.push_back(value);
    });
    return assembleCsr(n, std::move(triplets), header.symmetric);
}

void transposeInPlace(Matrix& a) {
    const auto n = static_cast<std::size_t>(a.n);
    for (std::size_t i = 0; i < n; ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            std::swap(a.values[i * n + j], a.values[j * n + i]);
        }
    }
}

Matrix readArray(InputFile& file, const MarketHeader& header) {
    Matrix a{.n = checkedOrder(file, Format::Dense, header.rows, header.columns,
                               header.rows * header.columns)};
    // Columns are appended as rows, so memory is touched only as fast as the file delivers.
    a.values.reserve(static_cast<std::size_t>(a.n) * static_cast<std::size_t>(a.n));
    readMarketArray(file, header, [&](std::int64_t row, std::int64_t column, double value) {
        for (std::int64_t above = 0; header.symmetric && row == column && above < row; ++above) {
            a.values.push_back(a.values[above * a.n + column]);
        }
        a.values.push_back(value);
    });
    if (!header.symmetric) {
        transposeInPlace(a);
    }
    return a;
}

Matrix readNpyMatrix(InputFile& file, const NpyHeader& header) {
    if (header.shape.size() != 2) {
        file.fail(
            fmt::format("a matrix has 2 dimensions, but this array has {}", header.shape.size()));
    }
    const double count = header.shape[0] * header.shape[1];
    Matrix a{.n = checkedOrder(file, Format::Dense, header.shape[0], header.shape[1], count)};
    a.values = readNpyValues(file, header, static_cast<std::size_t>(count));
    if (header.fortranOrder) {
        transposeInPlace(a);
    }
    return a;
}

Assembled readNpzMatrix(const InputFile& file) {
    const NpzFile npz(file);
    if (!npz.isSparse()) {
        NpzArray array(npz, npz.onlyArray());
        return {readNpyMatrix(array.file, array.header)};
    }
    const SparseNpzHeader header = readSparseNpzHeader(npz);
    const Index n = checkedOrder(file, Format::Csr, header.rows, header.columns, header.entries);
    return assembleCsr(n, readSparseNpzEntries(npz, header), false);
}

/// Fails at the last line that lists the entry. Lines are not kept while reading, so this reads the
/// file again; only an entry that a regular Matrix Market file lists gets a line.
[[noreturn]] void failAtEntry(const std::filesystem::path& path, Index row, Index column,
                              std::string_view cause) {
    std::string name = path;
    std::int64_t line = 0;
    const auto findLine = [&](InputFile& text) {
        name = text.name();
        if (const TextStart start = readTextStart(text); start.isBanner) {
            const MarketHeader header = readMarketHeader(text, start.line);
            readMarketEntries(text, header, [&](std::int64_t i, std::int64_t j, double) {
                if ((i == row && j == column) || (header.symmetric && i == column && j == row)) {
                    line = text.lineNumber();
                }
            });
        }
    };
    if (std::filesystem::is_regular_file(path)) {
        InputFile file(path);
        if (const FileFormat format = recogniseFormat(file); format == FileFormat::Text) {
            findLine(file);
        } else if (format == FileFormat::Tar) {
            readSuiteSparseMember(file, SuiteSparsePart::Matrix, findLine);
        }
    }
    failAt(name, line, cause);
}

void requireFiniteSums(const Matrix& a, const std::filesystem::path& file) {
    const auto overflow = std::ranges::find_if(a.values, [](double v) { return std::isinf(v); });
    if (overflow != a.values.end()) {
        const auto k = overflow - a.values.begin();
        const auto row = std::ranges::upper_bound(a.rowStarts, k) - a.rowStarts.begin() - 1;
        failAtEntry(file, static_cast<Index>(row), a.columns[k],
                    fmt::format("the duplicates of ({}, {}) add up to infinity", row + 1,
                                a.columns[k] + 1));
    }
}

Assembled readTextMatrix(InputFile& file) {
    const TextStart start = readTextStart(file);
    if (!start.isBanner) {
        return readPlainMatrix(file, start);
    }
    const MarketHeader header = readMarketHeader(file, start.line);
    return header.coordinate ? readCoordinates(file, header)
                             : Assembled{readArray(file, header), header.symmetric};
}

Assembled readAnyFormat(InputFile& file) {
    switch (recogniseFormat(file)) {
    case FileFormat::Npy:
        return {readNpyMatrix(file, readNpyHeader(file))};
    case FileFormat::Npz:
        return readNpzMatrix(file);
    case FileFormat::Petsc:
        return readPetscMatrix(file);
    case FileFormat::Tar: {
        Assembled assembled;
        readSuiteSparseMember(file, SuiteSparsePart::Matrix,
                              [&](InputFile& member) { assembled = readTextMatrix(member); });
        return assembled;
    }
    case FileFormat::Text:
        break;
    }
    return readTextMatrix(file);
}

} // namespace

Matrix readMatrix(const std::filesystem::path& file) {
    InputFile input(file);
    Assembled assembled = readAnyFormat(input);
    Matrix a = std::move(assembled.matrix);
    if (a.format == Format::Csr) {
        requireFiniteSums(a, file);
    }
    if (const auto entry = assembled.exactlySymmetric ? std::nullopt : findAsymmetry(a)) {
        failAtEntry(
            file, entry->row, entry->column,
            fmt::format(
                "the matrix is unsymmetric: ({0}, {1}) is {2} but ({1}, {0}) is "
                "{3}; conjugate gradients need a symmetric matrix{4}",
                entry->row + 1, entry->column + 1, entry->value, entry->transposed,
                entry->transposed == 0 && a.format == Format::Csr
                    ? ", and a file that lists one triangle needs a banner that says 'symmetric'"
                    : ""));
    }
    return a;
}

void requirePositiveDiagonal(const Matrix& a, const std::filesystem::path& file) {
    for (Index row = 0; row < a.n; ++row) {
        if (const double value = diagonalEntry(a.view(), row); value <= 0) {
            failAtEntry(
                file, row, row,
                fmt::format(
                    "Jacobi and multigrid need a positive diagonal, but row {} has {}", row + 1,
                    value == 0 ? "zero or no entry there" : fmt::format("{} there", value)));
        }
    }
}

} // namespace solverscope
