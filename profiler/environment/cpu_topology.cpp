#include "profiler/environment/cpu_topology.hpp"

#include "solverscope/error.hpp"

#include <hwloc.h>
#include <hwloc/linux.h>

#include <cstdlib>
#include <map>
#include <memory>
#include <span>

namespace solverscope {
namespace {

std::vector<int> cpusOf(hwloc_const_bitmap_t set) {
    std::vector<int> cpus;
    for (int cpu = hwloc_bitmap_first(set); cpu >= 0; cpu = hwloc_bitmap_next(set, cpu)) {
        cpus.push_back(cpu);
    }
    return cpus;
}

std::map<std::string, std::string> factsOfKind(hwloc_topology_t topology, int kind) {
    std::map<std::string, std::string> facts;
    unsigned count = 0;
    hwloc_info_s* infos = nullptr;
    if (kind >= 0 && hwloc_cpukinds_get_info(topology, static_cast<unsigned>(kind), nullptr,
                                             nullptr, &count, &infos, 0) == 0) {
        for (const hwloc_info_s& info : std::span(infos, count)) {
            facts[info.name] = info.value;
        }
    }
    return facts;
}

/// hwloc also makes separate kinds of equal cores that boost a little higher, so the kind alone
/// does not tell. Intel names its efficiency cores, and others show by their clock or capacity.
bool isFastKind(hwloc_topology_t topology, int kind) {
    constexpr double kLeastShareOfFastest = 0.8;
    const auto own = factsOfKind(topology, kind);
    if (own.contains("CoreType")) {
        return own.at("CoreType") != "IntelAtom";
    }
    for (int other = 0; other < hwloc_cpukinds_get_nr(topology, 0); ++other) {
        const auto theirs = factsOfKind(topology, other);
        for (const char* key : {"FrequencyMaxMHz", "LinuxCapacity"}) {
            if (own.contains(key) && theirs.contains(key) &&
                std::strtod(own.at(key).c_str(), nullptr) <
                    kLeastShareOfFastest * std::strtod(theirs.at(key).c_str(), nullptr)) {
                return false;
            }
        }
    }
    return true;
}

} // namespace

std::vector<Core> readCores(const std::optional<std::filesystem::path>& description) {
    hwloc_topology_t topology = nullptr;
    const bool made = hwloc_topology_init(&topology) == 0;
    const std::unique_ptr<hwloc_topology, void (*)(hwloc_topology_t)> owner(topology,
                                                                            hwloc_topology_destroy);
    // A core's other threads matter even where this process may not use them.
    if (!made || hwloc_topology_set_flags(topology, HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED) != 0 ||
        (description && hwloc_topology_set_xml(topology, description->c_str()) != 0) ||
        hwloc_topology_load(topology) != 0) {
        throw Error("hwloc cannot read this machine's cores");
    }
    const int depth = hwloc_get_type_or_below_depth(topology, HWLOC_OBJ_CORE);
    std::vector<Core> cores;
    for (hwloc_obj_t core = hwloc_get_obj_by_depth(topology, depth, 0); core != nullptr;
         core = core->next_cousin) {
        const int kind = hwloc_cpukinds_get_by_cpuset(topology, core->cpuset, 0);
        cores.push_back({cpusOf(core->cpuset), isFastKind(topology, kind)});
    }
    return cores;
}

std::vector<int> cpusNearDevice(const std::string& pciAddress) {
    const std::unique_ptr<hwloc_bitmap_s, void (*)(hwloc_bitmap_t)> set(hwloc_bitmap_alloc(),
                                                                        hwloc_bitmap_free);
    const std::string mask = "/sys/bus/pci/devices/" + pciAddress + "/local_cpus";
    return set && hwloc_linux_read_path_as_cpumask(mask.c_str(), set.get()) == 0
               ? cpusOf(set.get())
               : std::vector<int>{};
}

} // namespace solverscope
