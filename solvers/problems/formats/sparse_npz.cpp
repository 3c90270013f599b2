#include "solvers/problems/formats/sparse_npz.hpp"

#include "solvers/problems/input/fields.hpp"
#include "solvers/problems/input/size_guard.hpp"
#include "solvers/problems/large_array.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace solverscope {
namespace {

void requireDimensions(const NpzArray& array, std::size_t dimensions) {
    if (array.header.shape.size() != dimensions) {
        array.file.fail(fmt::format("the array has {} dimensions, but this format needs {}",
                                    array.header.shape.size(), dimensions));
    }
}

void requireIntegers(const NpzArray& array, const std::vector<double>& shape) {
    if (array.header.type.kind == 'f') {
        array.file.fail("the array has to hold integers, but holds floating-point numbers");
    }
    if (array.header.shape != shape) {
        array.file.fail(fmt::format("the array has the shape ({}), but the other arrays need ({})",
                                    shapeText(array.header.shape), shapeText(shape)));
    }
}

std::vector<double> valuesOf(NpzArray& array) {
    return readNpyValues(array.file, array.header, array.count);
}

std::vector<Index> indexesOf(NpzArray& array, Index largest) {
    return readNpyIndexes(array.file, array.header, array.count, largest);
}

Triplets readCoo(const NpzFile& npz, NpzArray& data, Index rows, Index columns) {
    requireDimensions(data, 1);
    NpzArray row(npz, "row");
    NpzArray column(npz, "col");
    requireIntegers(row, data.header.shape);
    requireIntegers(column, data.header.shape);
    npz.file().requireRoomFor(0, row.bytes() + column.bytes(), true);
    return {indexesOf(row, rows - 1), indexesOf(column, columns - 1), valuesOf(data)};
}

/// Reads COO whose indexes are in one array, with a row for each dimension.
Triplets readCooCoords(const NpzFile& npz, NpzArray& data, Index rows, Index columns) {
    requireDimensions(data, 1);
    NpzArray coords(npz, "coords");
    requireDimensions(coords, 2);
    const bool hasRows = rows > 1 || coords.header.shape[0] != 1;
    requireIntegers(coords, {hasRows ? 2.0 : 1.0, data.header.shape[0]});
    npz.file().requireRoomFor(0, coords.bytes(), true);
    const std::vector<Index> indexes = indexesOf(coords, std::max(rows, columns) - 1);
    const bool inPairs = hasRows && coords.header.fortranOrder;
    Triplets entries{.values = valuesOf(data)};
    for (std::size_t k = 0; k < data.count; ++k) {
        entries.rows.push_back(hasRows ? indexes[inPairs ? 2 * k : k] : 0);
        entries.columns.push_back(indexes[inPairs ? 2 * k + 1 : coords.count - data.count + k]);
        if (entries.rows[k] >= rows || entries.columns[k] >= columns) {
            coords.file.fail(fmt::format("entry {} (counting from 1) lies outside {} x {}", k + 1,
                                         rows, columns));
        }
    }
    return entries;
}

/// The positions of CSR's entries or BSR's blocks, without values.
Triplets readCompressedPositions(const NpzFile& npz, const NpzArray& data, Index rows,
                                 Index columns) {
    NpzArray indptr(npz, "indptr");
    NpzArray indices(npz, "indices");
    requireIntegers(indptr, {rows + 1.0});
    requireIntegers(indices, {data.header.shape[0]});
    npz.file().requireRoomFor(0, indices.bytes(), true);
    const std::vector<Index> starts = indexesOf(indptr, static_cast<Index>(indices.count));
    if (starts.front() != 0 || !std::ranges::is_sorted(starts)) {
        indptr.file.fail("the offsets have to start at 0 and never fall");
    }
    Triplets positions{.columns = indexesOf(indices, columns - 1)};
    // SciPy allows spare room behind the last row.
    positions.columns.resize(static_cast<std::size_t>(starts.back()));
    reserveLarge(positions.rows, positions.columns.size());
    for (Index row = 0; row < rows; ++row) {
        positions.rows.resize(static_cast<std::size_t>(starts[row + 1]), row);
    }
    return positions;
}

Triplets readCsr(const NpzFile& npz, NpzArray& data, Index rows, Index columns) {
    requireDimensions(data, 1);
    Triplets entries = readCompressedPositions(npz, data, rows, columns);
    entries.values = valuesOf(data);
    entries.values.resize(entries.columns.size());
    return entries;
}

Triplets readCsc(const NpzFile& npz, NpzArray& data, Index height, Index width) {
    Triplets entries = readCsr(npz, data, width, height);
    std::swap(entries.rows, entries.columns);
    return entries;
}

void addUnlessZero(Triplets& entries, std::int64_t row, std::int64_t column, double value) {
    if (value != 0) {
        entries.rows.push_back(static_cast<Index>(row));
        entries.columns.push_back(static_cast<Index>(column));
        entries.values.push_back(value);
    }
}

Triplets withRoomForNonzeros(const std::vector<double>& values) {
    const std::size_t count = values.size() - std::ranges::count(values, 0.0);
    Triplets entries;
    reserveLarge(entries.rows, count);
    reserveLarge(entries.columns, count);
    reserveLarge(entries.values, count);
    return entries;
}

Triplets readBsr(const NpzFile& npz, NpzArray& data, Index rows, Index columns) {
    requireDimensions(data, 3);
    const auto stored = static_cast<std::int64_t>(data.header.shape[0]);
    const auto height = static_cast<std::int64_t>(data.header.shape[1]);
    const auto width = static_cast<std::int64_t>(data.header.shape[2]);
    if (height < 1 || width < 1 || rows % height != 0 || columns % width != 0) {
        data.file.fail(
            fmt::format("blocks of {} x {} do not tile {} x {}", height, width, rows, columns));
    }
    const Triplets blocks = readCompressedPositions(npz, data, static_cast<Index>(rows / height),
                                                    static_cast<Index>(columns / width));
    const std::vector<double> values = valuesOf(data);
    Triplets entries = withRoomForNonzeros(values);
    for (std::int64_t k = 0; k < std::ssize(blocks.rows); ++k) {
        for (std::int64_t i = 0; i < height; ++i) {
            for (std::int64_t j = 0; j < width; ++j) {
                addUnlessZero(entries, blocks.rows[k] * height + i, blocks.columns[k] * width + j,
                              values[data.header.fortranOrder ? (j * height + i) * stored + k
                                                              : (k * height + i) * width + j]);
            }
        }
    }
    return entries;
}

/// Element j of a diagonal lies in column j, whatever its offset.
Triplets readDia(const NpzFile& npz, NpzArray& data, Index rows, Index columns) {
    requireDimensions(data, 2);
    NpzArray offsetArray(npz, "offsets");
    requireIntegers(offsetArray, {data.header.shape[0]});
    npz.file().requireRoomFor(0, offsetArray.bytes(), true);
    const std::vector<double> offsets = valuesOf(offsetArray);
    const std::vector<double> values = valuesOf(data);
    const auto length = static_cast<std::int64_t>(data.header.shape[1]);
    const std::int64_t diagonals = std::ssize(offsets);
    Triplets entries = withRoomForNonzeros(values);
    for (std::int64_t k = 0; k < diagonals; ++k) {
        const auto offset =
            static_cast<std::int64_t>(std::clamp<double>(offsets[k], -rows, columns));
        const std::int64_t end = std::min({length, std::int64_t{columns}, rows + offset});
        for (std::int64_t j = std::max<std::int64_t>(offset, 0); j < end; ++j) {
            addUnlessZero(entries, j - offset, j,
                          values[data.header.fortranOrder ? j * diagonals + k : k * length + j]);
        }
    }
    return entries;
}

} // namespace

SparseNpzHeader readSparseNpzHeader(const NpzFile& npz) {
    Archive zip = Archive::zip(npz.file());
    InputFile format = npz.open(zip, "format");
    SparseNpzHeader header{.format = readNpyWord(format)};
    NpzArray shape(npz, "shape");
    if (shape.count != 1 && shape.count != 2) {
        npz.file().fail(
            fmt::format("a matrix has 2 dimensions, but this array has {}", shape.count));
    }
    requireIntegers(shape, {static_cast<double>(shape.count)});
    const std::vector<double> sizes = valuesOf(shape);
    if (std::ranges::min(sizes) < 0) {
        shape.file.fail("a size is negative");
    }
    header.rows = sizes.size() == 2 ? sizes.front() : 1;
    header.columns = sizes.back();
    const NpzArray data(npz, "data");
    // Each diagonal or block has an index, even if it is empty.
    header.entries = std::max(static_cast<double>(data.count),
                              data.header.shape.empty() ? 0 : data.header.shape[0]);
    return header;
}

Triplets readSparseNpzEntries(const NpzFile& npz, const SparseNpzHeader& header) {
    if (const auto problem =
            sizeProblem(Format::Csr, std::max(header.rows, header.columns), header.entries)) {
        npz.file().fail(*problem);
    }
    const auto read = header.format == "csr"   ? readCsr
                      : header.format == "csc" ? readCsc
                      : header.format == "bsr" ? readBsr
                      : header.format == "dia" ? readDia
                      : header.format == "coo" ? (npz.has("coords") ? readCooCoords : readCoo)
                                               : nullptr;
    if (read == nullptr) {
        npz.file().fail(
            fmt::format("the sparse format is {}, but must be one of csr, csc, coo, dia, bsr",
                        excerpt(header.format)));
    }
    NpzArray data(npz, "data");
    return read(npz, data, static_cast<Index>(header.rows), static_cast<Index>(header.columns));
}

} // namespace solverscope
