#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace solverscope {

/// A column in which most values are `kUnset`. Those take two bits, and any value is still found in
/// constant time. It grows and shrinks only at its end.
template <class T, T kUnset = T{}>
class SparseColumn {
public:
    [[nodiscard]] std::size_t size() const { return m_size; }

    T operator[](std::size_t i) const {
        const Block& block = m_blocks[i / kBlockRows];
        return (block.set & bitOf(i)) == 0 ? kUnset : m_values[valuesBefore(block, i)];
    }

    void append(T value) {
        if (m_size % kBlockRows == 0) {
            m_blocks.push_back({0, static_cast<std::uint32_t>(m_values.size())});
        }
        if (value != kUnset) {
            m_blocks.back().set |= bitOf(m_size);
            m_values.push_back(value);
        }
        ++m_size;
    }

    /// New rows are unset.
    void resize(std::size_t size) {
        if (size < m_size) {
            Block& last = m_blocks[size / kBlockRows];
            m_values.resize(valuesBefore(last, size));
            last.set &= bitOf(size) - 1;
        }
        m_blocks.resize((size + kBlockRows - 1) / kBlockRows,
                        {0, static_cast<std::uint32_t>(m_values.size())});
        m_size = size;
    }

    /// A column of these rows, in their order.
    [[nodiscard]] SparseColumn picked(const std::vector<std::uint32_t>& rows) const {
        SparseColumn column;
        for (std::size_t i = 0; i < rows.size() && !m_values.empty(); ++i) {
            column.append((*this)[rows[i]]);
        }
        column.resize(rows.size());
        return column;
    }

    bool operator==(const SparseColumn&) const = default;

private:
    static constexpr std::size_t kBlockRows = 32;

    struct Block {
        std::uint32_t set;   ///< A bit for each row.
        std::uint32_t first; ///< How many values the earlier blocks have.

        bool operator==(const Block&) const = default;
    };

    static std::uint32_t bitOf(std::size_t i) { return 1U << (i % kBlockRows); }
    static std::size_t valuesBefore(const Block& block, std::size_t i) {
        return block.first + static_cast<std::size_t>(std::popcount(block.set & (bitOf(i) - 1)));
    }

    std::vector<Block> m_blocks;
    std::vector<T> m_values;
    std::size_t m_size = 0;
};

} // namespace solverscope
