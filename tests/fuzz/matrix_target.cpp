#include "tests/fuzz/targets.hpp"

#include "solvers/problems/formats/file_format.hpp"
#include "solvers/problems/formats/matrix_market.hpp"
#include "solvers/problems/formats/npy.hpp"
#include "solvers/problems/formats/sparse_npz.hpp"
#include "solvers/problems/formats/suite_sparse.hpp"
#include "solvers/problems/input/size_guard.hpp"
#include "solvers/problems/input/text_start.hpp"
#include "solverscope/error.hpp"
#include "solverscope/files.hpp"
#include "solverscope/problems.hpp"
#include "tests/support/archives.hpp"

#include <algorithm>
#include <cmath>

namespace solverscope::fuzz {
namespace {

/// The length of the vectors among the seeds.
constexpr Index kVectorLength = 3;

/// A header may ask for all of the machine's memory, which is allowed and would stall the fuzzer.
bool isLarge(double rows, double entries) {
    return rows + entries > 1e5 && !sizeProblem(Format::Dense, rows, entries);
}

bool textDeclaresLargeMatrix(InputFile& file) {
    double rows = 0;
    double entries = 0;
    if (const TextStart start = readTextStart(file); start.isBanner) {
        const MarketHeader header = readMarketHeader(file, start.line);
        rows = header.rows;
        entries = header.entries;
    } else {
        // Without a banner, the largest index sets the size.
        std::string_view line = start.line;
        do {
            Fields fields(file, line);
            for (int index = 0; index < 2 && !fields.atEnd(); ++index) {
                rows = std::max(rows, fields.number());
            }
        } while (file.nextLine(line));
    }
    return isLarge(rows, entries);
}

bool declaresLargeMatrix(const std::filesystem::path& path) {
    InputFile file(path);
    bool large = false;
    switch (recogniseFormat(file)) {
    case FileFormat::Text:
        return textDeclaresLargeMatrix(file);
    case FileFormat::Npy: {
        const std::vector<double> shape = readNpyHeader(file).shape;
        return !shape.empty() && isLarge(shape[0], shape[0] * shape[0]);
    }
    case FileFormat::Npz:
        if (const NpzFile npz(file); npz.isSparse()) {
            const SparseNpzHeader header = readSparseNpzHeader(npz);
            large = isLarge(header.rows, header.entries);
        }
        break;
    case FileFormat::Tar:
        readSuiteSparseMember(file, SuiteSparsePart::Matrix,
                              [&](InputFile& member) { large = textDeclaresLargeMatrix(member); });
        break;
    case FileFormat::Petsc:
        break; // Its reader holds the header to the size of the file.
    }
    return large;
}

bool allFinite(const std::vector<double>& values) {
    return std::ranges::all_of(values, [](double value) { return std::isfinite(value); });
}

void requireSortedRows(const Matrix& a) {
    require(a.rowStarts.at(0) == 0 && a.rowStarts.at(a.n) == a.nnz(), "the rows hold every entry");
    for (Index row = 0; row < a.n; ++row) {
        Index previous = -1;
        for (Index k = a.rowStarts[row]; k < a.rowStarts[row + 1]; previous = a.columns[k++]) {
            require(a.columns.at(k) > previous && a.columns[k] < a.n, "columns ascend below n");
        }
    }
}

} // namespace

void fuzzMatrix(std::string_view bytes) {
    const std::filesystem::path file = scratch().write("matrix", bytes);
    try {
        const std::vector<double> modes = readNearNull(file, kVectorLength);
        require(!modes.empty() && modes.size() % kVectorLength == 0 && allFinite(modes),
                "near-null vectors are whole and finite");
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): refusing is right for most inputs.
    }
    try {
        const std::vector<double> x = readVector(file, kVectorLength);
        require(x.size() == kVectorLength && allFinite(x), "a vector has n finite numbers");
        require(readVector(scratch().write("x", matrixMarketText(x)), kVectorLength) == x,
                "a written vector reads back");
    } catch (const Error&) {
        if (declaresLargeMatrix(file)) {
            return;
        }
        const Matrix a = readMatrix(file);
        require(allFinite(a.values), "a matrix is finite");
        if (a.format == Format::Csr) {
            requireSortedRows(a);
        }
        multiply(a, std::vector<double>(a.n, 1));
        requirePositiveDiagonal(a, file);
        if (holdsRightHandSide(file)) {
            require(allFinite(readVector(file, a.n)), "a right-hand side is finite");
        }
    }
}

void fuzzNpzMembers(std::string_view parts) {
    const std::vector<std::string> split = splitParts(parts);
    test::Members members;
    for (std::size_t k = 1; k < split.size(); k += 2) {
        members.emplace_back(split[k - 1], split[k]);
    }
    fuzzMatrix(test::zipOf(members));
}

} // namespace solverscope::fuzz
