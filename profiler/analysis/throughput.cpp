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
        if (const auto bytes = modelBytes(*campaign.findCase(row.key.caseName),
                                          row.key.configuration.preconditioner, work)) {
            throughput.bytesPerSecond = *bytes / seconds;
        }
    }
    if (const auto copy = campaign.copyBytesPerSecond.find(nameOf(row.device));
        copy != campaign.copyBytesPerSecond.end()) {
        throughput.copyBytesPerSecond = copy->second;
    }
    return throughput;
}

} // namespace solverscope
