#include "profiler/analysis/throughput.hpp"

namespace solverscope {

namespace {

/// The bytes that a fused solver would move if nothing stayed in a cache. All candidates share the
/// model, so their figures compare. Empty for a preconditioner that it does not describe.
std::optional<double> modelBytes(const CaseInfo& info, const std::string& preconditioner,
                                 const Work& work) {
    const auto n = static_cast<double>(info.n);
    const auto nnz = static_cast<double>(info.nnz);
    const double matrix = info.format == Format::Dense ? 8 * nnz : 12 * nnz + 4 * n;
    const double products = static_cast<double>(*work.matvecs) * (matrix + 16 * n);
    const double updates = static_cast<double>(*work.iterations) * n;
    if (preconditioner == kNoPreconditioner || preconditioner == kJacobi) {
        return products + (preconditioner == kJacobi ? 80 : 64) * updates;
    }
    return std::nullopt;
}

/// A product takes two operations for each entry. An iteration has two dot products and three
/// updates of a vector, and with Jacobi a scaling and a third dot product.
double modelFlops(const CaseInfo& info, const std::string& preconditioner, const Work& work) {
    return 2 * static_cast<double>(*work.matvecs) * static_cast<double>(info.nnz) +
           (preconditioner == kJacobi ? 13 : 10) * static_cast<double>(*work.iterations) *
               static_cast<double>(info.n);
}

} // namespace

Throughput throughputOf(const Campaign& campaign, const MedianRow& row) {
    Throughput throughput;
    if (!row.gatePassed) {
        return throughput;
    }
    const Work& work = row.solve->work;
    const double seconds = row.timeMs->median / 1e3;
    if (work.iterations.value_or(0) > 0) {
        throughput.microsecondsPerIteration = 1e6 * seconds / static_cast<double>(*work.iterations);
    }
    if (work.iterations && work.matvecs) {
        const CaseInfo& info = *campaign.findCase(row.key.caseName);
        const std::string& preconditioner = row.key.configuration.preconditioner;
        if (const auto bytes = modelBytes(info, preconditioner, work)) {
            throughput.bytesPerSecond = *bytes / seconds;
            throughput.flopsPerSecond = modelFlops(info, preconditioner, work) / seconds;
        }
    }
    if (const auto copy = campaign.copyBytesPerSecond.find(nameOf(row.device));
        copy != campaign.copyBytesPerSecond.end()) {
        throughput.copyBytesPerSecond = copy->second;
    }
    return throughput;
}

} // namespace solverscope
