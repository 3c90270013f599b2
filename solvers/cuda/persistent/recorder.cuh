#pragma once

#include "solvers/cuda/job.hpp"

namespace solverscope::cuda {

/// Records history and report where every thread runs the policy. Only one thread writes.
struct Recorder {
    const Job& job;
    int recorded = 0;

    __device__ static bool leads() { return blockIdx.x == 0 && threadIdx.x == 0; }

    __device__ bool recording() const { return job.history != nullptr; }

    __device__ void record(const ResidualPoint& point) {
        if (leads() && recorded < job.historyCapacity) {
            job.history[recorded++] = point;
        }
    }

    __device__ void report(const Policy& policy) const {
        if (leads()) {
            *job.report = {policy.next, recorded, policy.result};
            if (policy.next != Next::Stop) {
                *job.paused = {policy, recorded};
            }
        }
    }
};

/// One launch's part of a solve. `ops.resume()` takes up the vectors that the last launch left.
/// If it were not inlined, the operations would read their job from memory at every use.
template <class Operations>
__device__ __forceinline__ Policy runLaunch(Operations& ops) {
    const Job& job = ops.job;
    Policy policy;
    if (job.resumes) [[unlikely]] {
        policy = job.paused->policy;
        ops.recorded = job.paused->recorded;
        ops.resume();
    } else {
        // x = x0; ‖b‖
        policy.afterStart(job.limits, ops.start());
    }
    continueCg(ops, job.limits, policy, job.pauseAt);
    return policy;
}

} // namespace solverscope::cuda
