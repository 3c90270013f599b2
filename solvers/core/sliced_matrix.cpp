#include "solvers/core/sliced_matrix.hpp"

#include <algorithm>
#include <limits>
#include <string_view>
#include <unordered_map>

namespace solverscope {
namespace {

template <class T>
class RunPool {
public:
    explicit RunPool(std::vector<T>& storage) : m_storage(storage) {}

    std::uint32_t add(const std::vector<T>& run) {
        const auto bytesOf = [&run](const T* first) {
            return std::string_view(reinterpret_cast<const char*>(first), run.size() * sizeof(T));
        };
        const auto end = static_cast<std::uint32_t>(m_storage.size());
        const std::uint32_t known =
            m_starts.try_emplace(std::hash<std::string_view>()(bytesOf(run.data())), end)
                .first->second;
        if (known + run.size() <= end && bytesOf(m_storage.data() + known) == bytesOf(run.data())) {
            return known;
        }
        m_storage.insert(m_storage.end(), run.begin(), run.end());
        return end;
    }

private:
    std::vector<T>& m_storage;
    std::unordered_map<std::size_t, std::uint32_t> m_starts;
};

class Slicer {
public:
    Slicer(const MatrixView& a, const SlicingCosts& costs) : m_a(a), m_costs(costs) {}

    std::vector<double> values;
    std::vector<Index> indexes;

    /// Picks the cheapest kind for the slice that starts at row `first`.
    Slice choose(Index first) {
        m_first = first;
        m_rows = std::min(m_costs.height, m_a.n - first);
        Slice slice;
        for (Index row = first; row < first + m_rows; ++row) {
            slice.width = std::max(slice.width, m_a.rowStarts[row + 1] - m_a.rowStarts[row]);
        }
        const Index longest = slice.width;
        double cost = longest * m_costs.scattered;
        for (const SliceKind kind : {SliceKind::Diagonals, SliceKind::Columns}) {
            if (cost > longest && collectShared(kind, cost)) {
                indexes = m_shared;
                slice = {.width = static_cast<Index>(indexes.size()), .kind = kind};
                cost = slice.width;
            }
        }
        return slice;
    }

    void fill(const Slice& slice) {
        const auto height = static_cast<std::size_t>(m_costs.height);
        const bool scattered = slice.kind == SliceKind::Scattered;
        values.assign(slice.width * height, 0);
        if (scattered) {
            indexes.assign(values.size(), 0);
        }
        for (Index lane = 0; lane < m_rows; ++lane) {
            std::size_t column = 0;
            for (Index k = m_a.rowStarts[m_first + lane]; k < m_a.rowStarts[m_first + lane + 1];
                 ++k, ++column) {
                const Index index = indexOf(slice.kind, k, lane);
                if (scattered) {
                    indexes[column * height + lane] = index;
                }
                while (!scattered && indexes[column] != index) {
                    ++column;
                }
                values[column * height + lane] = m_a.values[k];
            }
        }
    }

private:
    [[nodiscard]] Index indexOf(SliceKind kind, Index entry, Index lane) const {
        return m_a.columns[entry] - m_first - (kind == SliceKind::Diagonals ? lane : 0);
    }

    /// The indexes that the rows would share; false if they reach `limit` or lead outside x.
    bool collectShared(SliceKind kind, double limit) {
        m_shared.clear();
        for (Index lane = 0; lane < m_rows; ++lane) {
            m_ofRow.clear();
            for (Index k = m_a.rowStarts[m_first + lane]; k < m_a.rowStarts[m_first + lane + 1];
                 ++k) {
                m_ofRow.push_back(indexOf(kind, k, lane));
            }
            m_merged.clear();
            std::ranges::set_union(m_shared, m_ofRow, std::back_inserter(m_merged));
            m_shared.swap(m_merged);
            if (static_cast<double>(m_shared.size()) >= limit) {
                return false;
            }
        }
        return kind == SliceKind::Columns || (m_first + m_shared.front() >= 0 &&
                                              m_first + m_shared.back() + m_costs.height <= m_a.n);
    }

    const MatrixView& m_a;
    const SlicingCosts& m_costs;
    Index m_first = 0;
    Index m_rows = 0;
    std::vector<Index> m_shared;
    std::vector<Index> m_ofRow;
    std::vector<Index> m_merged;
};

} // namespace

std::optional<SlicedMatrix> sliceMatrix(const MatrixView& a, const SlicingCosts& costs) {
    SlicedMatrix sliced;
    RunPool valuePool(sliced.values);
    RunPool indexPool(sliced.indexes);
    Slicer slicer(a, costs);
    // A cost is at least the number of values, so the budget also keeps the starts within 32 bits.
    double budget = std::min<double>(costs.csr * static_cast<double>(a.nnz + a.n),
                                     std::numeric_limits<std::uint32_t>::max());
    for (Index first = 0; first < a.n; first += costs.height) {
        Slice slice = slicer.choose(first);
        budget -=
            (slice.kind == SliceKind::Scattered ? costs.scattered : 1) * slice.width * costs.height;
        if (budget < 0) {
            return std::nullopt;
        }
        slicer.fill(slice);
        slice.valueStart = valuePool.add(slicer.values);
        slice.indexStart = indexPool.add(slicer.indexes);
        sliced.slices.push_back(slice);
    }
    return sliced;
}

} // namespace solverscope
