#pragma once

#include "solvers/cuda/kernels/device_kernels.hpp"
#include "solvers/cuda/multigrid/set_up.hpp"

#include <string>

namespace solverscope::cuda {

/// The multigrid preconditioner on the GPU. It keeps nothing of the matrix that it was given.
class DeviceMultigrid {
public:
    DeviceMultigrid(const MatrixView& a, const SetUpContext& context);
    /// Its kernels point into it.
    DeviceMultigrid(const DeviceMultigrid&) = delete;
    DeviceMultigrid& operator=(const DeviceMultigrid&) = delete;

    /// Both are empty where coarsening does not pay, so that Jacobi has to serve.
    [[nodiscard]] const CycleView& cycle() const { return m_cycle; }
    [[nodiscard]] const Kernels& kernels() const { return m_kernels; }

    [[nodiscard]] Hierarchy timedHierarchy() const;

private:
    void addKernels();

    cudaStream_t m_stream;
    int m_multiprocessors;
    multigrid::Multigrid<SlicedMatrix<float>> m_multigrid;
    std::vector<DevicePass> m_passes;
    Buffer<DevicePass> m_passesOnDevice;
    CycleView m_cycle;
    std::vector<std::string> m_rangeNames; ///< Of each level.
    Kernels m_kernels;
};

} // namespace solverscope::cuda
