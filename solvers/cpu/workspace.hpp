#pragma once

#include "solvers/cpu/aligned_array.hpp"
#include "solverscope/cpu.hpp"

namespace solverscope::cpu {

class Workspace {
public:
    Workspace(Index n, const Settings& settings)
        : m_stride(paddedLength(static_cast<std::size_t>(n))),
          m_memory(allocateAligned<double>(m_stride * (3 + settings.threads))) {}

    [[nodiscard]] double* r() const { return m_memory.get(); }
    [[nodiscard]] double* p() const { return m_memory.get() + m_stride; }
    [[nodiscard]] double* q() const { return m_memory.get() + 2 * m_stride; }
    [[nodiscard]] double* z() const { return m_memory.get() + 3 * m_stride; }

    /// Where a thread other than the first collects its share of a dense product.
    [[nodiscard]] double* partialProduct(int part) const {
        return m_memory.get() + (3 + part) * m_stride;
    }

private:
    std::size_t m_stride;
    AlignedArray<double> m_memory;
};

} // namespace solverscope::cpu
