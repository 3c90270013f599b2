#include "profiler/analysis/rounds.hpp"

#include "profiler/analysis/medians.hpp"

namespace solverscope {

std::map<RowKey, std::vector<ProcessRounds>> roundsByRow(const Evidence& evidence) {
    std::map<RowKey, std::vector<ProcessRounds>> rows;
    for (const auto& [key, block, run, measurement] : measurementsOf(evidence)) {
        if (!measurement.nanoseconds.empty()) {
            const std::vector<double> times = samplesMs(run, measurement);
            ProcessRounds& process = rows[key].emplace_back(ProcessRounds{block.index, times});
            if (const auto half = std::ssize(times) / 2; half >= 2) {
                process.drift = median({times.end() - half, times.end()}) /
                                median({times.begin(), times.begin() + half});
            }
        }
    }
    return rows;
}

} // namespace solverscope
