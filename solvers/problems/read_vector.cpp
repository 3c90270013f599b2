#include "solverscope/files.hpp"

#include "solvers/problems/formats/matrix_market.hpp"
#include "solvers/problems/formats/npy.hpp"
#include "solvers/problems/formats/plain_vector.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace solverscope {
namespace {

void requireVectorShape(const InputFile& file, const std::vector<double>& shape, Index n) {
    if (std::ranges::count_if(shape, [](double size) { return size != 1; }) > 1) {
        file.fail(fmt::format("expected a vector, but this is {}", fmt::join(shape, " x ")));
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

std::vector<double> readMarketVector(InputFile& file, std::string_view banner, Index n) {
    const MarketHeader header = readMarketHeader(file, banner);
    requireVectorShape(file, {header.rows, header.columns}, n);
    if (header.entries > 0x1p53) {
        file.fail(fmt::format("{} entries cannot be right for this vector", header.entries));
    }
    std::vector<double> values(static_cast<std::size_t>(n));
    readMarketEntries(file, header, [&](std::int64_t row, std::int64_t column, double value) {
        double& element = values[row + column];
        element = header.coordinate ? element + value : value;
        if (std::isinf(element)) {
            file.fail("duplicates add up to infinity");
        }
    });
    return values;
}

} // namespace

std::vector<double> readVector(const std::filesystem::path& file, Index n) {
    InputFile input(file);
    if (isNpy(input)) {
        const NpyHeader header = readNpyHeader(input);
        requireVectorShape(input, header.shape, n);
        return readNpyValues(input, header, static_cast<std::size_t>(n));
    }
    const TextStart start = readTextStart(input);
    return start.isBanner ? readMarketVector(input, start.line, n)
                          : readPlainVector(input, start, n);
}

} // namespace solverscope
