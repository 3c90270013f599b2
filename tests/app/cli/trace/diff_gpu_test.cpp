#include "tests/app/cli/cli.hpp"

namespace solverscope::test {
namespace {

/// The diff of one capture of dense-1024 for each value of an option.
JsonValue diffOfCaptures(const Words& common, const std::string& option, const Words& values) {
    const TempDir dir;
    Words diff{"trace", "diff", "--json"};
    for (const std::string& value : values) {
        diff.push_back(dir / value);
        const Outcome capture = cli(Words{"trace", "capture", "--case", "dense-1024", option, value,
                                          "--output", diff.back()} +
                                    common);
        EXPECT_EQ(capture.exitCode, 0) << capture.out << capture.err;
    }
    return cli(diff).json();
}

void expectVerdictNames(const JsonValue& explanation, const Words& causes) {
    for (const std::string& cause : causes) {
        EXPECT_THAT(explanation.at("verdict").get<std::string>(), testing::HasSubstr(cause))
            << explanation;
    }
}

TEST(GpuDiffs, PutTheScopesDownToHandleCreationAndAllocation) {
    SKIP_UNLESS_AVAILABLE("cuda-cublas");
    const JsonValue diff =
        diffOfCaptures({"--candidate", "cuda-cublas", "--preconditioner", "jacobi"}, "--scope",
                       {"api", "session", "prepared"});
    EXPECT_EQ(diff["counts"]["handles"], JsonValue({1, 0, 0}));
    expectVerdictNames(diff["explanations"][0], {"handle creation", "allocation"});
    expectVerdictNames(diff["explanations"][1], {"handle creation", "allocation"});
    expectVerdictNames(diff["explanations"][2], {"allocation"});
}

TEST(GpuDiffs, PutTheModesDownToRoundTrips) {
    SKIP_UNLESS_AVAILABLE("cuda-native");
    const JsonValue diff =
        diffOfCaptures({"--scope", "prepared"}, "--mode", {"host", "persistent"});
    expectVerdictNames(diff["explanations"][0], {"round trips"});
    EXPECT_EQ(diff["counts"]["round_trips"][1], 1);
    for (const JsonValue& finding : diff["traces"][1]["findings"]) {
        EXPECT_NE(finding["code"], "host_round_trips");
    }
}

} // namespace
} // namespace solverscope::test
