#include "solvers/cpu/slice_shapes.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <span>

namespace solverscope::cpu {
namespace {

constexpr auto kHeight = static_cast<Index>(kPanelRows);

/// A value that needs a gather costs about this many that do not, in time and in bytes.
constexpr double kGatherCost = 1.6;

class SliceShaper {
public:
    SliceShaper(const SparseView& a, SliceShapes& shapes) : m_a(a), m_shapes(shapes) {}

    void addWindow(Index first, Index end) {
        m_window = first;
        m_end = end;
        m_left.clear();
        for (Index row = first; row < end; row += kHeight) {
            if (row + kHeight > end || !addShared(row)) {
                for (Index lane = 0; lane < kHeight; ++lane) {
                    m_left.push_back(static_cast<std::uint8_t>(row - first + lane));
                }
            }
        }
        sortLeftByLength();
        for (std::size_t k = 0; k < m_left.size(); k += kPanelRows) {
            addGathered(std::span(m_left).subspan(k, kPanelRows));
        }
    }

private:
    [[nodiscard]] std::span<const Index> columnsOf(Index row) const {
        return row < m_end ? std::span(m_a.columns + m_a.rowStarts[row],
                                       m_a.columns + m_a.rowStarts[row + 1])
                           : std::span<const Index>();
    }

    /// Adds the row's columns, less `shift`, to the pattern.
    void widenPattern(Index row, Index shift) {
        auto known = m_pattern.begin();
        for (const Index column : columnsOf(row)) {
            while (known != m_pattern.end() && *known < column - shift) {
                ++known;
            }
            if (known == m_pattern.end() || *known != column - shift) {
                known = m_pattern.insert(known, column - shift);
            }
            ++known;
        }
    }

    /// Finds the indexes that the rows would share; false if they exceed `limit` or lead outside x.
    bool findPattern(SliceKind kind, Index first, double limit) {
        m_pattern.clear();
        for (Index lane = 0; lane < kHeight; ++lane) {
            widenPattern(first + lane, first + (kind == SliceKind::Diagonals ? lane : 0));
            if (static_cast<double>(m_pattern.size()) > limit) {
                return false;
            }
        }
        return kind == SliceKind::Columns ||
               (first + m_pattern.front() >= 0 &&
                first + m_pattern.back() + kHeight <= m_a.columnCount);
    }

    bool addShared(Index first) {
        constexpr double kWidestPattern = 1024;
        const Index entries = m_a.rowStarts[first + kHeight] - m_a.rowStarts[first];
        const double limit = kGatherCost * entries / kHeight;
        // A matrix without such patterns is asked less and less often.
        if (entries == 0 || limit > kWidestPattern || ++m_asked < m_misses / 4) {
            return false;
        }
        m_asked = 0;
        for (const SliceKind kind : {SliceKind::Diagonals, SliceKind::Columns}) {
            if (!findPattern(kind, first, limit)) {
                continue;
            }
            std::vector<Index>& indexes = m_shapes.indexes;
            if (!std::ranges::equal(m_pattern, std::span(indexes).subspan(m_lastPattern.begin,
                                                                          m_lastPattern.size()))) {
                m_lastPattern = {indexes.size(), indexes.size() + m_pattern.size()};
                indexes.insert(indexes.end(), m_pattern.begin(), m_pattern.end());
            }
            Slice slice{.indexStart = static_cast<std::uint32_t>(m_lastPattern.begin),
                        .width = static_cast<Index>(m_pattern.size()),
                        .base = first,
                        .kind = kind};
            std::iota(slice.rows.begin(), slice.rows.end(), first - m_window);
            add(slice);
            m_misses = 0;
            return true;
        }
        m_misses = std::min(m_misses + 1, 64);
        return false;
    }

    void sortLeftByLength() {
        constexpr std::size_t kLongest = 255;
        const auto bucketOf = [&](std::uint8_t row) {
            return std::min(columnsOf(m_window + row).size(), kLongest);
        };
        std::array<std::uint16_t, kLongest + 2> starts{};
        std::array<std::uint8_t, kWindowRows> sorted{};
        for (const std::uint8_t row : m_left) {
            ++starts[bucketOf(row) + 1];
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (const std::uint8_t row : m_left) {
            sorted[starts[bucketOf(row)]++] = row;
        }
        std::copy_n(sorted.begin(), m_left.size(), m_left.begin());
    }

    void addGathered(std::span<const std::uint8_t> rows) {
        Slice slice{.base = m_a.columnCount - 1};
        std::ranges::copy(rows, slice.rows.begin());
        Index highest = 0;
        std::int64_t entries = 0;
        for (const std::uint8_t row : rows) {
            if (const auto columns = columnsOf(m_window + row); !columns.empty()) {
                slice.width = std::max(slice.width, static_cast<Index>(columns.size()));
                slice.base = std::min(slice.base, columns.front());
                highest = std::max(highest, columns.back());
                entries += std::ssize(columns);
            }
        }
        std::int64_t indexCount = std::int64_t{slice.width} * kHeight;
        if (indexCount > 3 * entries / 2 + std::int64_t{2} * kHeight) {
            slice.kind = SliceKind::Uneven;
            slice.width = static_cast<Index>((entries + kHeight - 1) / kHeight);
            indexCount = entries + kHeight;
        } else if (highest - slice.base <= std::numeric_limits<std::uint16_t>::max()) {
            slice.kind = SliceKind::Near;
        }
        if (slice.kind == SliceKind::Near) {
            slice.indexStart = static_cast<std::uint32_t>(m_shapes.shortIndexes / kHeight);
            m_shapes.shortIndexes += indexCount;
        } else {
            slice.indexStart = static_cast<std::uint32_t>(m_shapes.indexes.size());
            m_shapes.indexes.resize(m_shapes.indexes.size() + indexCount);
        }
        add(slice);
    }

    void add(const Slice& slice) {
        m_shapes.slices.push_back(slice);
        m_shapes.values += std::int64_t{slice.width} * kHeight;
    }

    const SparseView& m_a;
    SliceShapes& m_shapes;
    Index m_window = 0;
    Index m_end = 0;
    int m_misses = 0;
    int m_asked = 0;
    RowRange m_lastPattern; ///< In the indexes.
    std::vector<Index> m_pattern;
    std::vector<std::uint8_t> m_left; ///< The rows of the window that have no slice yet.
};

} // namespace

SliceShapes shapeSlices(const SparseView& a, RowRange rows) {
    SliceShapes shapes;
    shapes.slices.reserve(rows.size() / kPanelRows + 1);
    SliceShaper shaper(a, shapes);
    for (std::size_t first = rows.begin; first < rows.end; first += kWindowRows) {
        shaper.addWindow(static_cast<Index>(first),
                         static_cast<Index>(std::min(first + kWindowRows, rows.end)));
    }
    return shapes;
}

} // namespace solverscope::cpu
