#include "tests/app/cli/cli.hpp"

#include "profiler/evidence/reader.hpp"
#include "profiler/protocol/progress.hpp"
#include "profiler/system/installation.hpp"
#include "solverscope/files.hpp"

#include <sstream>

namespace solverscope::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* kTinyMatrix = "%%MatrixMarket matrix coordinate real symmetric\n"
                                    "3 3 5\n1 1 7\n2 1 -1\n2 2 5\n3 2 2\n3 3 9\n";

TEST(Solve, GivesTheFieldsThatScriptsRelyOn) {
    const Outcome solve = cli({"solve", "dense-1024", "--residual-refresh", "50", "--json"});
    ASSERT_EQ(solve.exitCode, 0) << solve.err;
    const JsonValue json = solve.json();
    EXPECT_EQ(json["status"], "converged");
    EXPECT_EQ(json["iterations"], 70);
    EXPECT_EQ(json["matvecs"], 73);
    EXPECT_LT(json["true_residual"], json["threshold"]);
    EXPECT_EQ(json["gate_passed"], true);
    EXPECT_EQ(json["n"], 1024);
    EXPECT_EQ(json["nnz"], 1024 * 1024);
    EXPECT_EQ(json["residual_refresh"], 50);
}

TEST(Solve, ReadsAndWritesFiles) {
    const TempDir dir;
    const Words solve{"solve", dir.write("a, b.mtx", kTinyMatrix), "--json", "--rhs",
                      dir.write("b.txt", "5\n15\n31\n")};
    const JsonValue first = cli(solve + Words{"--output", dir / "x.mtx"}).json();
    EXPECT_EQ(first["residual_refresh"], 0);
    EXPECT_THAT(readVector(dir / "x.mtx", 3),
                testing::Pointwise(testing::DoubleNear(1e-9), std::vector{1.0, 2.0, 3.0}));
    EXPECT_EQ(cli(solve + Words{"--x0", dir / "x.mtx"}).json()["iterations"], 0);
}

TEST(Solve, ExitsWithOneWhenItDoesNotConverge) {
    const Outcome solve = cli({"solve", "poisson-32", "--maxiter", "5", "--json"});
    EXPECT_EQ(solve.exitCode, 1);
    EXPECT_EQ(solve.json()["status"], "max_iterations");
}

TEST(Usage, UnusableInputExitsWithTwoAndNamesTheCause) {
    const TempDir dir;
    const Words run{"run", "--output", dir / "e", "--cases", "dense-8"};
    for (const auto& [arguments, cause] : std::vector<std::pair<Words, std::string>>{
             {{"solve", "dense64"}, "no such file, and no built-in case"},
             {{"solve", "dense-8", "--scope", "global"}, "choose from api, session, prepared"},
             {{"solve", "dense-8", "--candidate", "fortran"}, "unknown candidate 'fortran'"},
             {{"solve", "dense-8", "--rtol", "-1"}, "rtol"},
             {{"solve", "dense-8", "--seed", "-1"}, "--seed"},
             {{"solve", "dense-8", "--output", dir / "missing/x.mtx"}, "cannot write"},
             {{"solve", "poisson-8", "--candidate", "native-blas"}, "offers only dense"},
             {{"solve", "dense-8", "--algorithm", "explicit", "--preconditioner", "jacobi"},
              "takes no preconditioner"},
             {run + Words{"--rounds", "0"}, "rounds must be from 1"},
             {run + Words{"--cpu", "1000"}, "CPU 1000 is not available"},
             {run + Words{"--preset", "slow"}, "unknown preset"},
             {{"run", "--output", dir.write("taken", "")}, "never overwritten"},
             {{"report", dir.path()}, "no manifest.json"},
             {{"trace", "stats", dir.write("t.sstrace", "hello")}, "t.sstrace"},
             {{"trace", "capture", "--case", "dense-8", "--candidate", "native", "--output",
               dir / "t"},
              "runs on the CPU"},
             {{"frobnicate"}, "frobnicate"}}) {
        const Outcome outcome = cli(arguments);
        EXPECT_EQ(outcome.exitCode, 2) << cause;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
        EXPECT_EQ(outcome.out, "");
    }
}

TEST(Run, FollowsTheProtocolAndKeepsPrivateThingsOut) {
    const TempDir dir;
    const std::string matrix = dir.write("tiny.mtx", kTinyMatrix);
    const Outcome run =
        cli({"run", "--cases", "dense-8," + matrix, "--candidates", "native,native-blas,numpy",
             "--python", "no-such-python", "--scopes", "api,prepared", "--rounds", "3",
             "--progress", "json", "--output", dir / "e"});
    ASSERT_EQ(run.exitCode, 0) << run.err;

    std::vector<ProgressEvent> events;
    std::istringstream lines(run.err);
    for (std::string line; std::getline(lines, line);) {
        events.push_back(decodeProgress(line).value());
    }
    EXPECT_EQ(events.back().kind, ProgressKind::Finished);
    EXPECT_TRUE(
        std::ranges::any_of(events, [](const auto& e) { return e.secondsLeft.has_value(); }));

    const Evidence evidence = readEvidence(dir / "e");
    ASSERT_EQ(evidence.blocks.size(), 4U);
    EXPECT_EQ(evidence.blocks[1].configuration, evidence.blocks[2].configuration);
    EXPECT_EQ(evidence.blocks[0].configuration, evidence.blocks[3].configuration);
    const CaseRun& dense = evidence.blocks[0].cases[0];
    EXPECT_EQ(dense.repetitions, 3);
    EXPECT_EQ(dense.order, (std::vector<std::vector<int>>{{0, 1}, {1, 0}, {0, 1}, {1, 0}}));
    EXPECT_EQ(dense.measurements[1].nanoseconds.size(), 4U);
    EXPECT_EQ(evidence.blocks[0].cases[1].repetitions, 1);
    EXPECT_EQ(evidence.blocks[0].workers.at(0).identity.at("binary_sha256").size(), 64U);
    EXPECT_EQ(readText(dir / "e" / evidence.campaign.plan.cases[1].matrix), kTinyMatrix);

    const std::string ineligible = dumpJson(tableRows(dir / "e", "ineligible"));
    EXPECT_THAT(ineligible, HasSubstr("no-such-python"));
    EXPECT_THAT(ineligible, HasSubstr("offers only dense"));
    for (const auto& entry : std::filesystem::recursive_directory_iterator(dir / "e")) {
        const std::string text = entry.is_regular_file() ? readText(entry) : "";
        EXPECT_THAT(text, Not(HasSubstr(dir.path().string()))) << entry;
        EXPECT_THAT(text, Not(HasSubstr(installationRoot().string()))) << entry;
    }
}

TEST(Run, EveryPythonWorkerEndsUpPinned) {
    SKIP_UNLESS_AVAILABLE("numpy");
    const TempDir dir;
    ASSERT_EQ(
        cli(Words{"run", "--cases", "dense-8", "--candidates", "numpy", "--output", dir / "e"} +
            kBrief)
            .exitCode,
        0);
    const Evidence evidence = readEvidence(dir / "e");
    ASSERT_EQ(evidence.blocks.size(), 3U);
    for (const Block& block : evidence.blocks) {
        EXPECT_EQ(block.workers.at(0).identity.at("cpus"),
                  evidence.campaign.environment.at("worker_cpus"));
    }
}

TEST(Run, TakesAPlanFileWithPathsBesideIt) {
    const TempDir dir;
    dir.write("tiny.mtx", kTinyMatrix);
    const auto plan = dir.write("plan.json", "\xEF\xBB\xBF"
                                             R"({"format": "solverscope-plan",
        "version": 1, "cases": ["tiny.mtx"], "candidates": ["native"], "scopes": ["Session"]})");
    ASSERT_EQ(cli(Words{"run", "--plan", plan, "--output", dir / "e"} + kBrief).exitCode, 0);
    const JsonValue rows = tableRows(dir / "e", "medians");
    ASSERT_EQ(rows.size(), 1U);
    EXPECT_EQ(rows[0]["case"], "tiny");
    EXPECT_EQ(rows[0]["scope"], "session");
}

TEST(Run, EveryCpuCandidateGivesThePublishedWork) {
    SKIP_UNLESS_AVAILABLE("numpy", "torch");
    // 2 preconditioners × 3 scopes × (8 cases × 3 candidates + 4 dense cases for native-blas)
    expectPublishedWork({"--candidates", "native,native-blas,numpy,torch"}, 168);
    expectPublishedWork({"--candidates", "native", "--fused", "false"}, 48);
}

TEST(Run, MeasuresAMatrixFileAgainstTorch) {
    SKIP_UNLESS_AVAILABLE("torch");
    expectMatrixFileRatio("native", "torch");
}

} // namespace
} // namespace solverscope::test
