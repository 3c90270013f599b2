#include "solvers/problems/assembly.hpp"

#include "solvers/problems/large_array.hpp"
#include "solvers/problems/symmetry.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace solverscope {
namespace {

Matrix scatterByRow(Index n, const Triplets& triplets, bool mirror) {
    Matrix a{.format = Format::Csr, .n = n};
    // Row counts are stored two places ahead, so that filling leaves each start in its own place.
    a.rowStarts.assign(static_cast<std::size_t>(n) + 2, 0);
    const std::size_t count = triplets.values.size();
    for (std::size_t k = 0; k < count; ++k) {
        ++a.rowStarts[triplets.rows[k] + 2];
        if (mirror && triplets.rows[k] != triplets.columns[k]) {
            ++a.rowStarts[triplets.columns[k] + 2];
        }
    }
    std::partial_sum(a.rowStarts.begin(), a.rowStarts.end(), a.rowStarts.begin());
    const auto nnz = static_cast<std::size_t>(a.rowStarts.back());
    reserveLarge(a.columns, nnz);
    reserveLarge(a.values, nnz);
    a.columns.resize(nnz);
    a.values.resize(nnz);
    a.rowStarts.pop_back();
    const auto place = [&a](Index row, Index column, double value) {
        const Index at = a.rowStarts[row + 1]++;
        a.columns[at] = column;
        a.values[at] = value;
    };
    for (std::size_t k = 0; k < count; ++k) {
        place(triplets.rows[k], triplets.columns[k], triplets.values[k]);
        if (mirror && triplets.rows[k] != triplets.columns[k]) {
            place(triplets.columns[k], triplets.rows[k], triplets.values[k]);
        }
    }
    return a;
}

void sortAndMergeRows(Matrix& a) {
    std::vector<std::tuple<Index, Index, double>> row; // The position keeps duplicates in order.
    Index kept = 0;
    for (Index i = 0, begin = 0; i < a.n; ++i) {
        const Index end = a.rowStarts[i + 1];
        const auto first = a.columns.begin() + begin;
        const auto last = a.columns.begin() + end;
        if (kept == begin && std::adjacent_find(first, last, std::greater_equal()) == last) {
            kept = begin = end;
            continue;
        }
        row.clear();
        for (; begin < end; ++begin) {
            row.emplace_back(a.columns[begin], begin, a.values[begin]);
        }
        std::ranges::sort(row);
        for (const auto& [column, position, value] : row) {
            if (kept > a.rowStarts[i] && a.columns[kept - 1] == column) {
                a.values[kept - 1] += value;
            } else {
                a.columns[kept] = column;
                a.values[kept++] = value;
            }
        }
        a.rowStarts[i + 1] = kept;
    }
    a.columns.resize(static_cast<std::size_t>(kept));
    a.values.resize(a.columns.size());
}

/// Where each major index starts, if the entries ascend strictly by major and then minor index.
std::optional<std::vector<Index>> startsIfSorted(Index n, const std::vector<Index>& major,
                                                 const std::vector<Index>& minor) {
    std::vector<Index> starts(static_cast<std::size_t>(n) + 1);
    std::int64_t previous = -1;
    for (std::size_t k = 0; k < major.size(); ++k) {
        const std::int64_t position = std::int64_t{major[k]} << 32 | minor[k];
        if (position <= previous) {
            return std::nullopt;
        }
        previous = position;
        starts[major[k] + 1] = static_cast<Index>(k + 1);
    }
    // An empty row ends where the one before it does.
    std::partial_sum(starts.begin(), starts.end(), starts.begin(),
                     [](Index before, Index own) { return std::max(before, own); });
    return starts;
}

/// Most programs write a matrix row by row or column by column. If it equals its transpose, either
/// order is CSR already. Otherwise the triplets stay as they were.
std::optional<Matrix> adoptSymmetric(Index n, Triplets& triplets) {
    for (const auto& [major, minor] : {std::pair{&triplets.rows, &triplets.columns},
                                       std::pair{&triplets.columns, &triplets.rows}}) {
        if (auto starts = startsIfSorted(n, *major, *minor)) {
            Matrix a{Format::Csr, n, std::move(triplets.values), std::move(*starts),
                     std::move(*minor)};
            if (isExactlySymmetric(a)) {
                return a;
            }
            triplets.values = std::move(a.values);
            *minor = std::move(a.columns);
        }
    }
    return std::nullopt;
}

} // namespace

Assembled assembleCsr(Index n, Triplets triplets, bool mirror) {
    if (auto adopted = mirror ? std::nullopt : adoptSymmetric(n, triplets)) {
        return {std::move(*adopted), true};
    }
    Matrix a = scatterByRow(n, triplets, mirror);
    triplets = {};
    sortAndMergeRows(a);
    return {std::move(a), mirror};
}

} // namespace solverscope
