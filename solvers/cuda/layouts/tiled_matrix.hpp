#pragma once

#include "solvers/cuda/layouts/set_up_context.hpp"
#include "solvers/cuda/layouts/views.hpp"

namespace solverscope::cuda {

/// Whether the matrix fills the device with tiles, and most of its entries are far from those
/// before them and above them. Slices would then fetch a sector of x for nearly every entry.
bool suitsTiles(const SparseView& a, const SetUpContext& context);

/// Owns a TiledView of a square matrix, which it builds on the device.
class TiledMatrix {
public:
    TiledMatrix(const SparseView& a, const SetUpContext& context);

    [[nodiscard]] const TiledView& view() const { return m_view; }

private:
    struct Order;

    /// Fills in the view as far as its sums, of which there may be too many.
    Order cutIntoTiles(const SparseView& a, int tiles, const SetUpContext& context);
    void storeBases(const Index* sortedColumns, Index entries, const SetUpContext& context);

    Buffer<double> m_values;
    Buffer<std::uint32_t> m_places;
    Buffer<Index> m_bases;
    Buffer<Index> m_farColumns;
    Buffer<Index> m_firstRows;
    Buffer<Index> m_sumStarts;
    Buffer<double> m_endSums;
    TiledView m_view;
};

} // namespace solverscope::cuda
