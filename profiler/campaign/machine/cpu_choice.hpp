#pragma once

#include "profiler/environment/cpu_topology.hpp"

#include <set>

namespace solverscope {

struct CpuSituation {
    std::vector<Core> cores;
    std::set<int> allowed; ///< The CPUs that this process may run on.
    std::set<int> nearGpu; ///< Empty if there is no GPU, or its place is unknown.
    std::set<int> busy;    ///< Other programs are running on them.
    std::set<int> locked;  ///< Other campaigns hold them.
};

/// One CPU for each thread, in ascending order: on separate fast cores if the machine has enough,
/// and among those on idle ones near the GPU. It is empty while other campaigns hold too many of
/// the cores that are good enough, since waiting is better than measuring on worse ones.
std::vector<int> chooseCpus(const CpuSituation& situation, int threads);

std::set<int> wholeCores(const std::vector<Core>& cores, const std::vector<int>& cpus);

} // namespace solverscope
