#pragma once

#include "solvers/cuda/ready_job.hpp"

namespace solverscope::cuda {

/// An owning copy of a device matrix, with everything that can be worked out ahead of a solve.
class Snapshot {
public:
    Snapshot(const MatrixView& a, Preconditioner preconditioner, const Limits& limits,
             Workspace& workspace);

    [[nodiscard]] const ReadyJob& ready() const { return *m_ready; }

private:
    MatrixView copy(const MatrixView& a);

    DeviceArray<double> m_values;
    DeviceArray<Index> m_rowStarts;
    DeviceArray<Index> m_columns;
    std::unique_ptr<ReadyJob> m_ready;
};

} // namespace solverscope::cuda
