#include "tests/app/cli/cli.hpp"

#include "profiler/evidence/reader.hpp"

namespace solverscope::test {
namespace {

using testing::HasSubstr;

/// Side B's worker gets `current` as its further arguments. Both report invented times.
Words abCommand(const TempDir& dir, const Words& current, const Words& more = {}) {
    return Words{"ab",
                 "--baseline",
                 faultyWorker({"mine"}),
                 "--current",
                 faultyWorker(current + Words{"mine"}),
                 "--cases",
                 "dense-4",
                 "--scopes",
                 "api",
                 "--rounds",
                 "4",
                 "--output",
                 dir / "e"} +
           more;
}

const Words kMineAlone{"--candidates", "mine", "--order", "ABBA", "--json"};

TEST(Ab, AWorkerSlowedByAFifthIsARegressionAndItsControlStandsBesideIt) {
    const TempDir dir;
    const Outcome ab =
        cli(abCommand(dir, {"--nanoseconds", "1080"},
                      {"--candidates", "mine,native", "--order", "ABBABAABABBA", "--json"}));
    ASSERT_EQ(ab.exitCode, 1) << ab.err;
    const JsonValue row = ab.json()["rows"][0];
    EXPECT_EQ(ab.json()["verdict"], "regression");
    EXPECT_NEAR(row["ratio"].get<double>(), 1.2, 0.01);
    EXPECT_EQ(row["blocks"], "6+6");
    EXPECT_THAT(row["controls"].get<std::string>(), testing::StartsWith("native "));

    std::string order;
    for (const Block& block : readEvidence(dir / "e").blocks) {
        order += letterOf(block.side.value());
    }
    EXPECT_EQ(order, "ABBABAABABBA");
    EXPECT_EQ(tableRows(dir / "e", "controls").size(), 1U);
    // The descriptive tables never pool the two builds.
    EXPECT_EQ(tableRows(dir / "e", "medians").size(), 4U);

    const Outcome again = cli({"compare", "--baseline", dir / "e", "--current", dir / "e",
                               "--gate-on", "mine", "--simultaneous", "--json"});
    EXPECT_EQ(again.json()["rows"], ab.json()["rows"]);
    EXPECT_EQ(cli({"compare", "--baseline", dir / "e", "--current", dir / "e", "--gate-on", "mine",
                   "--max-regression", "0.3"})
                  .exitCode,
              0);
    EXPECT_EQ(cli({"verify", dir / "e"}).exitCode, 0);
}

TEST(Ab, TheSameWorkerOnBothSidesIsASelfTest) {
    const TempDir dir;
    const Outcome ab = cli(abCommand(dir, {}, kMineAlone));
    EXPECT_EQ(ab.exitCode, 0) << ab.err;
    EXPECT_EQ(ab.json()["verdict"], "within 5%");
    EXPECT_THAT(ab.out, HasSubstr("noise floor"));
    EXPECT_THAT(ab.out, HasSubstr("too narrow"));
    EXPECT_EQ(tableRows(dir / "e", "noise")[0]["blocks_needed"], 6);
}

TEST(Ab, OtherIterationCountsFailTheComparison) {
    const TempDir dir;
    const Outcome ab = cli(abCommand(dir, {"--iterations", "2"}, kMineAlone));
    EXPECT_EQ(ab.exitCode, 1);
    EXPECT_EQ(ab.json()["verdict"], "comparison failed");
    EXPECT_TRUE(ab.json()["rows"][0]["ratio"].is_null());
    EXPECT_THAT(ab.out, HasSubstr("the iterations differ: 1 in A, 2 in B"));
    EXPECT_EQ(tableRows(dir / "e", "work-changes")[0]["against"], "A");
}

TEST(Ab, TimedCallsHaveToDoTheGatedCallsWork) {
    const TempDir dir;
    const Outcome ab =
        cli({"ab", "--self-test", "--baseline", faultyWorker({"--iterations", "8", "warm-starter"}),
             "--candidates", "warm-starter", "--cases", "dense-4", "--scopes", "api", "--order",
             "AB", "--output", dir / "e"});
    EXPECT_EQ(ab.exitCode, 1);
    EXPECT_THAT(ab.out, HasSubstr("a timed call took 1 iterations, but the gated call 8"));
}

TEST(Ab, RefusesBeforeItMeasures) {
    const TempDir dir;
    for (const auto& [more, cause] : std::vector<std::pair<Words, std::string>>{
             {{"--candidates", "mine", "--order", "ABB"}, "as many A as B"},
             {{"--candidates", "mine", "--gate-on", "mien"}, "'mien'"},
             {{"--candidates", "mine", "--max-regression", "5"}, "such as 0.05"},
             {{"--candidates", "mine,native", "--gate-on", "native"}, "the same on both sides"},
             {{"--candidates", "native"}, "nothing to compare"}}) {
        const Outcome ab = cli(abCommand(dir, {}, more));
        EXPECT_EQ(ab.exitCode, 2);
        EXPECT_THAT(ab.err, HasSubstr(cause));
        EXPECT_FALSE(std::filesystem::exists(dir / "e"));
    }
}

TEST(Confirm, RefusesAnotherGpuWithoutUsingUpTheAttempt) {
    const TempDir dir;
    const std::string worker =
        faultyWorker({"--gpu", dir.path(), "--gpu-name-in", dir.path(), "mine"});
    const Words sides{"--baseline", worker, "--current", worker};
    const Words ab{"ab",       "--cases", "dense-4",  "--scopes", "api",
                   "--rounds", "4",       "--output", dir / "e"};
    dir.write("gpu", "One");
    ASSERT_LT(cli(ab + sides + kMineAlone).exitCode, 2);

    dir.write("gpu", "Another");
    const Outcome refused = cli(Words{"confirm", dir / "e"} + sides);
    EXPECT_EQ(refused.exitCode, 2);
    EXPECT_THAT(refused.err, HasSubstr("another GPU (One; this is Another)"));

    dir.write("gpu", "One");
    EXPECT_THAT(cli(Words{"confirm", dir / "e"} + sides).out, HasSubstr("Pooled: Verdict"));
}

TEST(Confirm, RunsOnceAndLeavesTheOriginalAsItWas) {
    const TempDir dir;
    const Words slower{"--nanoseconds", "1080"};
    ASSERT_EQ(cli(abCommand(dir, slower, kMineAlone + Words{"--scopes", "prepared"})).exitCode, 1);
    const std::string hash = readEvidence(dir / "e").hash;
    const Words confirm{"confirm",  dir / "e",    "--scope",
                        "prepared", "--baseline", faultyWorker({"mine"})};
    const Words current{"--current", faultyWorker(slower + Words{"mine"})};

    // Neither of these uses up the attempt.
    EXPECT_THAT(cli(confirm).err, HasSubstr("name it with --current"));
    EXPECT_THAT(cli(confirm + Words{"--current", faultyWorker({"mine"})}).err,
                HasSubstr("not the program that recorded"));

    const Outcome first = cli(confirm + current);
    EXPECT_EQ(first.exitCode, 1) << first.err;
    EXPECT_THAT(first.out, HasSubstr("Confirmation only: Verdict: regression"));
    const JsonValue alone = tableRows(dir / "e/confirmation", "strict");
    ASSERT_EQ(alone.size(), 1U);
    EXPECT_EQ(alone[0]["scope"], "prepared");
    EXPECT_EQ(alone[0]["blocks"], "6+6");
    EXPECT_THAT(first.out, HasSubstr("stands for mine on dense-4 (api/none): regression"));
    const JsonValue pooled = tableRows(dir / "e/confirmation", "pooled");
    EXPECT_EQ(pooled[0]["blocks"], "2+2");
    EXPECT_EQ(pooled[1]["blocks"], "8+8");
    EXPECT_THAT(cli({"report", dir / "e"}).err, HasSubstr("a confirmation"));
    EXPECT_EQ(readEvidence(dir / "e").hash, hash);
    EXPECT_THAT(cli({"verify", dir / "e"}).out, HasSubstr("4 reports recomputed"));
    EXPECT_THAT(cli({"confirm", dir / "e/confirmation"}).err, HasSubstr("itself a confirmation"));

    const std::string declaration = readText(dir / "e/confirmation.json");
    dir.write("e/confirmation.json", declaration + " ");
    EXPECT_THAT(cli({"verify", dir / "e"}).out, HasSubstr("confirmation.json: changed"));
    std::filesystem::remove(dir / "e/confirmation.json");
    EXPECT_THAT(cli({"verify", dir / "e"}).out, HasSubstr("confirmation.json: missing"));
    dir.write("e/confirmation.json", declaration);

    std::filesystem::remove_all(dir / "e/confirmation");
    for (const Words& more : {Words{}, {"--output", dir / "elsewhere"}, {"--resume"}}) {
        const Outcome second = cli(confirm + current + more);
        EXPECT_EQ(second.exitCode, 2);
        EXPECT_THAT(second.err, HasSubstr("only one is allowed"));
    }
}

} // namespace
} // namespace solverscope::test
