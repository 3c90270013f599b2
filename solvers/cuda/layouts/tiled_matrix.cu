#include "solvers/cuda/layouts/tiled_matrix.hpp"

#include "solvers/cuda/layouts/device_passes.cuh"

#include <cub/device/device_segmented_radix_sort.cuh>
#include <thrust/binary_search.h>
#include <thrust/execution_policy.h>

#include <algorithm>
#include <bit>
#include <limits>

namespace solverscope::cuda {
namespace {

__device__ Index rowOfEntry(const SparseView& a, Index entry) {
    return static_cast<Index>(
        thrust::upper_bound(thrust::seq, a.rowStarts, a.rowStarts + a.rows, entry) - a.rowStarts -
        1);
}

/// Estimates, from the start of a row, how many of its entries have a line of x to themselves.
struct ScatteredEntries {
    static constexpr Index kLineColumns = 16;
    static constexpr Index kMostSampled = 32;

    SparseView a;

    __device__ std::int64_t operator()(Index row) const {
        const Index* own = a.columns + a.rowStarts[row];
        const Index* above = a.columns + a.rowStarts[max(row - 1, 0)];
        const Index sampled = min(a.length(row), Index{kMostSampled});
        std::int64_t scattered = 0;
        for (Index k = 0; k < sampled; ++k) {
            const Index lowest = own[k] - kLineColumns / 2;
            above = thrust::lower_bound(thrust::seq, above, own, lowest);
            const bool shared =
                (k > 0 && own[k - 1] >= lowest) || (above < own && *above - kLineColumns < lowest);
            scattered += shared ? 0 : 1;
        }
        return scattered * a.length(row) / max(sampled, 1);
    }
};

/// Where an entry of the CSR matrix adds its product.
struct EntrySum {
    Index rowInTile; ///< Its index in sumStarts.
    Index rank = 0;  ///< Among the entries of its row in its step.

    __device__ EntrySum(const SparseView& a, const TiledView& layout, const Index* positions,
                        Index entry) {
        const Index row = rowOfEntry(a, entry);
        rowInTile = row + entry / layout.tileEntries;
        // The columns of a row ascend, and so do their positions.
        const Index stepStart =
            positions[entry] / TiledView::kStepEntries * TiledView::kStepEntries;
        while (entry - rank > a.rowStarts[row] && positions[entry - rank - 1] >= stepStart) {
            ++rank;
        }
    }
};

void sortTiles(const SparseView& a, const TiledView& layout, Index* sortedColumns, Index* positions,
               const SetUpContext& context) {
    const Buffer<Index> starts(layout.tiles, context.scratch);
    const Buffer<Index> sortedEntries(a.entries, context.scratch);
    forEachRow(context, layout.tiles + 1, [=, starts = starts.data()] __device__(Index tile) {
        starts[tile] = min(tile * layout.tileEntries, a.entries);
    });
    forEachRow(context, a.entries, [=] __device__(Index entry) { positions[entry] = entry; });
    const auto columnBits = static_cast<int>(std::bit_width(static_cast<unsigned>(a.columnCount)));
    std::size_t bytes = 0;
    const auto sort = [&](std::byte* storage) {
        check(cub::DeviceSegmentedRadixSort::SortPairs(
                  storage, bytes, a.columns, sortedColumns, positions, sortedEntries.data(),
                  a.entries, layout.tiles, starts.data(), starts.data() + 1, 0, columnBits,
                  context.stream),
              "sorting the tiles");
    };
    sort(nullptr);
    sort(Buffer<std::byte>(static_cast<std::int64_t>(bytes), context.scratch).data());
    forEachRow(context, a.entries, [=, sorted = sortedEntries.data()] __device__(Index position) {
        positions[sorted[position]] = position;
    });
}

void findFirstRows(const SparseView& a, const TiledView& layout, Index* firstRows,
                   const SetUpContext& context) {
    forEachRow(context, layout.tiles + 1, [=] __device__(Index tile) {
        firstRows[tile] = tile == 0 ? 0 : rowOfEntry(a, tile * layout.tileEntries);
    });
}

/// Gives the most sums that a tile has.
int numberSums(const SparseView& a, const TiledView& layout, const Index* positions,
               Index* sumStarts, const SetUpContext& context) {
    const Index count = a.rows + layout.tiles - 1;
    check(cudaMemsetAsync(sumStarts, 0, sizeof(Index) * count, context.stream),
          "clearing counters");
    forEachRow(context, a.entries, [=] __device__(Index entry) {
        const EntrySum sum(a, layout, positions, entry);
        atomicMax(sumStarts + sum.rowInTile, sum.rank + 1);
    });
    context.scan(sumStarts, count);
    const Buffer<int> most = context.zero<int>();
    forEachRow(context, layout.tiles, [=, most = most.data()] __device__(Index tile) {
        atomicMax(most, sumStarts[layout.firstRows[tile + 1] + tile + 1] -
                            sumStarts[layout.firstRows[tile] + tile]);
    });
    return readBack(most.data(), context.stream);
}

/// The columns of 32 entries in sorted order. The padding repeats the last column.
struct ColumnGroups {
    const Index* sortedColumns;
    Index entries;

    [[nodiscard]] __device__ Index column(Index group, int k) const {
        return sortedColumns[min(32 * group + k, entries - 1)];
    }

    [[nodiscard]] __device__ bool isFar(Index group) const {
        return (column(group, 31) - column(group, 0)) >> (32 - TiledView::kSumBits) != 0;
    }
};

/// Leaves in `starts` where each group begins among the far columns, and gives how many those are.
Index numberFarColumns(const ColumnGroups& groups, Index count, Index* starts,
                       const SetUpContext& context) {
    forEachRow(context, count,
               [=] __device__(Index group) { starts[group] = groups.isFar(group) ? 32 : 0; });
    return context.scan(starts, count);
}

/// Turns the starts of numberFarColumns into bases.
void fillBases(const ColumnGroups& groups, Index count, Index* bases, Index* farColumns,
               const SetUpContext& context) {
    forEachRow(context, count, [=] __device__(Index group) {
        const bool far = groups.isFar(group);
        for (int k = 0; far && k < 32; ++k) {
            farColumns[bases[group] + k] = groups.column(group, k);
        }
        bases[group] = far ? ~bases[group] : groups.column(group, 0);
    });
}

void fillEntries(const SparseView& a, const TiledView& layout, const Index* positions,
                 double* values, std::uint32_t* places, const SetUpContext& context) {
    forEachRow(context, layout.paddedEntries, [=] __device__(Index entry) {
        if (entry >= a.entries) {
            values[entry] = 0;
            places[entry] = TiledView::kNoSum;
            return;
        }
        const EntrySum sum(a, layout, positions, entry);
        const Index tile = entry / layout.tileEntries;
        const Index position = positions[entry];
        const Index base = layout.bases[position / 32];
        const auto offset = static_cast<std::uint32_t>(base < 0 ? 0 : a.columns[entry] - base);
        values[position] = a.values[entry];
        places[position] =
            offset << TiledView::kSumBits | (layout.sumStarts[sum.rowInTile] + sum.rank -
                                             layout.sumStarts[layout.firstRows[tile] + tile]);
    });
}

Index wholeRounds(Index entries) {
    return (entries + TiledView::kRoundEntries - 1) / TiledView::kRoundEntries *
           TiledView::kRoundEntries;
}

} // namespace

bool suitsTiles(const SparseView& a, const SetUpContext& context) {
    return a.entries >= 2 * TiledView::kRoundEntries * context.device.multiprocessors &&
           a.entries < std::numeric_limits<Index>::max() / 2 &&
           2 * sumOverRows(context, a.rows, ScatteredEntries{a}) > a.entries;
}

/// The entries as they are sorted within their tiles.
struct TiledMatrix::Order {
    Buffer<Index> sortedColumns;
    Buffer<Index> positions; ///< Of each entry of the CSR matrix.
};

TiledMatrix::TiledMatrix(const SparseView& a, const SetUpContext& context) {
    const int multiprocessors = context.device.multiprocessors;
    const auto room = static_cast<int>(std::min<std::size_t>(
        TiledView::kNoSum,
        (context.device.sharedBytesPerBlock - kFixedSharedBytes) / sizeof(double)));
    // The fewer the tiles, the closer their columns. A row takes about one and a half sums, and
    // a tile never has more sums than entries, so the loop ends.
    int tilesPerBlock = a.rows / (2 * room / 3 * multiprocessors) + 1;
    Order order = cutIntoTiles(a, tilesPerBlock * multiprocessors, context);
    while (m_view.mostSums > room) {
        tilesPerBlock = (tilesPerBlock * m_view.mostSums - 1) / room + 1;
        order = {};
        order = cutIntoTiles(a, tilesPerBlock * multiprocessors, context);
    }
    storeBases(order.sortedColumns.data(), a.entries, context);
    order.sortedColumns = {};
    m_values = {m_view.paddedEntries, context.kept};
    m_places = {m_view.paddedEntries, context.kept};
    m_endSums = {2 * m_view.tiles, context.kept};
    fillEntries(a, m_view, order.positions.data(), m_values.data(), m_places.data(), context);
    m_view.values = m_values.data();
    m_view.places = m_places.data();
    m_view.endSums = m_endSums.data();
    m_view.cachedShare = context.cachedShare(
        static_cast<double>(m_values.bytes() + m_places.bytes()), 5.0 * sizeof(double) * a.rows);
}

TiledMatrix::Order TiledMatrix::cutIntoTiles(const SparseView& a, int tiles,
                                             const SetUpContext& context) {
    m_view.tileEntries = wholeRounds((a.entries - 1) / tiles + 1);
    m_view.paddedEntries = wholeRounds(a.entries);
    m_view.tiles = (a.entries - 1) / m_view.tileEntries + 1;
    m_view.blocks = std::min(m_view.tiles, context.device.multiprocessors);
    m_firstRows = {m_view.tiles, context.kept};
    m_sumStarts = {std::int64_t{a.rows} + m_view.tiles, context.kept};
    m_view.firstRows = m_firstRows.data();
    m_view.sumStarts = m_sumStarts.data();
    findFirstRows(a, m_view, m_firstRows.data(), context);
    Order order{{a.entries, context.scratch}, {a.entries, context.scratch}};
    sortTiles(a, m_view, order.sortedColumns.data(), order.positions.data(), context);
    m_view.mostSums = numberSums(a, m_view, order.positions.data(), m_sumStarts.data(), context);
    context.scratch.trim();
    return order;
}

void TiledMatrix::storeBases(const Index* sortedColumns, Index entries,
                             const SetUpContext& context) {
    const ColumnGroups groups{sortedColumns, entries};
    const Index count = m_view.paddedEntries / 32;
    m_bases = {count, context.kept};
    m_farColumns = {numberFarColumns(groups, count, m_bases.data(), context), context.kept};
    fillBases(groups, count, m_bases.data(), m_farColumns.data(), context);
    m_view.bases = m_bases.data();
    m_view.farColumns = m_farColumns.data();
}

} // namespace solverscope::cuda
