#include "profiler/capture/capture_output.hpp"
#include "profiler/evidence/output_guard.hpp"
#include "solverscope/error.hpp"
#include "tests/support/files.hpp"

#include <gmock/gmock.h>

namespace solverscope::test {
namespace {

TEST(OutputGuard, KnowsTheFilesThatACommandNames) {
    const TempDir dir;
    const std::string data = dir.write("data.bin", "1");
    for (const std::vector<std::string>& command : {std::vector<std::string>{data},
                                                    {"train", data},
                                                    {"train", "--data=" + data},
                                                    {"sh", "-c", "train <" + data + "; true"}}) {
        EXPECT_THROW(requireSafeOutput(data, pathsNamedBy(command)), Error) << command.back();
    }
    EXPECT_THROW(requireSafeOutput("/bin/sh", pathsNamedBy({"sh"})), Error);
    EXPECT_NO_THROW(requireSafeOutput(data, pathsNamedBy({"train", dir / "other"})));
}

TEST(OutputGuard, LeavesAnotherProgramsManifestAlone) {
    const TempDir dir;
    dir.write("manifest.json", R"({"name": "an app"})");
    EXPECT_NO_THROW(requireOutsideEvidence(dir / "reports/x.mtx"));
}

TEST(CaptureOutputs, AFailedCaptureGoesBesideAnEarlierTrace) {
    const TempDir dir;
    const CaptureOutput output(dir.write("t.sstrace", "earlier"), true);
    EXPECT_EQ(readText(output.save("failed", false)), "failed");
    EXPECT_EQ(readText(dir / "t.sstrace"), "earlier");
    EXPECT_EQ(output.save("whole", true), dir / "t.sstrace");
    EXPECT_EQ(readText(dir / "t.sstrace"), "whole");
}

} // namespace
} // namespace solverscope::test
