#pragma once

// The forms in which the kernels read a matrix that does not fit on the chip.

#include "solvers/core/portable.hpp"
#include "solverscope/matrix.hpp"

#include <cstddef>

namespace solverscope::cuda {

/// What a slice stores. In the first two, step k holds only the lanes that have a kth entry, so
/// nothing is padded.
enum class SliceKind : std::uint8_t {
    Near,      ///< The values, and then their columns in 16 bits, counted from `base`.
    Far,       ///< The same in 32 bits.
    Diagonals, ///< 32 values for each diagonal, and then a Diagonal for each.
    Stencil,   ///< The same with one value for each diagonal, which all its rows share.
};

struct alignas(8) Diagonal {
    Index offset;       ///< The column less the row.
    std::uint32_t rows; ///< A bit for each lane that has this entry.
};

/// The entries that one warp multiplies: some whole rows, or a chunk of one long row.
struct alignas(16) WarpSlice {
    std::uint32_t start; ///< In the storage, in units of kSliceAlignment.
    Index base;
    Index values; ///< How many it stores.
    std::uint8_t width;
    SliceKind kind;

    [[nodiscard]] SOLVERSCOPE_PORTABLE bool banded() const { return kind >= SliceKind::Diagonals; }

    [[nodiscard]] SOLVERSCOPE_PORTABLE unsigned bytes(unsigned valueBytes) const {
        const auto count = static_cast<unsigned>(values);
        return count * valueBytes + (banded() ? width * unsigned{sizeof(Diagonal)}
                                              : count * (kind == SliceKind::Near ? 2 : 4));
    }
};

inline constexpr std::size_t kSliceAlignment = 32;
inline constexpr Index kChunkEntries = 512;
/// In place of a lane's length: its row is cut into chunks.
inline constexpr int kLongRow = 255;

/// A CSR matrix in slices. Long rows are cut into chunks, so every warp has about the same work.
/// The chunks are multiplied in a stage of their own, before the rows.
struct SlicedView {
    const WarpSlice* slices = nullptr; ///< Those of rows, then the chunks. Null if there are none.
    const std::uint8_t* lengths = nullptr; ///< 32 for each slice.
    const std::byte* storage = nullptr;
    const Index* chunkStarts = nullptr; ///< For each row and one more, if there are chunks.
    double* chunkSums = nullptr;
    Index rows = 0;
    Index rowSlices = 0;
    Index chunks = 0;
    bool prefetches = false; ///< For a square matrix whose vectors do not stay in L2.
    int laneShift = 0;       ///< A row has 2 to this power lanes.
    float cachedShare = 1;   ///< The part of it that should stay in L2. The rest is evicted first.
};

/// A CSR matrix whose columns are scattered, cut into tiles with equally many entries. A tile is
/// sorted by column, so that the lanes of a warp find their factors in few lines of x. One block
/// multiplies it, a step at a time, and adds the products to sums in shared memory. A row has as
/// many sums as it has entries in one step, so no two entries of a step share a sum.
struct TiledView {
    static constexpr int kThreads = 512;
    static constexpr int kStepEntries = 2 * kThreads;
    /// The entries whose loads are in flight together. Each tile is a whole number of rounds.
    static constexpr int kRoundEntries = 2 * kStepEntries;
    static constexpr int kSumBits = 14;
    /// The sum of an entry that only fills up the last round.
    static constexpr unsigned kNoSum = (1U << kSumBits) - 1;

    int tiles = 0; ///< 0 if there are none.
    int blocks = 0;
    Index tileEntries = 0;
    Index paddedEntries = 0;
    int mostSums = 0; ///< Of one tile.
    const double* values = nullptr;
    /// For each entry, its sum in the low bits, and its column less the base above them.
    const std::uint32_t* places = nullptr;
    /// For each 32 entries. If their columns lie too far apart, it is ~k, and they are the 32 from
    /// farColumns[k] on.
    const Index* bases = nullptr;
    const Index* farColumns = nullptr;
    /// For each tile and one more. Tile t has the rows from firstRows[t] to firstRows[t + 1], both
    /// included, and shares those two with its neighbours.
    const Index* firstRows = nullptr;
    const Index* sumStarts = nullptr; ///< At row + tile, counted on through all the tiles.
    double* endSums = nullptr;        ///< What each tile adds to its first row and to its last.
    float cachedShare = 1;

    [[nodiscard]] SOLVERSCOPE_PORTABLE std::size_t sharedBytes() const {
        return 2 * sizeof(double) * static_cast<std::size_t>((mostSums + 1) / 2);
    }
};

/// The lower triangle of a dense matrix, in strips of kStripColumns. Each strip starts with its
/// whole diagonal block, and is cut into units of kUnitRows. A block takes a run of units. In a
/// stage before the rows are summed, it leaves what they add to their rows and to their columns.
struct TriangleView {
    static constexpr int kStripColumns = 128;
    static constexpr int kUnitRows = 4;
    static constexpr int kUnitValues = kStripColumns * kUnitRows;

    Index n = 0; ///< 0 if the whole matrix is read.
    int unitsPerBlock = 0;
    const double* packed = nullptr; ///< The units in the order of reading, if there is such a copy.
    double* rowSums = nullptr;      ///< n for each strip.
    double* columnSums = nullptr; ///< kStripColumns for each sum of a block's and a strip's index.
    bool exact = false;           ///< The matrix equals its transpose, bit for bit.
    float cachedShare = 1;

    [[nodiscard]] SOLVERSCOPE_PORTABLE int strips() const {
        return (n + kStripColumns - 1) / kStripColumns;
    }

    [[nodiscard]] SOLVERSCOPE_PORTABLE int firstUnit(int strip) const {
        return strip * ((n + kUnitRows - 1) / kUnitRows) -
               strip * (strip - 1) / 2 * (kStripColumns / kUnitRows);
    }

    [[nodiscard]] SOLVERSCOPE_PORTABLE int units() const { return firstUnit(strips()); }
    [[nodiscard]] SOLVERSCOPE_PORTABLE int blocks() const {
        return (units() + unitsPerBlock - 1) / unitsPerBlock;
    }

    [[nodiscard]] SOLVERSCOPE_PORTABLE int stripOf(int unit) const {
        int strip = 0;
        while (firstUnit(strip + 1) <= unit) {
            ++strip;
        }
        return strip;
    }
};

} // namespace solverscope::cuda
