#pragma once

#include "solverscope/cuda.hpp"
#include "solverscope/device_array.hpp"
#include "tests/support/systems.hpp"

#include <cmath>

namespace solverscope::test {

/// A problem on the GPU, with an output that starts as NaN.
struct DeviceProblem {
    explicit DeviceProblem(const Problem& host)
        : values(host.a.values), b(host.b), x0(host.x0),
          x(std::vector<double>(host.b.size(), std::nan(""))), nearNull(host.a.nearNull),
          rowStarts(host.a.rowStarts), columns(host.a.columns),
          a{host.a.format,    host.a.n,       host.a.nnz(),    values.data(),
            rowStarts.data(), columns.data(), nearNull.data(), host.a.nearNullCount()} {}

    [[nodiscard]] Buffers buffers(History* history = nullptr) const {
        return {b.span(), x.span(), x0.span(), history};
    }

    cuda::DeviceArray<double> values, b, x0, x, nearNull;
    cuda::DeviceArray<Index> rowStarts, columns;
    MatrixView a;
};

/// Solves twice where the scope keeps something, so that state left by a solve would show.
inline Solution solveOnGpu(const Problem& problem, const Options& options, Scope scope,
                           const cuda::Settings& settings, bool record = false) {
    const DeviceProblem device(problem);
    Solution solution;
    const Buffers buffers = device.buffers(record ? &solution.history : nullptr);
    if (scope == Scope::Api) {
        solution.result = cuda::solve(device.a, buffers, options, settings);
    } else if (scope == Scope::Session) {
        cuda::Session session(device.a.n, settings);
        session.solve(device.a, buffers, {.maxIterations = 2});
        solution.result = session.solve(device.a, buffers, options);
    } else {
        cuda::Prepared prepared(device.a, options, settings);
        prepared.solve(buffers);
        solution.hierarchy = prepared.hierarchy();
        solution.result = prepared.solve(buffers);
    }
    solution.x = device.x.toHost();
    return solution;
}

} // namespace solverscope::test

#define SKIP_WITHOUT_GPU()                                                                         \
    if (const auto reason = ::solverscope::cuda::selectDevice(0))                                  \
    GTEST_SKIP() << *reason
