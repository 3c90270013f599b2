#include "solvers/cpu/sliced_matrix.hpp"

#include "solvers/cpu/slice_shapes.hpp"
#include "solvers/cpu/team.hpp"

#include <cstring>
#include <string_view>

namespace solverscope::cpu {
namespace {

template <class Value>
class SliceFiller {
public:
    SliceFiller(const SparseView& a, const Scaling& scaling, SlicedPart<Value>& part)
        : m_a(a), m_scaling(scaling), m_part(part) {}

    /// Gives the number of values that were stored.
    std::size_t fillAll() {
        for (std::size_t s = 0; s < m_part.slices.size(); ++s) {
            Slice& slice = m_part.slices[s];
            const std::size_t count = kPanelRows * slice.width;
            Value* values = m_part.values.data() + m_used;
            std::fill_n(values, count, 0);
            fill(slice, m_part.rows.begin + s * kPanelRows / kWindowRows * kWindowRows, values);
            const std::size_t start =
                slice.kind == SliceKind::Diagonals ? firstCopyOfNewest(count) : m_used;
            slice.valueStart = static_cast<std::uint32_t>(start / kPanelRows);
            m_used += start == m_used ? count : 0;
        }
        return m_used;
    }

private:
    void fill(const Slice& slice, std::size_t window, Value* values) const {
        Index* indexes =
            m_part.indexes.data() + (slice.kind == SliceKind::Near ? 0 : slice.indexStart);
        std::uint16_t* shortIndexes = m_part.shortIndexes.data();
        if (slice.kind == SliceKind::Near) {
            shortIndexes += kPanelRows * slice.indexStart;
            std::fill_n(shortIndexes, kPanelRows * slice.width, 0);
        }
        std::size_t unevenPlace = 0;
        for (std::size_t lane = 0; lane < kPanelRows; ++lane) {
            if (window + slice.rows[lane] >= m_part.rows.end) {
                continue;
            }
            const auto row = static_cast<Index>(window + slice.rows[lane]);
            const auto forEachEntry = [&](auto placeOf) {
                std::size_t k = 0;
                for (Index e = m_a.rowStarts[row], end = m_a.rowStarts[row + 1]; e < end;
                     ++e, ++k) {
                    const Index column = m_a.columns[e];
                    values[placeOf(k, column - slice.base)] =
                        static_cast<Value>(m_scaling.apply(m_a.values[e], row, column));
                }
            };
            const auto inOwnColumn = [&](auto* out) {
                forEachEntry([&](std::size_t k, Index index) {
                    out[k * kPanelRows + lane] = index;
                    return k * kPanelRows + lane;
                });
            };
            if (slice.kind == SliceKind::Near) {
                inOwnColumn(shortIndexes);
            } else if (slice.kind == SliceKind::Far) {
                inOwnColumn(indexes);
            } else if (slice.kind == SliceKind::Uneven) {
                indexes[lane] = m_a.length(row);
                forEachEntry([&](std::size_t, Index index) {
                    indexes[kPanelRows + unevenPlace] = index;
                    return unevenPlace++;
                });
            } else {
                const auto shift =
                    static_cast<Index>(slice.kind == SliceKind::Diagonals ? lane : 0);
                forEachEntry([&](std::size_t& k, Index index) {
                    while (indexes[k] != index - shift) {
                        ++k;
                    }
                    return k * kPanelRows + lane;
                });
            }
        }
    }

    /// Where the values that were just written stand already, if a recent slice has them.
    std::size_t firstCopyOfNewest(std::size_t count) {
        const Value* values = m_part.values.data();
        const std::string_view start(reinterpret_cast<const char*>(values + m_used),
                                     std::min<std::size_t>(count, 8 * kPanelRows) * sizeof(Value));
        std::size_t& known = m_recent[std::hash<std::string_view>()(start) % m_recent.size()];
        if (known + count > m_used ||
            std::memcmp(values + known, values + m_used, count * sizeof(Value)) != 0) {
            known = m_used;
        }
        return known;
    }

    const SparseView& m_a;
    const Scaling m_scaling;
    SlicedPart<Value>& m_part;
    std::size_t m_used = 0;
    std::array<std::size_t, 256> m_recent{};
};

} // namespace

template <class Value>
SlicedMatrix<Value>::SlicedMatrix(const SparseView& a, const Scaling& scaling, int threads)
    : parts(partsFor(static_cast<std::size_t>(a.entries), threads)) {
    const auto count = static_cast<int>(parts.size());
    forEachPartThatMayThrow(count, [&](int index) {
        SlicedPart<Value>& part = parts[index];
        part.rows = shareOfEntries(a, index, count);
        SliceShapes shapes = shapeSlices(a, part.rows);
        part.slices = std::move(shapes.slices);
        part.indexes = std::move(shapes.indexes);
        part.shortIndexes = {shapes.shortIndexes, alignedMemory()};
        part.values = {shapes.values, alignedMemory()};
        const std::size_t values = SliceFiller(a, scaling, part).fillAll();
        part.bytes =
            part.shortIndexes.bytes() +
            static_cast<std::int64_t>(values * sizeof(Value) + part.indexes.size() * sizeof(Index) +
                                      part.slices.size() * sizeof(Slice));
    });
}

template struct SlicedMatrix<double>;
template struct SlicedMatrix<float>;

} // namespace solverscope::cpu
