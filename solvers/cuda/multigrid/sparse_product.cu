// A group of lanes collects a row of the product in a hash table in shared memory. A first round
// counts the columns of each row, and hands the rows that overflow their table to a tier with
// larger ones. A second round sums the values.

#include "solvers/cuda/multigrid/sparse_product.hpp"

#include "solvers/cuda/kernels/reduce.cuh"
#include "solvers/cuda/layouts/device_passes.cuh"

#include <algorithm>
#include <array>
#include <bit>

namespace solverscope::cuda {
namespace {

constexpr Index kEmptySlot = -1;
constexpr std::array kTableSlots{32, 128, 512, 2 * kLongestProductRow};
constexpr std::size_t kSlotBytes = sizeof(Index) + sizeof(double);
constexpr std::size_t kTableBytesPerBlock = std::size_t{48} << 10;

struct Tier {
    SparseView a;
    SparseView b;
    ProductRules rules;
    const Index* rows; ///< Null stands for all.
    Index rowCount;
    int slots;
    int lanes;
    Index longestRow;
};

/// The groups of a warp stay in step, so every lane of it has to make every call.
template <bool WithValues>
struct RowTable {
    const Tier& tier;
    int lane;
    unsigned groupLanes;
    Index* columns;
    double* sums;

    __device__ explicit RowTable(const Tier& given)
        : tier(given), lane(static_cast<int>(threadIdx.x) % given.lanes),
          groupLanes(kWholeWarp >> (32 - given.lanes) << (threadIdx.x % 32 - lane)) {
        extern __shared__ double tableMemory[];
        const unsigned first = threadIdx.x / tier.lanes * tier.slots;
        const unsigned all = blockDim.x / tier.lanes * tier.slots;
        sums = tableMemory + first;
        columns = reinterpret_cast<Index*>(tableMemory + (WithValues ? all : 0)) + first;
    }

    /// Gives 1 for a new column, and a count beyond any limit if the table is full.
    __device__ int insert(Index column, double term) const {
        unsigned slot = static_cast<unsigned>(column) * 2654435761U >> 16;
        for (int probe = 0; probe < tier.slots; ++probe, ++slot) {
            slot &= tier.slots - 1;
            const Index before = atomicCAS(columns + slot, kEmptySlot, column);
            if (before == kEmptySlot || before == column) {
                if constexpr (WithValues) {
                    sums[slot] += term;
                }
                return before == kEmptySlot ? 1 : 0;
            }
        }
        return tier.slots;
    }

    /// Gives the number of columns, or some number beyond the tier's limit. A negative row is
    /// empty.
    __device__ int collect(Index row) const {
        const SparseView& a = tier.a;
        const SparseView& b = tier.b;
        __syncwarp();
        for (int slot = lane; slot < tier.slots; slot += tier.lanes) {
            columns[slot] = kEmptySlot;
            if constexpr (WithValues) {
                sums[slot] = 0;
            }
        }
        __syncwarp();
        int added = 0;
        Index end = row >= 0 ? a.rowStarts[row + 1] : 0;
        for (Index first = row >= 0 ? a.rowStarts[row] : 0; __any_sync(kWholeWarp, first < end);
             first += tier.lanes) {
            const bool has = first + lane < end;
            const Index middle = has ? a.columns[first + lane] : 0;
            const double factor = WithValues && has ? a.values[first + lane] : 0;
            const Index from = has ? b.rowStarts[middle] : 0;
            const Index to = has ? b.rowStarts[middle + 1] : 0;
            for (int k = 0; k < tier.lanes && __any_sync(kWholeWarp, first + k < end); ++k) {
                const double shared =
                    WithValues ? __shfl_sync(kWholeWarp, factor, k, tier.lanes) : 0;
                const Index last = __shfl_sync(kWholeWarp, to, k, tier.lanes);
                for (Index m = __shfl_sync(kWholeWarp, from, k, tier.lanes) + lane;
                     m < last && added <= tier.longestRow; m += tier.lanes) {
                    added += insert(b.columns[m], WithValues ? shared * b.values[m] : 0);
                }
                __syncwarp();
            }
            if (!WithValues && groupSum(added, tier.lanes) > tier.longestRow) {
                end = 0;
            }
        }
        return groupSum(added, tier.lanes);
    }

    /// Moves the used slots to the front.
    __device__ void compact() const {
        int used = 0;
        for (int slot = lane; slot < tier.slots; slot += tier.lanes) {
            const Index column = columns[slot];
            const double sum = sums[slot];
            const unsigned filled = __ballot_sync(kWholeWarp, column != kEmptySlot) & groupLanes;
            __syncwarp();
            if (column != kEmptySlot) {
                const int place = used + __popc(filled & ((1U << threadIdx.x % 32) - 1));
                columns[place] = column;
                sums[place] = sum;
            }
            used += __popc(filled);
        }
        __syncwarp();
    }

    /// The calling group's row of the tier, or -1.
    [[nodiscard]] __device__ Index ownRow() const {
        const std::int64_t index =
            (std::int64_t{blockIdx.x} * blockDim.x + threadIdx.x) / tier.lanes;
        return index >= tier.rowCount ? -1
               : tier.rows != nullptr ? tier.rows[index]
                                      : static_cast<Index>(index);
    }
};

__global__ void countProductRows(const __grid_constant__ Tier tier, Index* counts,
                                 Index* longerRows, Index* longerCount) {
    const RowTable<false> table(tier);
    const Index row = table.ownRow();
    const int count = table.collect(row >= 0 && tier.rules.wants(row) ? row : -1);
    if (row >= 0 && table.lane == 0) {
        counts[row] = count;
        if (count > tier.longestRow) {
            longerRows[atomicAdd(longerCount, 1)] = row;
        }
    }
}

__global__ void sumProductRows(const __grid_constant__ Tier tier, const Index* starts,
                               Index* columns, double* values) {
    const RowTable<true> table(tier);
    const Index row = table.ownRow();
    const Index length = row >= 0 ? starts[row + 1] - starts[row] : 0;
    const bool due = length > 0 && length <= tier.longestRow;
    if (__any_sync(kWholeWarp, due) == 0) {
        return;
    }
    const int count = table.collect(due ? row : -1);
    table.compact();
    for (int k = table.lane; k < count; k += tier.lanes) {
        int place = tier.rules.sortsColumns ? 0 : k;
        for (int other = 0; tier.rules.sortsColumns && other < count; ++other) {
            place += table.columns[other] < table.columns[k] ? 1 : 0;
        }
        columns[starts[row] + place] = table.columns[k];
        values[starts[row] + place] = table.sums[k];
    }
}

template <class... Arguments>
void launchTier(void (*kernel)(Tier, Arguments...), const Tier& tier, std::size_t slotBytes,
                cudaStream_t stream, std::type_identity_t<Arguments>... arguments) {
    const int groups = std::min(kBlockThreads / tier.lanes,
                                static_cast<int>(kTableBytesPerBlock / (tier.slots * kSlotBytes)));
    kernel<<<(tier.rowCount - 1) / groups + 1, groups * tier.lanes, groups * tier.slots * slotBytes,
             stream>>>(tier, arguments...);
}

struct CountOfRow {
    const Index* counts;
    __device__ Index operator()(Index row) const { return counts[row]; }
};

} // namespace

std::optional<SparseMatrix> multiplySparse(const SparseView& a, const SparseView& b,
                                           const ProductRules& rules, const SetUpContext& context) {
    SparseMatrix out(a.rows, b.columnCount, context.scratch);
    Index* starts = out.rowStarts.data();
    // The lanes of a group share a row of B.
    const auto lanes = static_cast<int>(std::bit_ceil(static_cast<unsigned>(b.entries / b.rows)));
    std::vector<Tier> tiers;
    std::vector<Buffer<Index>> longerRows;
    for (Index left = a.rows; left > 0;) {
        if (tiers.size() == kTableSlots.size()) {
            return std::nullopt;
        }
        const int slots = kTableSlots[tiers.size()];
        const Tier& tier = tiers.emplace_back(
            Tier{a, b, rules, longerRows.empty() ? nullptr : longerRows.back().data(), left, slots,
                 std::clamp(std::max(lanes, slots / 16), 4, 32),
                 std::min(3 * slots / 4, kLongestProductRow)});
        const Buffer<Index> longerCount = context.zero<Index>();
        launchTier(countProductRows, tier, sizeof(Index), context.stream, starts,
                   longerRows.emplace_back(left, context.scratch).data(), longerCount.data());
        left = readBack(longerCount.data(), context.stream);
    }
    if (sumOverRows(context, a.rows, CountOfRow{starts}) > rules.mostEntries) {
        return std::nullopt;
    }
    out.reserve(context.scan(starts, a.rows), context.scratch);
    for (const Tier& tier : tiers) {
        launchTier(sumProductRows, tier, kSlotBytes, context.stream, starts, out.columns.data(),
                   out.values.data());
    }
    return out;
}

} // namespace solverscope::cuda
