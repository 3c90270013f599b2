#include "solvers/cuda/layouts/sliced_matrix.hpp"

#include "solvers/cuda/kernels/reduce.cuh"
#include "solvers/cuda/layouts/device_passes.cuh"

#include <algorithm>

namespace solverscope::cuda {
namespace {

struct SliceSource {
    SparseView a;
    Scaling scaling;
    SlicedView layout;
    Index longestRow; ///< Of those that are not cut into chunks.
};

/// The entries of the CSR matrix that one lane of a slice takes.
struct LaneEntries {
    Index row = 0;
    Index first = 0;
    int stride = 1;
    int length = 0;
    bool isLong = false;

    __device__ LaneEntries(const SliceSource& source, Index slice) {
        const SparseView& a = source.a;
        const SlicedView& layout = source.layout;
        const auto lane = static_cast<int>(threadIdx.x % 32);
        Index end = 0;
        if (slice < layout.rowSlices) {
            stride = 1 << layout.laneShift;
            row = slice * (32 / stride) + lane / stride;
            isLong = row < a.rows && a.length(row) > source.longestRow;
            if (row < a.rows && !isLong) {
                first = a.rowStarts[row] + lane % stride;
                end = a.rowStarts[row + 1];
            }
        } else {
            const Index chunk = slice - layout.rowSlices;
            for (Index after = a.rows; after - row > 1;) {
                const Index middle = row + (after - row) / 2;
                (layout.chunkStarts[middle] <= chunk ? row : after) = middle;
            }
            const Index start =
                a.rowStarts[row] + (chunk - layout.chunkStarts[row]) * kChunkEntries;
            stride = 32;
            first = start + lane;
            end = start + min(kChunkEntries, a.rowStarts[row + 1] - start);
        }
        length = first < end ? (end - first + stride - 1) / stride : 0;
    }
};

template <class Combine>
__device__ int acrossWarp(int value, Combine combine) {
    for (int distance = 16; distance > 0; distance /= 2) {
        value = combine(value, __shfl_xor_sync(kWholeWarp, value, distance));
    }
    return value;
}

/// Calls `visit(k, diagonal, value, leadersValue)` for each entry of the slice's longest row, with
/// this lane's value on that diagonal or else 0. Gives whether that took every entry of the slice.
template <class Value, class Visit>
__device__ bool forEachDiagonal(const SliceSource& source, const LaneEntries& own, int width,
                                Visit visit) {
    const int leader = __ffs(static_cast<int>(__ballot_sync(kWholeWarp, own.length == width))) - 1;
    int taken = 0;
    for (int k = 0; k < width; ++k) {
        const Index column = taken < own.length ? source.a.columns[own.first + taken] : 0;
        const Index offset = __shfl_sync(kWholeWarp, column - own.row, leader);
        const bool has = taken < own.length && column - own.row == offset;
        const Value value = has ? static_cast<Value>(source.scaling.apply(
                                      source.a.values[own.first + taken], own.row, column))
                                : 0;
        taken += has ? 1 : 0;
        visit(k, Diagonal{offset, __ballot_sync(kWholeWarp, has)}, value,
              __shfl_sync(kWholeWarp, value, leader));
    }
    return __all_sync(kWholeWarp, taken == own.length) != 0;
}

/// The indexes of a slice start on a multiple of 8 bytes.
template <class Value>
__device__ Index roundedValues(Index count) {
    return sizeof(Value) == 8 ? count : count + count % 2;
}

/// Chooses each slice's kind, and gives its size in `sizes`.
template <class Value>
__global__ void __launch_bounds__(kBlockThreads)
    shapeSlices(const __grid_constant__ SliceSource source, WarpSlice* slices,
                std::uint8_t* lengths, Index* sizes) {
    const auto index = static_cast<Index>(blockIdx.x * (kBlockThreads / 32) + threadIdx.x / 32);
    const unsigned lane = threadIdx.x % 32;
    if (index >= source.layout.rowSlices + source.layout.chunks) {
        return;
    }
    const LaneEntries own(source, index);
    lengths[std::int64_t{32} * index + lane] = own.isLong ? kLongRow : own.length;
    const Index* columns = source.a.columns + own.first;
    const auto largest = [](int a, int b) { return max(a, b); };
    const int width = acrossWarp(own.length, largest);
    const int entries = acrossWarp(own.length, [](int a, int b) { return a + b; });
    const Index lowest = -acrossWarp(own.length > 0 ? -columns[0] : -source.a.columnCount, largest);
    const Index highest =
        acrossWarp(own.length > 0 ? columns[(own.length - 1) * own.stride] : 0, largest);
    const bool near = highest - lowest <= 0xffff;
    WarpSlice slice{0, lowest, roundedValues<Value>(entries), static_cast<std::uint8_t>(width),
                    near ? SliceKind::Near : SliceKind::Far};

    bool constant = true;
    if (own.stride == 1 &&
        forEachDiagonal<Value>(
            source, own, width, [&](int, Diagonal diagonal, Value value, Value leaders) {
                constant = constant && (value == leaders || (diagonal.rows >> lane & 1) == 0);
            })) {
        constant = __all_sync(kWholeWarp, constant) != 0;
        const WarpSlice banded{0, 32 * index, roundedValues<Value>(constant ? width : 32 * width),
                               slice.width, constant ? SliceKind::Stencil : SliceKind::Diagonals};
        if (banded.bytes(sizeof(Value)) < slice.bytes(sizeof(Value))) {
            slice = banded;
        }
    }
    if (lane == 0) {
        slices[index] = slice;
        sizes[index] = static_cast<Index>((slice.bytes(sizeof(Value)) + kSliceAlignment - 1) /
                                          kSliceAlignment);
    }
}

template <class Value>
__global__ void __launch_bounds__(kBlockThreads)
    fillSlices(const __grid_constant__ SliceSource source, WarpSlice* slices, const Index* starts,
               std::byte* storage) {
    const auto index = static_cast<Index>(blockIdx.x * (kBlockThreads / 32) + threadIdx.x / 32);
    const unsigned lane = threadIdx.x % 32;
    if (index >= source.layout.rowSlices + source.layout.chunks) {
        return;
    }
    const LaneEntries own(source, index);
    const WarpSlice slice = slices[index];
    __syncwarp();
    if (lane == 0) {
        slices[index].start = starts[index];
    }
    auto* values = reinterpret_cast<Value*>(storage + kSliceAlignment * starts[index]);
    void* indexes = values + slice.values;
    if (slice.banded()) {
        forEachDiagonal<Value>(source, own, slice.width,
                               [&](int k, Diagonal diagonal, Value value, Value leaders) {
                                   if (lane == 0) {
                                       static_cast<Diagonal*>(indexes)[k] = diagonal;
                                   }
                                   if (slice.kind == SliceKind::Diagonals) {
                                       values[32 * k + lane] = value;
                                   } else if (lane == 0) {
                                       values[k] = leaders;
                                   }
                               });
        return;
    }
    const auto storeOffset = [&](int place, Index offset) {
        if (slice.kind == SliceKind::Near) {
            static_cast<std::uint16_t*>(indexes)[place] = static_cast<std::uint16_t>(offset);
        } else {
            static_cast<Index*>(indexes)[place] = offset;
        }
    };
    int step = 0;
    for (int k = 0; k < slice.width; ++k) {
        const unsigned present = __ballot_sync(kWholeWarp, k < own.length);
        if (k < own.length) {
            const int place = step + __popc(present & ((1U << lane) - 1));
            const Index entry = own.first + k * own.stride;
            const Index column = source.a.columns[entry];
            values[place] =
                static_cast<Value>(source.scaling.apply(source.a.values[entry], own.row, column));
            storeOffset(place, column - slice.base);
        }
        step += __popc(present);
    }
    // The product also loads the padding, and what its offset points at.
    if (lane == 0 && step < slice.values) {
        values[step] = 0;
        storeOffset(step, 0);
    }
}

struct ChunkCounter {
    SliceSource source;
    Index* counts;

    __device__ Index operator()(Index row) const {
        const Index length = source.a.length(row);
        const Index count = length > source.longestRow ? (length - 1) / kChunkEntries + 1 : 0;
        if (counts != nullptr) {
            counts[row] = count;
        }
        return count;
    }
};

/// A row gets more lanes while they would still have many entries, until there are `threads`.
SliceSource sourceFor(const SparseView& a, const Scaling& scaling, double threads) {
    const double length = static_cast<double>(a.entries) / a.rows;
    int shift = 0;
    while (shift < 5 && length > (8 << shift) && 1.0 * a.rows * (1 << shift) < threads) {
        ++shift;
    }
    const Index perLane = std::clamp<Index>(4 * ((a.entries / a.rows) >> shift), 32, kLongRow - 1);
    return {a,
            scaling,
            {.rows = a.rows, .rowSlices = (a.rows - 1) / (32 >> shift) + 1, .laneShift = shift},
            perLane << shift};
}

} // namespace

template <class Value>
SlicedMatrix<Value>::SlicedMatrix(const SparseView& a, const Scaling& scaling,
                                  const SetUpContext& context) {
    SliceSource source = sourceFor(a, scaling, 4096.0 * context.device.multiprocessors);
    SlicedView& layout = source.layout;
    if (sumOverRows(context, a.rows, ChunkCounter{source, nullptr}) > 0) {
        // Among unequal rows, more lanes to a row leave fewer of them idle.
        source = sourceFor(a, scaling, HUGE_VAL);
        m_chunkStarts = {a.rows, context.kept};
        forEachRow(context, a.rows, ChunkCounter{source, m_chunkStarts.data()});
        layout.chunks = context.scan(m_chunkStarts.data(), a.rows);
        m_chunkSums = {layout.chunks, context.kept};
        layout.chunkStarts = m_chunkStarts.data();
        layout.chunkSums = m_chunkSums.data();
    }
    const Index count = layout.rowSlices + layout.chunks;
    const int blocks = (count - 1) / (kBlockThreads / 32) + 1;
    context.scratch.trim();
    m_slices = {count, context.kept};
    m_lengths = {std::int64_t{32} * count, context.kept};
    const Buffer<Index> starts(count, context.scratch);
    shapeSlices<Value><<<blocks, kBlockThreads, 0, context.stream>>>(
        source, m_slices.data(), m_lengths.data(), starts.data());
    m_storage = {static_cast<std::int64_t>(kSliceAlignment * context.scan(starts.data(), count)),
                 context.kept};
    fillSlices<Value><<<blocks, kBlockThreads, 0, context.stream>>>(
        source, m_slices.data(), starts.data(), m_storage.data());
    layout.slices = m_slices.data();
    layout.lengths = m_lengths.data();
    layout.storage = m_storage.data();
    layout.cachedShare =
        context.cachedShare(static_cast<double>(bytes()), 5.0 * sizeof(Value) * a.rows);
    m_view = layout;
}

template class SlicedMatrix<double>;
template class SlicedMatrix<float>;

} // namespace solverscope::cuda
