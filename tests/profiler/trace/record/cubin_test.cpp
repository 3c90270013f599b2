#include "profiler/trace/record/cubin.hpp"
#include "tests/support/files.hpp"

#include <gmock/gmock.h>

namespace solverscope::test {
namespace {

// The module is launching_kernels.cu, compiled with: nvcc -cubin -rdc=true -arch=sm_80
TEST(Cubin, NamesTheKernelsThatLaunchFromTheDeviceAlsoThroughOtherFunctions) {
    const std::string module =
        readText(sourceDir() / "tests/fuzz/seeds/cubin/launching_kernels.cubin");
    EXPECT_THAT(functionsThatLaunch(module),
                testing::ElementsAre("helper", "startsChild", "startsGraph"));
    EXPECT_THAT(functionsThatLaunch(module.substr(0, 100)), testing::IsEmpty());
    EXPECT_THAT(functionsThatLaunch("PTX"), testing::IsEmpty());
}

} // namespace
} // namespace solverscope::test
