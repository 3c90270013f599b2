#pragma once

#include "profiler/environment/cpu_topology.hpp"

#include <set>

namespace solverscope {

/// The machine at one moment, as far as the choice of CPUs depends on it.
struct CpuSituation {
    std::vector<Core> cores;
    std::set<int> allowed; ///< This process may run on them.
    std::set<int> nearGpu; ///< Empty if there is no GPU, or its place is unknown.
    std::set<int> busy;    ///< Other programs are running on them.
    std::set<int> locked;  ///< Other campaigns hold them.
};

/// One CPU for each thread, in ascending order: on separate fast cores if the machine has enough,
/// and among those on idle ones near the GPU. It is empty while other campaigns hold too many of
/// the cores that are good enough, since waiting is better than measuring on worse ones.
std::vector<int> chooseCpus(const CpuSituation& situation, int threads);

/// These CPUs, and the others of their cores.
std::set<int> wholeCores(const std::vector<Core>& cores, const std::vector<int>& cpus);

} // namespace solverscope
