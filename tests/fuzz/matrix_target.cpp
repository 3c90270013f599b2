#include "tests/fuzz/targets.hpp"

#include "solvers/problems/formats/matrix_market.hpp"
#include "solvers/problems/formats/npy.hpp"
#include "solvers/problems/input/size_guard.hpp"
#include "solvers/problems/input/text_start.hpp"
#include "solverscope/error.hpp"
#include "solverscope/files.hpp"
#include "solverscope/problems.hpp"

#include <algorithm>
#include <cmath>

namespace solverscope::fuzz {
namespace {

/// The length of the vectors among the seeds.
constexpr Index kVectorLength = 3;

/// A header may ask for all of the machine's memory, which is allowed and would stall the fuzzer.
bool declaresLargeMatrix(const std::filesystem::path& path) {
    InputFile file(path);
    double rows = 0;
    double entries = 0;
    if (isNpy(file)) {
        const std::vector<double> shape = readNpyHeader(file).shape;
        rows = shape.empty() ? 0 : shape[0];
        entries = rows * rows;
    } else if (const TextStart start = readTextStart(file); start.isBanner) {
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
    return rows + entries > 1e5 && !sizeProblem(Format::Dense, rows, entries);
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
    }
}

} // namespace solverscope::fuzz
