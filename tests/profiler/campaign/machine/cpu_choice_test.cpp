#include "profiler/campaign/machine/cpu_choice.hpp"

#include <gmock/gmock.h>

namespace solverscope::test {
namespace {

using testing::ElementsAre;

/// Three fast cores of two threads each, then two efficiency cores, as Intel numbers them.
CpuSituation hybridMachine() {
    return {.cores = {{{0, 1}}, {{2, 3}}, {{4, 5}}, {{6}, false}, {{7}, false}},
            .allowed = {0, 1, 2, 3, 4, 5, 6, 7}};
}

TEST(CpuChoice, TakesSeparateFastCoresBeforeSlowOnesAndSharedOnes) {
    EXPECT_THAT(chooseCpus(hybridMachine(), 1), ElementsAre(4));
    EXPECT_THAT(chooseCpus(hybridMachine(), 3), ElementsAre(0, 2, 4));
    EXPECT_THAT(chooseCpus(hybridMachine(), 4), ElementsAre(0, 2, 4, 7));
    EXPECT_THAT(chooseCpus(hybridMachine(), 6), ElementsAre(0, 2, 4, 5, 6, 7));
}

TEST(CpuChoice, PrefersAnIdleCoreAndThenOneNearTheGpu) {
    CpuSituation machine = hybridMachine();
    machine.nearGpu = {0, 1, 2, 3};
    EXPECT_THAT(chooseCpus(machine, 1), ElementsAre(2));
    machine.busy = {3};
    EXPECT_THAT(chooseCpus(machine, 1), ElementsAre(0));
    machine.busy = {0, 3};
    EXPECT_THAT(chooseCpus(machine, 1), ElementsAre(4));
}

TEST(CpuChoice, WaitsForAFastCoreRatherThanTakeASlowOrSharedOne) {
    CpuSituation machine = hybridMachine();
    machine.locked = {3, 4};
    EXPECT_THAT(chooseCpus(machine, 1), ElementsAre(0));
    EXPECT_THAT(chooseCpus(machine, 2), ElementsAre());
    machine.allowed = {6, 7};
    EXPECT_THAT(chooseCpus(machine, 1), ElementsAre(7));
}

TEST(CpuChoice, ACpuStandsForItsWholeCore) {
    EXPECT_THAT(wholeCores(hybridMachine().cores, {3, 6}), ElementsAre(2, 3, 6));
}

} // namespace
} // namespace solverscope::test
