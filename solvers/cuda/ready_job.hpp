#pragma once

#include "solvers/cuda/arena.hpp"
#include "solvers/cuda/kernels/survey.hpp"
#include "solvers/cuda/layouts/matrix_layout.hpp"
#include "solvers/cuda/multigrid/device_multigrid.hpp"
#include "solvers/cuda/persistent/persistent_plan.hpp"
#include "solvers/cuda/workspace.hpp"

#include <functional>

namespace solverscope::cuda {

/// Everything that is worked out from a matrix ahead of a solve: the preconditioner, the form in
/// which the kernels read it, and the kernels of the workspace's mode. The matrix and the workspace
/// have to outlive it, and the workspace serves only the latest one.
class ReadyJob {
public:
    /// A job for many solves gets `copyMatrix`, and reads that copy in place of `a`. It is made
    /// once the set-up has freed its memory.
    ReadyJob(Workspace& workspace, const MatrixView& a, Preconditioner preconditioner,
             const Limits& limits, const std::function<MatrixView()>& copyMatrix = {});

    /// It lacks the caller's vectors.
    [[nodiscard]] const Job& job() const { return m_job; }
    [[nodiscard]] const PersistentPlan& plan() const { return m_plan; }
    [[nodiscard]] const LoopKernels& loop() const { return m_loop; }
    [[nodiscard]] const Kernels& cycleKernels() const;
    [[nodiscard]] Hierarchy timedHierarchy() const;

private:
    void addJacobi(const MatrixFacts& facts, cudaStream_t stream);
    void planKernels(Workspace& workspace, const std::optional<PersistentPlan>& resident);

    Arena m_memory;
    DeviceArray<double> m_inverseDiagonal;
    std::optional<DeviceMultigrid> m_multigrid;
    std::optional<MatrixLayout> m_layout;
    Job m_job;
    PersistentPlan m_plan;
    LoopKernels m_loop;
};

} // namespace solverscope::cuda
