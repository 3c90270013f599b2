#include "solvers/cpu/sparse_algebra.hpp"

#include "solvers/cpu/team.hpp"

#include <numeric>
#include <span>

namespace solverscope::cpu {
namespace {

/// Collects one row of A·B at a time.
class ProductRow {
public:
    ProductRow(const SparseView& a, const SparseView& b, const ProductRules& rules)
        : m_a(a), m_b(b), m_rules(rules), m_slots(b.columnCount), m_columns(b.columnCount + 1) {}

    template <bool WithValues>
    Index collect(Index row) {
        Slot* slots = m_slots.data();
        Index* columns = m_columns.data();
        Index count = 0;
        const Index last = m_rules.wants(row) ? m_a.rowStarts[row + 1] : 0;
        for (Index k = m_a.rowStarts[row]; k < last; ++k) {
            const Index middle = m_a.columns[k];
            const double factor = m_a.values[k];
            for (Index m = m_b.rowStarts[middle], end = m_b.rowStarts[middle + 1]; m < end; ++m) {
                const Index column = m_b.columns[m];
                Slot& slot = slots[column];
                if (slot.lastRow != row) {
                    slot.lastRow = row;
                    columns[count++] = column;
                }
                if constexpr (WithValues) {
                    slot.sum += factor * m_b.values[m];
                }
            }
        }
        return count;
    }

    void store(Index count, SparseMatrix& out, Index start) {
        const std::span columns(m_columns.data(), static_cast<std::size_t>(count));
        if (m_rules.sortsColumns) {
            std::ranges::sort(columns);
        }
        for (const Index column : columns) {
            out.columns.data()[start] = column;
            out.values.data()[start++] = std::exchange(m_slots[column].sum, 0);
        }
    }

private:
    struct Slot {
        double sum = 0;
        Index lastRow = -1;
    };

    const SparseView m_a;
    const SparseView m_b;
    const ProductRules m_rules;
    std::vector<Slot> m_slots;
    std::vector<Index> m_columns;
};

/// One thread needs no count beforehand: the room that it leaves untouched takes no memory.
bool multiplyInOnePass(const SparseView& a, const SparseView& b, const ProductRules& rules,
                       SparseMatrix& out) {
    out.reserve(rules.mostEntries, alignedMemory());
    ProductRow product(a, b, rules);
    Index* starts = out.rowStarts.data();
    starts[0] = 0;
    for (Index row = 0; row < a.rows; ++row) {
        const Index count = product.collect<true>(row);
        if (count > std::min(kLongestProductRow, rules.mostEntries - starts[row])) {
            return false;
        }
        product.store(count, out, starts[row]);
        starts[row + 1] = starts[row] + count;
    }
    out.entries = starts[a.rows];
    return true;
}

bool multiplyInParts(const SparseView& a, const SparseView& b, const ProductRules& rules, int parts,
                     SparseMatrix& out) {
    Index* starts = out.rowStarts.data();
    std::vector<std::int64_t> totals(parts);
    forEachPartThatMayThrow(parts, [&](int part) {
        ProductRow product(a, b, rules);
        const RowRange rows = shareOfEntries(a, part, parts);
        std::int64_t total = 0;
        for (std::size_t row = rows.begin; row < rows.end && total <= rules.mostEntries; ++row) {
            starts[row] = product.collect<false>(static_cast<Index>(row));
            total += starts[row] <= kLongestProductRow ? starts[row] : rules.mostEntries + 1;
        }
        totals[part] = total;
    });
    if (std::reduce(totals.begin(), totals.end()) > rules.mostEntries) {
        return false;
    }
    out.reserve(countsToStarts(starts, a.rows), alignedMemory());
    forEachPartThatMayThrow(parts, [&](int part) {
        ProductRow product(a, b, rules);
        const RowRange rows = shareOfEntries(a, part, parts);
        for (std::size_t row = rows.begin; row < rows.end; ++row) {
            product.store(product.collect<true>(static_cast<Index>(row)), out, starts[row]);
        }
    });
    return true;
}

} // namespace

Index countsToStarts(Index* counts, Index n) {
    counts[n] = 0;
    std::exclusive_scan(counts, counts + n + 1, counts, 0);
    return counts[n];
}

std::optional<SparseMatrix> multiplySparse(const SparseView& a, const SparseView& b,
                                           const ProductRules& rules, int threads) {
    SparseMatrix out(a.rows, b.columnCount, alignedMemory());
    const int parts = partsFor(static_cast<std::size_t>(a.entries), threads);
    const bool fits =
        parts == 1 ? multiplyInOnePass(a, b, rules, out) : multiplyInParts(a, b, rules, parts, out);
    return fits ? std::optional(std::move(out)) : std::nullopt;
}

SparseMatrix transposeSparse(const SparseView& a, int threads) {
    SparseMatrix out(a.columnCount, a.rows, alignedMemory());
    out.reserve(a.entries, alignedMemory());
    // Each part counts every column, so there may be no more parts than entries to a column.
    const int parts = std::min(partsFor(static_cast<std::size_t>(a.entries), threads),
                               a.entries / (a.columnCount + 1) + 1);
    std::vector<std::vector<Index>> next(parts);
    forEachPartThatMayThrow(parts, [&](int part) {
        const RowRange rows = shareOfEntries(a, part, parts);
        next[part].resize(a.columnCount);
        for (Index k = a.rowStarts[rows.begin]; k < a.rowStarts[rows.end]; ++k) {
            ++next[part][a.columns[k]];
        }
    });
    Index place = 0;
    for (Index column = 0; column < a.columnCount; ++column) {
        out.rowStarts.data()[column] = place;
        for (std::vector<Index>& ofPart : next) {
            place += std::exchange(ofPart[column], place);
        }
    }
    out.rowStarts.data()[a.columnCount] = place;
    forEachPart(parts, [&](int part) {
        const RowRange rows = shareOfEntries(a, part, parts);
        for (std::size_t row = rows.begin; row < rows.end; ++row) {
            for (Index k = a.rowStarts[row]; k < a.rowStarts[row + 1]; ++k) {
                const Index target = next[part][a.columns[k]]++;
                out.columns.data()[target] = static_cast<Index>(row);
                out.values.data()[target] = a.values[k];
            }
        }
    });
    return out;
}

} // namespace solverscope::cpu
