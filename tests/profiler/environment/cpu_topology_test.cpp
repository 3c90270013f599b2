#include "profiler/environment/cpu_topology.hpp"
#include "tests/support/files.hpp"

#include <gmock/gmock.h>
#include <hwloc.h>

namespace solverscope::test {
namespace {

/// Which cores count as fast on a machine whose cores have these values of one of hwloc's facts.
std::vector<bool> fastCores(std::string fact, std::vector<std::string> values) {
    const TempDir dir;
    hwloc_topology_t topology = nullptr;
    hwloc_topology_init(&topology);
    hwloc_topology_set_synthetic(topology,
                                 ("core:" + std::to_string(values.size()) + " pu:2").c_str());
    hwloc_topology_load(topology);
    for (unsigned i = 0; i < values.size(); ++i) {
        hwloc_info_s info{fact.data(), values[i].data()};
        hwloc_cpukinds_register(
            topology, hwloc_get_obj_by_type(topology, HWLOC_OBJ_CORE, i)->cpuset, -1, 1, &info, 0);
    }
    hwloc_topology_export_xml(topology, (dir / "machine.xml").c_str(), 0);
    hwloc_topology_destroy(topology);
    std::vector<bool> fast;
    for (const Core& core : readCores(dir / "machine.xml")) {
        EXPECT_EQ(core.cpus.size(), 2U);
        fast.push_back(core.fast);
    }
    return fast;
}

TEST(CpuTopology, TellsEfficiencyCoresFromCoresThatMerelyBoostLess) {
    using testing::ElementsAre;
    EXPECT_THAT(fastCores("CoreType", {"IntelCore", "IntelAtom"}), ElementsAre(true, false));
    EXPECT_THAT(fastCores("FrequencyMaxMHz", {"5400", "5300", "3300"}),
                ElementsAre(true, true, false));
    EXPECT_THAT(fastCores("LinuxCapacity", {"446", "1024"}), ElementsAre(false, true));
}

} // namespace
} // namespace solverscope::test
