// The solver's defaults, and evidence that was recorded under other ones.

#include "tests/app/cli/cli.hpp"

#include "profiler/evidence/reader.hpp"
#include "profiler/evidence/writer.hpp"
#include "solverscope/files.hpp"

namespace solverscope::test {
namespace {

using testing::HasSubstr;

const std::string kRealSymmetric = "%%MatrixMarket matrix coordinate real symmetric\n";
/// In FP64, 0.1 + 0.2 is not 0.3, so its first row adds up to 3e-17.
const std::string kLaplacian =
    kRealSymmetric + "3 3 6\n1 1 0.3\n2 1 -0.1\n3 1 -0.2\n2 2 0.8\n3 2 -0.7\n3 3 0.9\n";
const Words kPublishedLimits{"--atol", "1e-12", "--maxiter", "2000", "--residual-refresh", "50"};
const Words kNativeApi = Words{"--candidates", "native", "--scopes", "api"} + kBrief;

using Limits = std::tuple<double, int, int>;
const Limits kPublished{1e-12, 2000, 50};

/// The atol, maxiter and refresh with which the first case last ran.
Limits limitsThatRan(const std::filesystem::path& folder) {
    const SolveOptions options = readEvidence(folder).blocks.back().cases.at(0).options;
    return {options.atol, options.maxIterations.value(), options.residualRefresh};
}

/// Stops `command` before its first block, with the published limits stored as version 0.1 stored
/// its defaults: in the cases and not in the plan.
void beginAsVersionOne(const Words& command, const std::filesystem::path& folder) {
    const TempDir dir;
    const Outcome run = cli(command + kPublishedLimits + Words{"--output", dir / "e"});
    ASSERT_NE(run.exitCode, 2) << run.err;
    Campaign campaign = readEvidence(dir / "e").campaign;
    campaign.plan.maxIterations.reset();
    campaign.plan.residualRefresh.reset();
    EvidenceWriter(folder, campaign).setState(CampaignState::Cancelled);
}

TEST(Defaults, ASystemInTinyUnitsIsSolved) {
    const TempDir dir;
    const auto matrix =
        dir.write("a.mtx", kRealSymmetric + "2 2 3\n1 1 3e-15\n2 1 1e-15\n2 2 5e-15");
    const Outcome solve = cli({"solve", matrix, "--json", "--output", dir / "x.mtx"});
    ASSERT_EQ(solve.exitCode, 0) << solve.err;
    EXPECT_EQ(solve.json()["atol"], 0);
    EXPECT_THAT(readVector(dir / "x.mtx", 2), testing::Each(testing::DoubleNear(1, 1e-9)));
}

TEST(Defaults, AZeroDefaultRhsIsRefused) {
    const TempDir dir;
    const std::string laplacian = dir.write("l.mtx", kLaplacian);
    for (const Words& command :
         {Words{"solve", laplacian}, Words{"solve", dir.write("dense.txt", "2 -2\n-2 2\n")},
          Words{"solve", laplacian, "--atol", "1e-12"},
          Words{"run", "--cases", laplacian, "--output", dir / "e"} + kNativeApi,
          Words{"ab", "--self-test", "--cases", laplacian, "--output", dir / "e"} + kNativeApi}) {
        const Outcome outcome = cli(command);
        EXPECT_EQ(outcome.exitCode, 2);
        EXPECT_THAT(outcome.err, HasSubstr("give --rhs"));
    }
    EXPECT_EQ(cli({"solve", laplacian, "--rhs", dir.write("b", "1 -3 2")}).exitCode, 0);
    // One row that does not add up to zero is enough, however small it is.
    const auto grounded = dir.write("g.txt", "2 -2 0\n-2 2 0\n0 0 1e-20\n");
    EXPECT_EQ(cli({"solve", grounded}).exitCode, 0);
}

TEST(Defaults, BuiltInCasesNeitherRestartNorStopAtTwoThousand) {
    const JsonValue solve = cli({"solve", "poisson-64", "--json"}).json();
    EXPECT_EQ(solve["iterations"], 172);
    EXPECT_EQ(solve["residual_refresh"], 0);
    EXPECT_EQ(solve["maxiter"], 10 * 64 * 64);
}

TEST(Defaults, OnlyPublishedCasesOfPublishedPresetsGetThePublishedProtocol) {
    const TempDir dir;
    const Limits usual{0, 2000, 0};
    int count = 0;
    for (const auto& [options, limits] : std::vector<std::pair<Words, Limits>>{
             {{"cpu", "--cases", "dense-64"}, kPublished},
             {{"ladder", "--cases", "poisson-8"}, kPublished},
             {{"cuda-scopes", "--cases", "dense-64", "--maxiter", "99"}, {1e-12, 99, 50}},
             {{"quick", "--cases", "dense-64"}, usual},
             {{"large", "--cases", "dense-64"}, usual},
             {{"cpu", "--cases", "poisson-20"}, {0, 4000, 0}},
             {{"cpu", "--cases", dir.write("a.txt", "2\n")}, usual},
             {{"cpu", "--cases", "dense-64", "--rhs", dir.write("b.txt", "64*1e-15")}, usual},
             {{"cpu", "--cases", "dense-8", "--residual-refresh", "7"}, {0, 2000, 7}}}) {
        const auto folder = dir / std::to_string(++count);
        const Outcome run =
            cli(Words{"run", "--output", folder, "--preset"} + options + kNativeApi);
        ASSERT_EQ(run.exitCode, 0) << run.err;
        EXPECT_EQ(limitsThatRan(folder), limits) << count;
    }
}

TEST(Defaults, ARatioSaysWhenOnlyOneSideRestarted) {
    SKIP_UNLESS_AVAILABLE("eigen-cg");
    const TempDir dir;
    const Words run = Words{"run",      "--cases", "poisson-32", "--candidates", "native,eigen-cg",
                            "--scopes", "api"} +
                      kBrief;
    const char* sentence = "native restarted, and eigen-cg reports no restart";
    EXPECT_THAT(cli(run + Words{"--output", dir / "a", "--residual-refresh", "50"}).out,
                HasSubstr(sentence));
    EXPECT_THAT(cli(run + Words{"--output", dir / "b"}).out,
                testing::AllOf(HasSubstr("than eigen-cg on poisson-32"),
                               testing::Not(HasSubstr(sentence))));
}

TEST(StoredDefaults, ACampaignResumesWithItsOwnWhateverTheCommandRepeats) {
    const TempDir dir;
    const std::string plan = dir.write(
        "plan.json", R"({"format": "solverscope-plan", "version": 1, "cases": ["poisson-20"]})");
    int count = 0;
    for (const Words& what : {Words{"--cases", "poisson-20"}, Words{"--plan", plan},
                              Words{"--preset", "cpu", "--cases", "dense-64"}}) {
        const Words original = Words{"run"} + what + kNativeApi;
        for (const Words& again : {Words{"run"}, original, original + kPublishedLimits}) {
            const auto folder = dir / std::to_string(++count);
            beginAsVersionOne(original, folder);
            const Words resume = Words{"--resume", "--output", folder};
            EXPECT_THAT(cli(original + resume + Words{"--atol", "0"}).err,
                        HasSubstr("atol was 1e-12 and is 0"));
            const Outcome resumed = cli(again + resume);
            ASSERT_EQ(resumed.exitCode, 0) << count << resumed.err;
            EXPECT_EQ(limitsThatRan(folder), kPublished) << count;
            EXPECT_EQ(cli({"verify", folder}).exitCode, 0);
        }
    }
}

TEST(StoredDefaults, AnAbResumesAndIsConfirmedWithItsOwn) {
    const TempDir dir;
    const Words ab =
        Words{"ab", "--self-test", "--order", "AB", "--cases", "poisson-20"} + kNativeApi;
    beginAsVersionOne(ab, dir / "e");
    ASSERT_EQ(cli(ab + Words{"--resume", "--output", dir / "e"}).exitCode, 3);
    EXPECT_EQ(limitsThatRan(dir / "e"), kPublished);
    const Outcome confirmed = cli({"confirm", dir / "e"});
    ASSERT_NE(confirmed.exitCode, 2) << confirmed.err;
    EXPECT_EQ(limitsThatRan(dir / "e/confirmation"), kPublished);
}

TEST(StoredDefaults, ReleasedEvidenceVerifiesAndReplaysWithItsOwn) {
    const TempDir dir;
    const auto version1 = fixtures() / "version-1";
    for (const auto& parent : {version1, sourceDir() / "resources/samples"}) {
        for (const auto& entry : std::filesystem::directory_iterator(parent)) {
            if (std::filesystem::exists(entry.path() / "manifest.json")) {
                EXPECT_THAT(cli({"verify", entry.path()}).out, HasSubstr("Verified")) << entry;
            }
        }
    }
    const Outcome replayed = cli({"replay", version1 / "ab", "--output", dir / "again"});
    ASSERT_NE(replayed.exitCode, 2) << replayed.err;
    EXPECT_EQ(limitsThatRan(dir / "again"), kPublished);
}

TEST(Plans, ARepeatedOrNullFieldIsNamed) {
    const TempDir dir;
    for (const auto& [fields, cause] : std::vector<std::pair<std::string, std::string>>{
             {R"("rtol": 1e-3,
                 "rtol": 1e-9)",
              "'rtol' is given twice, the second time on line 2"},
             {R"("rtol": 1e-3, "\u0072tol": 1e-9)", "'rtol' is given twice"},
             {R"("cases": [{"matrix": "dense-4", "matrix": "dense-8"}])",
              "'matrix' is given twice"},
             {R"("rtol": null)", "'rtol' is null; give it a value, or leave it out"},
             {R"("atol": null)", "'atol' is null"},
             {R"("timeout_seconds": null)", "'timeout_seconds' is null"},
             {R"("scopes": null)", "'scopes' is null"},
             {R"("cases": null)", "'cases' is null"}}) {
        const auto plan =
            dir.write("p.json", R"({"format": "solverscope-plan", "version": 1, )" + fields + "}");
        const Outcome run = cli({"run", "--plan", plan, "--output", dir / "e"});
        EXPECT_EQ(run.exitCode, 2);
        EXPECT_THAT(run.err, HasSubstr(cause));
    }
}

} // namespace
} // namespace solverscope::test
