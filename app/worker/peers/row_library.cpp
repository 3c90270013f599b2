#include "app/worker/peers/row_library.hpp"

#include <fmt/core.h>

#include <utility>

namespace solverscope {

RowBlock rowsOf(const Matrix& a, Index first, Index end) {
    RowBlock block{.n = a.n, .firstRow = first, .rowStarts = {0}};
    if (a.format == Format::Csr) {
        const Index offset = a.rowStarts[first];
        block.columns.assign(a.columns.begin() + offset, a.columns.begin() + a.rowStarts[end]);
        block.values.assign(a.values.begin() + offset, a.values.begin() + a.rowStarts[end]);
        for (Index row = first; row < end; ++row) {
            block.rowStarts.push_back(a.rowStarts[row + 1] - offset);
        }
        return block;
    }
    for (std::int64_t row = first; row < end; ++row) {
        for (Index column = 0; column < a.n; ++column) {
            if (const double value = a.values[row * a.n + column]; value != 0 || row == column) {
                block.columns.push_back(column);
                block.values.push_back(value);
            }
        }
        if (!std::in_range<Index>(block.values.size())) {
            throw Error("the dense matrix has too many entries to be given to this library as CSR");
        }
        block.rowStarts.push_back(static_cast<Index>(block.values.size()));
    }
    return block;
}

Index blockSizeOf(const PrepareRequest& request, Index n) {
    const auto setting = request.settings.find("block-size");
    const Index size = setting == request.settings.end() ? 1 : std::stoi(setting->second);
    if (size < 1 || n % size != 0) {
        throw Error(fmt::format("block-size {} does not divide the {} unknowns", size, n));
    }
    return size;
}

} // namespace solverscope
