#include "tests/app/cli/solvers/solver_runs.hpp"

#include "profiler/environment/host.hpp"
#include "profiler/system/installation.hpp"
#include "profiler/system/process_group.hpp"

#include <csignal>

namespace solverscope::test {
namespace {

using testing::HasSubstr;

class LibraryPeer : public testing::TestWithParam<std::string> {};

TEST_P(LibraryPeer, GivesAGatedRowWithItsSetUpAndMemory) {
    SKIP_UNLESS_AVAILABLE(GetParam());
    BriefRun run({"--cases", "poisson-48", "--candidates", "native," + GetParam()});
    ASSERT_EQ(run.outcome.exitCode, 0) << run.outcome.err;
    const JsonValue row = run.rows[GetParam()];
    EXPECT_GT(row["setup_ms"], 0);
    EXPECT_GT(row["peak_mb"], 1);
    EXPECT_EQ(row["tolerance_factor"], nullptr);
    EXPECT_TRUE(GetParam() == "cholmod" ? row["iterations"].is_null() : row["iterations"] < 20)
        << row;
    EXPECT_EQ(tableRows(run.folder, "throughput").back()["model_gb_per_s"], nullptr);
}

TEST_P(LibraryPeer, PassesTheAuditWithEveryChoiceOfItsSettings) {
    SKIP_UNLESS_AVAILABLE(GetParam());
    Words variants;
    const Candidate candidate =
        registerCandidates({.candidates = {GetParam()}}, {}, false).candidates.front();
    for (const SettingSpec& spec : settingsOf(candidate)) {
        for (const std::string& value :
             spec.kind == SettingKind::Integer ? Words{"2"} : spec.choices) {
            variants = variants + Words{"--variant", GetParam() + "," + spec.name + "=" + value};
        }
    }
    const Outcome audit = cli(Words{"audit", "--cases", "poisson-12,dense-10", "--scopes",
                                    "api,prepared", "--seed", "1", "--json"} +
                              variants);
    EXPECT_EQ(audit.exitCode, 0) << audit.out << audit.err;
    EXPECT_EQ(audit.json()["rows"].size(), 2 * variants.size());
}

TEST_P(LibraryPeer, FailsOnAnIndefiniteMatrixInItsOwnWordsOrSolvesIt) {
    SKIP_UNLESS_AVAILABLE(GetParam());
    const auto cases = fixtures() / "cases";
    BriefRun run({"--cases", cases / "indefinite.mtx", "--rhs", cases / "indefinite_b.mtx",
                  "--variant",
                  GetParam() == "cholmod" ? "it=cholmod,method=supernodal"
                  : GetParam() == "pyamg" ? "it=pyamg"
                                          : "it=" + GetParam() + ",preconditioner=none"});
    const JsonValue row = run.rows["it"];
    EXPECT_THAT(row["problem"].dump(),
                testing::AnyOf(HasSubstr("DIVERGED_INDEFINITE"), HasSubstr("not positive definite"),
                               HasSubstr("did not converge"), HasSubstr("PyAMG found"),
                               testing::Eq("null")));
    EXPECT_EQ(row["gate_passed"], row["problem"].is_null());
}

TEST_P(LibraryPeer, StartsFromTheFirstGuessAndSolvesAZeroRightHandSide) {
    SKIP_UNLESS_AVAILABLE(GetParam());
    const auto cases = fixtures() / "cases";
    const Words solve{"solve", cases / "x0_exact.mtx", "--candidate", GetParam(), "--json",
                      "--rhs"};
    const Outcome exact =
        cli(solve + Words{cases / "x0_exact_b.mtx", "--x0", cases / "x0_exact_x0.mtx"});
    EXPECT_EQ(exact.exitCode, 0) << exact.out << exact.err;
    EXPECT_THAT(exact.json()["iterations"].dump(), testing::AnyOf("0", "null"));
    EXPECT_EQ(cli(solve + Words{cases / "zero_rhs_b.mtx"}).exitCode, 0);
}

INSTANTIATE_TEST_SUITE_P(Cli, LibraryPeer, testing::Values("petsc", "hypre", "cholmod", "pyamg"),
                         [](const auto& peer) { return peer.param; });

TEST(Petsc, TakesAnyOptionsButOnlyFromTheCommandLine) {
    SKIP_UNLESS_AVAILABLE("petsc");
    const Words variants{"--variant", "own=petsc,options=-pc_type sor -pc_sor_symmetric",
                         "--variant", "norm=petsc,options=-ksp_norm_type preconditioned",
                         "--variant", "lu=petsc,options=-ksp_type preonly -pc_type cholesky"};
    BriefRun run(variants + Words{"--cases", "poisson-64", "--candidates", "petsc"});
    ASSERT_EQ(run.outcome.exitCode, 0) << run.outcome.err;
    EXPECT_EQ(run.rows["own"]["preconditioner"], "sor");
    EXPECT_EQ(run.rows["lu"]["iterations"], nullptr);
    EXPECT_EQ(run.rows["norm"]["iterations"], run.rows["petsc"]["iterations"]);
    const Words replay{"replay", run.folder, "--output", run.dir / "again"};
    EXPECT_THAT(cli(replay).err, HasSubstr("never taken from evidence"));
    EXPECT_THAT(cli(replay + Words{"--variant", "own=petsc,options=-pc_type jacobi"}).err,
                HasSubstr("not the variant of the evidence"));
    EXPECT_EQ(cli(replay + variants).exitCode, 0);
    EXPECT_THAT(
        cli({"solve", "poisson-8", "--candidate", "petsc", "--set", "options=-pc_typo 1"}).err,
        HasSubstr("-pc_typo"));
    EXPECT_THAT(
        cli({"solve", "poisson-8", "--candidate", "petsc", "--set", "options=-ksp_rtol 1e-3"}).err,
        HasSubstr("use --rtol"));
}

TEST(Cholmod, TakesEntriesOfRoundingSizeThatHaveNoMirror) {
    SKIP_UNLESS_AVAILABLE("cholmod");
    std::string text = "%%MatrixMarket matrix coordinate real general\n60 60 1830\n";
    for (int row = 1; row <= 60; ++row) {
        for (int column = 1; column <= row; ++column) {
            text += std::to_string(row)
                        .append(" ")
                        .append(std::to_string(column))
                        .append(row == column ? " 2\n" : " 1e-20\n");
        }
    }
    const TempDir dir;
    EXPECT_EQ(cli({"solve", dir.write("a.mtx", text), "--candidate", "cholmod"}).exitCode, 0);
}

TEST(Cholmod, APeakOwesNothingToAnEarlierCase) {
    SKIP_UNLESS_AVAILABLE("cholmod");
    const BriefRun run({"--cases", "poisson-300,poisson-4", "--candidates", "cholmod"});
    const JsonValue rows = tableRows(run.folder, "medians");
    EXPECT_LT(rows[1]["peak_mb"].get<double>(), rows[0]["peak_mb"].get<double>() / 3);
}

TEST(Cholmod, RunningOutOfMemoryCostsItsOwnRow) {
    SKIP_UNLESS_AVAILABLE("cholmod");
    const TempDir dir;
    const Outcome run =
        runProgram(Words{"prlimit", "--data=900000000", programPath("solverscope"), "run",
                         "--cases", "poisson3d-64", "--candidates", "native", "--variant",
                         "cholmod,ordering=amd", "--scopes", "prepared", "--output", dir / "e"} +
                   kBrief);
    ASSERT_EQ(run.exitCode, 1) << run.err;
    const JsonValue rows = tableRows(dir / "e", "medians");
    EXPECT_EQ(rows[0]["gate_passed"], true);
    EXPECT_THAT(rows[1]["problem"].dump(), HasSubstr("CHOLMOD: out of memory"));
}

class TwoRanks : public testing::Test {
protected:
    void SetUp() override {
        SKIP_UNLESS_AVAILABLE("petsc", "hypre");
        if (allowedCpus().size() < 2 || !exists(helperPath("solverscope-hypre-mpi-worker"))) {
            GTEST_SKIP() << "it needs two CPUs, and a hypre with MPI";
        }
    }
};

TEST_F(TwoRanks, GiveGatedRowsEvenWithFewerRowsThanRanks) {
    const BriefRun run({"--cases", "poisson-40,dense-1", "--threads", "2", "--candidates",
                        "petsc,hypre", "--variant", "petsc,preconditioner=icc"});
    EXPECT_EQ(run.outcome.exitCode, 0) << run.outcome.err;
    EXPECT_THAT(run.outcome.out,
                HasSubstr("petsc, hypre, petsc-icc: it ran as 2 MPI ranks on one machine"));
    EXPECT_EQ(
        cli({"audit", "--candidates", "petsc,hypre", "--threads", "2", "--cases", "poisson-8"})
            .exitCode,
        0);
}

TEST_F(TwoRanks, StartThroughTheUsersLauncherAndReportAnError) {
    const Words solve{"solve", "poisson-16", "--candidate", "petsc", "--mpi-launcher"};
    EXPECT_THAT(cli(solve + Words{"no-such-launcher"}).err, HasSubstr("--mpi-launcher"));
    const TempDir dir;
    const std::string launcher =
        "sh " +
        dir.write("launch.sh", "echo \"$1 $2\" > \"$0.args\"; exec mpirun --oversubscribe \"$@\"")
            .string();
    EXPECT_EQ(cli(solve + Words{launcher + " -n 2"}).exitCode, 0);
    EXPECT_EQ(readText(dir / "launch.sh.args"), "-n 2\n");
    EXPECT_THAT(cli(solve + Words{launcher + " -n 2", "--set", "options=-pc_type absent"}).err,
                HasSubstr("PETSc: "));
}

TEST_F(TwoRanks, DieWithAKilledCampaign) {
    const TempDir dir;
    const std::string mark = "SOLVERSCOPE_TEST_MARK=" + dir.path().string();
    const auto marked = [&] {
        const std::string files =
            runProgram({"sh", "-c", "grep -lzxF -e \"$0\" /proc/[0-9]*/environ", mark}).out;
        return std::ranges::count(files, '\n');
    };
    const ChildProcess campaign(
        {.command = {"env", mark, programPath("solverscope"), "run", "--cases", "poisson-300",
                     "--candidates", "petsc,hypre", "--threads", "2", "--rounds", "10000",
                     "--progress", "none", "--output", dir / "e"}});
    // The coordinator, two launchers and four ranks.
    ASSERT_TRUE(eventually([&] { return marked() >= 7; }));
    kill(campaign.pid(), SIGKILL);
    EXPECT_TRUE(eventually([&] { return marked() == 0; }));
}

} // namespace
} // namespace solverscope::test
