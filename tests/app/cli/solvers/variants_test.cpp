#include "tests/app/cli/solvers/solver_runs.hpp"

#include "profiler/evidence/reader.hpp"

namespace solverscope::test {
namespace {

using testing::HasSubstr;

TEST(Variants, ShareBlocksAndShowWhatRan) {
    BriefRun run({"--cases", "dense-64", "--candidates", "native", "--variant",
                  "j=native,preconditioner=Jacobi", "--variant",
                  "k=native,preconditioner=jacobi,role=control"});
    ASSERT_EQ(run.outcome.exitCode, 0) << run.outcome.err;
    EXPECT_EQ(run.rows["native"]["preconditioner"], "none");
    EXPECT_EQ(run.rows["j"]["preconditioner"], "jacobi");
    EXPECT_LT(run.rows["j"]["iterations"], 10);
    EXPECT_GT(run.rows["native"]["iterations"], 40);
    EXPECT_GT(run.rows["j"]["setup_ms"], 0);
    const Evidence evidence = readEvidence(run.folder);
    ASSERT_EQ(evidence.blocks.size(), 1U);
    EXPECT_EQ(evidence.blocks[0].workers.size(), 3U);
    EXPECT_EQ(tableRows(run.folder, "ratios").size(), 3U);
    EXPECT_EQ(cli({"verify", run.folder}).exitCode, 0);
    EXPECT_EQ(cli({"replay", run.folder, "--output", run.dir / "again"}).exitCode, 0);
}

TEST(Variants, ComeFromPlansToo) {
    const TempDir dir;
    BriefRun run(
        {"--plan", dir.write("plan.json",
                             R"({"format": "solverscope-plan", "version": 1, "cases": ["dense-8"],
        "variants": ["a=native", {"name": "b", "candidate": "native", "settings": {"preconditioner": "jacobi"}}]})")});
    ASSERT_EQ(run.rows.size(), 2U) << run.outcome.err;
    EXPECT_EQ(run.rows["b"]["preconditioner"], "jacobi");
}

TEST(Variants, WhatDoesNotExistIsRefusedBeforeAnythingRuns) {
    for (const auto& [options, says] : std::vector<std::pair<Words, std::string>>{
             {{"--variant", "a=nativ"}, "choose from native"},
             {{"--variant", "a=native,sweeps=2"}, "its settings are preconditioner"},
             {{"--variant", "a=native,preconditioner=ilu"}, "none|jacobi|amg"},
             {{"--candidates", "native", "--preconditioners", "ilu"}, "none, jacobi"},
             {{"--variant", "a=native", "--variant", "a=eigen-cg"}, "a name of its own"},
             {{"--variant", "a=native,preconditioner=none", "--preconditioners", "none,jacobi"},
              "only one"}}) {
        const BriefRun run(options + Words{"--cases", "dense-8"});
        EXPECT_EQ(run.outcome.exitCode, 2);
        EXPECT_THAT(run.outcome.err, HasSubstr(says));
        EXPECT_FALSE(std::filesystem::exists(run.folder));
    }
}

TEST(Variants, AreAllAudited) {
    const Outcome audit = cli({"audit", "--cases", "dense-8", "--scopes", "prepared", "--fused",
                               "true", "--json", "--variant", "a=native,preconditioner=none",
                               "--variant", "b=native,preconditioner=jacobi"});
    ASSERT_EQ(audit.exitCode, 0) << audit.err;
    const JsonValue rows = audit.json()["rows"];
    ASSERT_EQ(rows.size(), 2U);
    EXPECT_EQ(rows[1]["candidate"], "b");
    EXPECT_EQ(rows[1]["preconditioner"], "jacobi");
}

TEST(Variants, GetAVerdictAtEqualToleranceForEachPhase) {
    SKIP_UNLESS_AVAILABLE("scipy-cg");
    const TempDir dir;
    const Outcome ab =
        cli(Words{"ab", "--baseline-variant", "plain=pausing,solve=0.03", "--current-variant",
                  "amg=pausing,setup=0.15", "--cases", "poisson-4", "--order", "ABBA", "--rounds",
                  "2", "--warmups", "0", "--solves", "1", "--json", "--output", dir / "e"} +
            functions({"pausing"}));
    ASSERT_EQ(ab.exitCode, 1) << ab.err;
    const JsonValue rows = ab.json()["rows"];
    ASSERT_EQ(rows.size(), 1U);
    EXPECT_EQ(rows[0]["baseline"], "plain");
    EXPECT_EQ(rows[0]["candidate"], "amg");
    EXPECT_EQ(rows[0]["verdict"], "regression");
    EXPECT_EQ(cli({"verify", dir / "e"}).exitCode, 0);
    const auto judged = [&](const Words& rules) {
        return cli(Words{"compare", "--baseline", dir / "e", "--current", dir / "e"} + rules)
            .exitCode;
    };
    EXPECT_EQ(judged({"--phase", "solve"}), 0);
    EXPECT_EQ(judged({"--phase", "setup"}), 1);
    EXPECT_EQ(judged({"--solves", "1000"}), 0);
    EXPECT_EQ(judged({"--solves", "2", "--phase", "solve"}), 2);
}

TEST(Variants, OfDifferentWorkAreComparedOnlyAtEqualTolerance) {
    const TempDir dir;
    const Words ab{"ab",
                   "--baseline-variant",
                   "native",
                   "--current-variant",
                   "native,preconditioner=jacobi",
                   "--cases",
                   "dense-256",
                   "--order",
                   "ABBA",
                   "--rounds",
                   "4",
                   "--json"};
    const Outcome tolerant = cli(ab + Words{"--output", dir / "a"});
    EXPECT_EQ(tolerant.json()["verdict"], "within 5%") << tolerant.out;
    const Outcome strict = cli(ab + Words{"--output", dir / "b", "--basis", "equal-work"});
    EXPECT_EQ(strict.json()["verdict"], "comparison failed");
    EXPECT_THAT(strict.out, HasSubstr("the iterations differ"));
    EXPECT_EQ(cli({"confirm", dir / "a"}).exitCode, 0);
}

TEST(Inputs, EachCaseHasItsOwnRightHandSideAndNoneIsCopied) {
    const TempDir dir;
    const std::string matrix =
        dir.write("a.mtx", "%%MatrixMarket matrix array real general\n1 1\n2\n");
    const std::string rhs = dir.write("b.txt", "300\n");
    BriefRun run({"--cases", matrix + ",dense-4", "--rhs", rhs + ",default", "--candidates",
                  "native", "--no-inputs"});
    ASSERT_EQ(run.outcome.exitCode, 0) << run.outcome.err;
    EXPECT_DOUBLE_EQ(tableRows(run.folder, "medians")[0]["threshold"], 3e-6);
    EXPECT_FALSE(std::filesystem::exists(run.folder + "/inputs"));
    EXPECT_EQ(cli({"verify", run.folder}).exitCode, 0);
    const Words replay{"replay", run.folder, "--output", run.dir / "again"};
    EXPECT_THAT(cli(replay).err, HasSubstr("--inputs"));
    EXPECT_EQ(cli(replay + Words{"--inputs", dir.path()}).exitCode, 0);
    EXPECT_THAT(
        BriefRun({"--cases", "dense-2,dense-3,dense-4", "--rhs", rhs, "--rhs", rhs}).outcome.err,
        HasSubstr("2 files for 3 cases"));
}

TEST(SlowSolves, TakeFewSamplesAndShowProgress) {
    SKIP_UNLESS_AVAILABLE("scipy-cg");
    const TempDir dir;
    const Outcome run =
        cli(Words{"run", "--cases", "poisson-4", "--variant", "slow=pausing,solve=0.7", "--scopes",
                  "prepared", "--passes", "1", "--progress", "json", "--output", dir / "e"} +
            functions({"pausing"}));
    ASSERT_EQ(run.exitCode, 0) << run.err;
    EXPECT_EQ(tableRows(dir / "e", "medians")[0]["samples"], 3);
    EXPECT_THAT(run.err, testing::ContainsRegex("slow, round 2 of 3; [0-9]+ s left in this case"));
}

} // namespace
} // namespace solverscope::test
