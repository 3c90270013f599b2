#include "tests/app/cli/cli.hpp"

namespace solverscope::test {
namespace {

TEST(ReportedTraces, AStepHoldsItsBackwardPass) {
    // Autograd's thread launches the backward kernels, and has no range of its own.
    const JsonValue stats =
        cli({"trace", "stats", sourceDir() / "resources/samples/traces/pytorch-before.json.gz",
             "--range", "ProfilerStep", "--json"})
            .json();
    EXPECT_EQ(stats["repetitions"], 10);
    EXPECT_EQ(stats["counts"]["kernels"], 870);
}

TEST(ReportedTraces, AStepHoldsTheCollectivesOfItsBackwardPass) {
    SKIP_WITHOUT_REFERENCE_DATA();
    for (const char* file : {"kineto_ranks_0.json.gz", "kineto_ranks_1.json.gz"}) {
        const Words stats{"trace", "stats", referenceData() / "traces" / file, "--json"};
        EXPECT_EQ(cli(stats + Words{"--range", "ProfilerStep"}).json()["counts"],
                  cli(stats).json()["counts"]);
    }
}

TEST(ReportedTraces, ADiffExplainsUnnamedLaunchesAsLaunches) {
    const TempDir folder;
    const auto traceOf = [&](const char* name, int launches) {
        JsonValue events = JsonValue::array();
        for (int i = 1; i <= launches; ++i) {
            for (const char* category : {"cuda_runtime", "kernel"}) {
                events.push_back({{"ph", "X"},
                                  {"cat", category},
                                  {"name", "INVALID"},
                                  {"pid", 0},
                                  {"tid", 7},
                                  {"ts", 10 * i},
                                  {"dur", 5},
                                  {"args", {{"correlation", i}}}});
            }
        }
        return folder.write(name, events.dump()).string();
    };
    EXPECT_THAT(cli({"trace", "diff", traceOf("a", 9), traceOf("b", 2)}).out,
                testing::HasSubstr("9 kernel or graph launches in A against 2"));
}

} // namespace
} // namespace solverscope::test
