#pragma once

#include "solvers/cuda/layouts/set_up_context.hpp"
#include "solvers/cuda/layouts/views.hpp"

namespace solverscope::cuda {

/// Owns a SlicedView, which it builds on the device. In FP64 it is lossless.
template <class Value>
class SlicedMatrix {
public:
    SlicedMatrix(const SparseView& a, const Scaling& scaling, const SetUpContext& context);

    [[nodiscard]] const SlicedView& view() const { return m_view; }
    [[nodiscard]] std::int64_t bytes() const {
        return m_slices.bytes() + m_lengths.bytes() + m_storage.bytes() + m_chunkStarts.bytes() +
               m_chunkSums.bytes();
    }

private:
    Buffer<WarpSlice> m_slices;
    Buffer<std::uint8_t> m_lengths;
    Buffer<std::byte> m_storage;
    Buffer<Index> m_chunkStarts;
    Buffer<double> m_chunkSums;
    SlicedView m_view;
};

} // namespace solverscope::cuda
