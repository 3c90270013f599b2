#include "solvers/cuda/kernels/survey.hpp"

#include "solvers/core/rows.hpp"
#include "solvers/cuda/kernels/product.cuh"

namespace solverscope::cuda {
namespace {

__global__ void __launch_bounds__(kBlockThreads) surveyRows(Job job, double* out) {
    const MatrixView& a = job.a;
    Totals<0, 3> largest;
    forEachElement(a.n, [&](Index i) {
        const Index length = a.format == Format::Dense ? a.n : a.rowStarts[i + 1] - a.rowStarts[i];
        largest.v[0] = fmax(largest.v[0], static_cast<double>(length));
        const double diagonal = diagonalEntry(a, i);
        largest.v[1] = fmax(largest.v[1], fabs(diagonal));
        largest.v[2] = diagonal <= 0 ? 1 : largest.v[2];
    });
    if (finishGridTotals(job, largest)) {
        out[0] = largest.v[0];
        out[1] = largest.v[1];
        out[2] = largest.v[2];
    }
}

} // namespace

MatrixFacts surveyMatrix(const Workspace& workspace, const Job& job) {
    surveyRows<<<workspace.vectorBlocks(), kBlockThreads, 0, workspace.stream()>>>(
        job, workspace.totals());
    const HostTotals largest = workspace.awaitTotals();
    return {static_cast<Index>(largest[0]), largest[1], largest[2] == 0};
}

} // namespace solverscope::cuda
