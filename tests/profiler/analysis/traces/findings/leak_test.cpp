#include "profiler/trace/record/recorded_names.hpp"
#include "tests/profiler/analysis/traces/program.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace solverscope::test {
namespace {

bool claimsLeak(MadeUpProgram& program) {
    return std::ranges::count(*program.stats().findings, "leak", &Finding::code) > 0;
}

TEST(Leaks, AreNotClaimedOfACachingAllocatorUnlessItsMemoryGrows) {
    MadeUpProgram byKernel, byLibrary;
    for (MadeUpProgram* program : {&byKernel, &byLibrary}) {
        program->allocate(1024);
        ASSERT_TRUE(claimsLeak(*program));
    }
    byKernel.launch(1000, "void at::native::fill_kernel()");
    EXPECT_FALSE(claimsLeak(byKernel));
    byLibrary.trace().metadata[kCachingAllocatorKey] = "PyTorch";
    EXPECT_FALSE(claimsLeak(byLibrary));
    byLibrary.repeat("step", 4, [&] { byLibrary.allocate(1024, "cudaMallocAsync"); });
    EXPECT_TRUE(claimsLeak(byLibrary));
}

TEST(Leaks, AreNotClaimedOfTheMemoryThatAGraphLaunchMaps) {
    MadeUpProgram program;
    program.trace().coverage.kernels = false;
    program.allocate(1024, "cudaGraphLaunch");
    ASSERT_TRUE(program.stats().summary.health.healthy());
    EXPECT_FALSE(claimsLeak(program));
}

TEST(Leaks, AnImportedResetFreesWhatCameBeforeIt) {
    MadeUpProgram program;
    program.trace().metadata[kImportedFromKey] = "a tool";
    program.allocate(4096);
    program.call("cudaDeviceReset");
    EXPECT_FALSE(claimsLeak(program));
    program.allocate(1024);
    EXPECT_EQ(program.stats().memory->at(0).peakBytes, 4096);
    EXPECT_EQ(program.stats().memory->at(0).neverFreedBytes, 1024);
}

} // namespace
} // namespace solverscope::test
