#include "solverscope/files.hpp"

#include "solvers/problems/formats/file_format.hpp"
#include "solvers/problems/formats/matrix_market.hpp"
#include "solvers/problems/formats/npy.hpp"
#include "solvers/problems/formats/petsc.hpp"
#include "solvers/problems/formats/plain_vector.hpp"
#include "solvers/problems/formats/sparse_npz.hpp"
#include "solvers/problems/formats/suite_sparse.hpp"
#include "solvers/problems/input/size_guard.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace solverscope {
namespace {

void requireVectorShape(const InputFile& file, const std::vector<double>& shape, Index n) {
    if (std::ranges::count_if(shape, [](double size) { return size != 1; }) > 1) {
        file.fail(fmt::format("expected a vector, but this is {}", shapeText(shape)));
    }
    double length = 1;
    for (const double size : shape) {
        length *= size;
    }
    if (length != n) {
        file.fail(fmt::format("wrong length: the vector has {} entries, but the matrix has {} rows",
                              length, n));
    }
}

void addToElement(const InputFile& file, double& element, double value) {
    element += value;
    if (std::isinf(element)) {
        file.fail("duplicates add up to infinity");
    }
}

std::vector<double> readMarketVector(InputFile& file, std::string_view banner, Index n) {
    const MarketHeader header = readMarketHeader(file, banner);
    requireVectorShape(file, {header.rows, header.columns}, n);
    if (header.entries > 0x1p53) {
        file.fail(fmt::format("{} entries cannot be right for this vector", header.entries));
    }
    std::vector<double> values(static_cast<std::size_t>(n));
    readMarketEntries(file, header, [&](std::int64_t row, std::int64_t column, double value) {
        if (header.coordinate) {
            addToElement(file, values[row + column], value);
        } else {
            values[row + column] = value;
        }
    });
    return values;
}

std::vector<double> readTextVector(InputFile& file, Index n) {
    const TextStart start = readTextStart(file);
    return start.isBanner ? readMarketVector(file, start.line, n) : readPlainVector(file, start, n);
}

std::vector<double> readNpyVector(InputFile& file, const NpyHeader& header, Index n) {
    requireVectorShape(file, header.shape, n);
    return readNpyValues(file, header, static_cast<std::size_t>(n));
}

std::vector<double> readNpzVector(const InputFile& file, Index n) {
    const NpzFile npz(file);
    if (!npz.isSparse()) {
        NpzArray array(npz, npz.onlyArray());
        return readNpyVector(array.file, array.header, n);
    }
    const SparseNpzHeader header = readSparseNpzHeader(npz);
    requireVectorShape(file, {header.rows, header.columns}, n);
    const Triplets entries = readSparseNpzEntries(npz, header);
    std::vector<double> values(static_cast<std::size_t>(n));
    for (std::size_t k = 0; k < entries.values.size(); ++k) {
        addToElement(file, values[entries.rows[k] + entries.columns[k]], entries.values[k]);
    }
    return values;
}

} // namespace

std::vector<double> readVector(const std::filesystem::path& file, Index n) {
    InputFile input(file);
    switch (recogniseFormat(input)) {
    case FileFormat::Npy:
        return readNpyVector(input, readNpyHeader(input), n);
    case FileFormat::Npz:
        return readNpzVector(input, n);
    case FileFormat::Petsc:
        return readPetscVector(input,
                               [&](double length) { requireVectorShape(input, {length}, n); });
    case FileFormat::Tar: {
        std::vector<double> values;
        readSuiteSparseMember(input, SuiteSparsePart::RightHandSide,
                              [&](InputFile& member) { values = readTextVector(member, n); });
        return values;
    }
    case FileFormat::Text:
        break;
    }
    return readTextVector(input, n);
}

bool holdsRightHandSide(const std::filesystem::path& file) {
    if (std::error_code absent; !std::filesystem::is_regular_file(file, absent)) {
        return false;
    }
    InputFile input(file);
    const FileFormat format = recogniseFormat(input);
    return (format == FileFormat::Petsc && petscHoldsRightHandSide(input)) ||
           (format == FileFormat::Tar && suiteSparseHoldsRightHandSide(input));
}

} // namespace solverscope
