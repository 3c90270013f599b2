#include "tests/app/cli/cli.hpp"

namespace solverscope::test {
namespace {

/// The counts of ten solves of dense-1024 with Jacobi.
JsonValue capturedCounts(const std::string& candidate, const std::string& scope,
                         const std::string& mode) {
    const TempDir dir;
    const Outcome capture =
        cli({"trace", "capture", "--case", "dense-1024", "--preconditioner", "jacobi",
             "--candidate", candidate, "--scope", scope, "--mode", mode, "--output", dir / "t"});
    EXPECT_EQ(capture.exitCode, 0) << capture.out << capture.err;
    const JsonValue stats = cli({"trace", "stats", dir / "t", "--json"}).json();
    EXPECT_EQ(stats["repetitions"], 10);
    EXPECT_EQ(stats["health"]["healthy"], true) << stats;
    EXPECT_EQ(stats["counts"]["kernels"], stats["counts"]["launch"]) << stats;
    return stats["counts"];
}

TEST(GpuCaptures, ShowTheAllocationContracts) {
    SKIP_UNLESS_AVAILABLE("cuda-native");
    for (const std::string candidate : {"cuda-native", "cuda-cublas"}) {
        SCOPED_TRACE(candidate);
        const JsonValue prepared = capturedCounts(candidate, "prepared", "device");
        EXPECT_EQ(prepared["malloc"], 0);
        EXPECT_EQ(prepared["free"], 0);
        EXPECT_EQ(prepared["device_sync"], 0);

        // The output and Jacobi.
        const JsonValue session = capturedCounts(candidate, "session", "device");
        EXPECT_EQ(session["malloc"], 20);
        EXPECT_EQ(session["free"], 20);
        EXPECT_EQ(session["device_sync"], 0);

        // The workspace too, and whatever a cuBLAS handle takes.
        const JsonValue api = capturedCounts(candidate, "api", "device");
        if (candidate == "cuda-native") {
            EXPECT_EQ(api["malloc"], 30);
            EXPECT_EQ(api["free"], 30);
        } else {
            EXPECT_GT(api["malloc"], 30);
            EXPECT_GE(api["free"], api["malloc"]);
        }
    }
}

TEST(GpuCaptures, ShowHostModesRoundTrips) {
    SKIP_UNLESS_AVAILABLE("cuda-native");
    // ‖b‖, two true residuals, one restart, and two for each of the four iterations.
    const JsonValue host = capturedCounts("cuda-native", "prepared", "host");
    EXPECT_EQ(host["memcpy"], 120);
    EXPECT_EQ(host["stream_sync"], 120);
}

TEST(GpuCaptures, ShowThatAPreparedPersistentSolveIsOneLaunch) {
    SKIP_UNLESS_AVAILABLE("cuda-native");
    const JsonValue counts = capturedCounts("cuda-native", "prepared", "persistent");
    EXPECT_EQ(counts["launch"], 10);
    EXPECT_EQ(counts["stream_sync"], 10);
    for (const char* none : {"malloc", "free", "memcpy", "memset", "device_sync", "event_sync"}) {
        EXPECT_EQ(counts[none], 0) << none;
    }
}

TEST(GpuAudit, EveryCandidateThatCanRunPasses) {
    SKIP_UNLESS_AVAILABLE("cuda-native");
    const Outcome audit = cli({"audit"});
    EXPECT_EQ(audit.exitCode, 0) << audit.out;
    EXPECT_THAT(audit.out, testing::ContainsRegex("cuda-native +prepared +persistent"));
}

TEST(GpuControls, TorchCapturesAGraphWhileOtherFrameworksUseTheGpu) {
    SKIP_UNLESS_AVAILABLE("torch-graph");
    const Outcome run =
        runProgram({pythonWithNumpy().value(), sourceDir() / "tests/app/cli/disturbed_capture.py"});
    EXPECT_EQ(run.out, "[[2.0]]\n") << run.err;
}

TEST(GpuCaptures, ShowTorchsCachingAllocator) {
    SKIP_UNLESS_AVAILABLE("cuda-native", "torch-cuda");
    const JsonValue api = capturedCounts("torch-cuda", "api", "device");
    EXPECT_EQ(api["malloc"], 0);
    EXPECT_GT(api["launch"], 200);
}

class GpuMode : public testing::TestWithParam<std::string> {};

TEST_P(GpuMode, EveryCandidateGivesThePublishedWork) {
    SKIP_UNLESS_AVAILABLE("cuda-native");
    // 2 preconditioners × 3 scopes × 8 cases, and as many again if the vendors have the mode.
    expectPublishedWork(
        {"--candidates", "cuda-native,cuda-cublas,cuda-cusparse", "--modes", GetParam()},
        GetParam() == "host" || GetParam() == "device" ? 96 : 48);
}

TEST_P(GpuMode, EndsTheReferenceCasesAsExpected) {
    SKIP_UNLESS_AVAILABLE("cuda-native");
    expectReferenceOutcomes({"--candidate", "cuda-native", "--mode", GetParam()});
}

INSTANTIATE_TEST_SUITE_P(Cli, GpuMode, testing::Values("host", "device", "graph", "persistent"),
                         [](const auto& mode) { return mode.param; });

TEST(GpuRun, TorchGivesThePublishedWork) {
    SKIP_UNLESS_AVAILABLE("cuda-native", "torch-cuda");
    expectPublishedWork({"--candidates", "torch-cuda"}, 48);
}

TEST(GpuDoctor, FindsTheGpuAndReallyCaptures) {
    SKIP_UNLESS_AVAILABLE("cuda-native");
    const Outcome doctor = cli({"doctor"});
    EXPECT_EQ(doctor.exitCode, 0) << doctor.out;
    EXPECT_THAT(doctor.out, testing::ContainsRegex("CUPTI capture +measured +[1-9][0-9]* kernels"));
    EXPECT_THAT(doctor.out, testing::HasSubstr("which covers this GPU"));
}

TEST(GpuRun, MeasuresAMatrixFileAgainstTorch) {
    SKIP_UNLESS_AVAILABLE("cuda-native", "torch-cuda");
    expectMatrixFileRatio("cuda-native", "torch-cuda");
}

} // namespace
} // namespace solverscope::test
