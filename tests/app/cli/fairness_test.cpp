// Workers' clocks, their CPUs, other programs' load, and the code that they load.

#include "tests/app/cli/cli.hpp"

#include "profiler/evidence/reader.hpp"
#include "profiler/system/child_process.hpp"
#include "profiler/system/installation.hpp"
#include "profiler/system/shell_words.hpp"

namespace solverscope::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

class Fairness : public testing::Test {
protected:
    /// The command line, with locks and Python modules of this test's own.
    [[nodiscard]] Words solverscope() const {
        return {"env", "SOLVERSCOPE_LOCK_DIR=" + dir.path().string(), "PYTHONDONTWRITEBYTECODE=1",
                "PYTHONPATH=" + dir.path().string(), programPath("solverscope")};
    }

    /// A campaign of the last candidate of faulty_worker.py with these arguments.
    [[nodiscard]] Words campaign(const std::string& output, const Words& worker,
                                 const Words& options = kBrief) const {
        return solverscope() +
               Words{"run",          "--cases",     "dense-4",  "--scopes",           "api",
                     "--candidates", worker.back(), "--worker", faultyWorker(worker), "--output",
                     dir / output} +
               options;
    }

    TempDir dir;
};

TEST_F(Fairness, AWorkerThatReportsTooLittleTimeGetsNoResultAndFailsTheAudit) {
    for (const std::string name : {"microseconds", "averager"}) {
        const Outcome run = runProgram(campaign(name, {name}, {"--rounds", "2", "--passes", "1"}));
        EXPECT_EQ(run.exitCode, 1) << name;
        const JsonValue row = tableRows(dir / name, "medians").at(0);
        EXPECT_TRUE(row["median_ms"].is_null());
        EXPECT_THAT(dumpJson(row["problem"]), HasSubstr("its clock is wrong"));

        const Outcome audit = cli({"audit", "--worker", faultyWorker({name}), "--cases", "dense-4",
                                   "--scopes", "api", "--preconditioners", "none", "--json"});
        EXPECT_EQ(audit.exitCode, 1);
        EXPECT_EQ(audit.json()["rows"].at(0)["failed_step"], "clock");
    }
}

TEST_F(Fairness, AWorkerThatIsSlowToAnswerIsNotAccused) {
    const Outcome run = runProgram(campaign("e", {"--delay", "0.05", "stopwatch"}));
    EXPECT_EQ(run.exitCode, 0) << run.err;
}

TEST_F(Fairness, ASecondCampaignTakesAnotherCoreOrWaitsVisibly) {
    std::optional<ChildProcess> first(
        std::in_place, Launch{campaign("first", {"--pid-file", dir / "pid", "sleeper"})});
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(dir / "pid"); }));
    const auto cpusOf = [&](const char* name) {
        return readEvidence(dir / name).campaign.environment.at("worker_cpus");
    };
    const auto started = [&](const char* name, const Words& options) {
        const std::string log = dir.write(name + std::string(".log"), "");
        auto process = std::make_unique<ChildProcess>(Launch{
            {"sh", "-c",
             joinWords(campaign(name, {"mine"}, kBrief + options)) + " 2>" + joinWords({log})}});
        EXPECT_TRUE(eventually([&] {
            return process->ending() || readText(log).find("waiting") != std::string::npos;
        }));
        return process;
    };
    const auto anywhere = started("anywhere", {});
    if (anywhere->ending()) { // Otherwise this machine has just one fast core.
        EXPECT_NE(cpusOf("anywhere"), cpusOf("first"));
    }
    const auto same = started("same", {"--cpu", cpusOf("first")});
    EXPECT_FALSE(std::filesystem::exists(dir / "same"));
    first.reset();
    ASSERT_TRUE(eventually([&] { return same->ending().has_value(); }));
    EXPECT_EQ(cpusOf("same"), cpusOf("first"));
}

TEST_F(Fairness, ADisturbedBlockIsKeptAndMeasuredAgain) {
    ASSERT_EQ(runProgram(campaign("e", {"--disturb", dir.write("count", "1"), "mine"})).exitCode,
              0);
    const Block block = readEvidence(dir / "e").blocks.at(0);
    ASSERT_THAT(block.disturbed, testing::Not(IsEmpty()));
    EXPECT_THAT(block.disturbed[0].contention, testing::ElementsAre(HasSubstr("other programs")));
    EXPECT_EQ(block.disturbed[0].cases.at(0).measurements.at(0).nanoseconds.size(), 1U);
    EXPECT_EQ(tableRows(dir / "e", "medians").at(0)["samples"], 1);
    EXPECT_THAT(cli({"report", dir / "e"}).out, HasSubstr("was measured again"));
}

TEST_F(Fairness, LastingLoadCostsABoundedNumberOfAttemptsAndIsReported) {
    const Words twoPasses{"--rounds", "1", "--passes", "2", "--warmups", "0"};
    ASSERT_EQ(runProgram(campaign("e", {"--disturb", dir.write("count", "9"), "mine"}, twoPasses))
                  .exitCode,
              0);
    EXPECT_EQ(readText(dir / "count"), "5");
    EXPECT_THAT(cli({"report", dir / "e"}).out, HasSubstr("2 of 2 blocks ran contended"));
}

TEST_F(Fairness, RepeatingNeverHidesAFailure) {
    EXPECT_EQ(runProgram(campaign("e", {"--disturb", dir.write("count", "9"), "drifter"})).exitCode,
              1);
    EXPECT_THAT(readEvidence(dir / "e").blocks.at(0).disturbed, IsEmpty());
}

TEST_F(Fairness, BuildsThatDifferOnlyInAModuleAreNeverPooled) {
    const Words worker{"--imports", "kernels", "mine"};
    for (const std::string version : {"1", "22"}) {
        dir.write("kernels.py", "VERSION = " + version);
        ASSERT_EQ(runProgram(campaign(version, worker)).exitCode, 0);
    }
    const auto codeHash = [&](const char* name) {
        for (const JsonValue& row : tableRows(dir / name, "identities")) {
            if (row["property"] == "code_sha256") {
                return row["value"].get<std::string>();
            }
        }
        return std::string();
    };
    EXPECT_NE(codeHash("1"), codeHash("22"));
    const Outcome resumed = runProgram(campaign("1", worker) + Words{"--resume"});
    EXPECT_EQ(resumed.exitCode, 2);
    EXPECT_THAT(resumed.err, HasSubstr("its kernels.py differs"));
    const Outcome replayed =
        runProgram(solverscope() + Words{"replay", dir / "1", "--worker", faultyWorker(worker),
                                         "--output", dir / "again"});
    EXPECT_THAT(replayed.out, HasSubstr("is not the original's: its kernels.py differs"));
    const Outcome pooled =
        cli({"compare", "--baseline", dir / "1", dir / "22", "--current", dir / "22"});
    EXPECT_EQ(pooled.exitCode, 2);
    EXPECT_THAT(pooled.err, HasSubstr("another build"));
}

TEST_F(Fairness, CodeThatChangesDuringACampaignStopsIt) {
    // The module rewrites the one that it has imported, once that has been hashed in one block.
    dir.write("kernels.py", "VERSION = 1");
    dir.write("late.py", "import os, pathlib, kernels\n"
                         "used = pathlib.Path(__file__).with_name('used')\n"
                         "if used.exists():\n"
                         "    pathlib.Path(kernels.__file__).write_text('VERSION = 22')\n"
                         "    os.utime(kernels.__file__, (0, 0))\n"
                         "used.touch()\n");
    const Outcome run = runProgram(
        campaign("e", {"--imports-to-solve", "late", "mine"}, {"--rounds", "1", "--passes", "2"}));
    EXPECT_EQ(run.exitCode, 2);
    EXPECT_THAT(run.err, HasSubstr("its kernels.py differs"));
    EXPECT_EQ(readEvidence(dir / "e").blocks.size(), 1U);
}

TEST_F(Fairness, TheIdentityCoversSharedLibraries) {
    ASSERT_EQ(cli(Words{"run", "--cases", "dense-4", "--candidates", "native-blas", "--output",
                        dir / "e"} +
                  kBrief)
                  .exitCode,
              0);
    EXPECT_THAT(readEvidence(dir / "e").campaign.programs.at(0).code,
                testing::Contains(testing::Key(HasSubstr("openblas"))));
}

TEST_F(Fairness, APythonWorkerKeepsItsOwnSitecustomize) {
    dir.write("sitecustomize.py", "open(__file__ + '.ran', 'w').close()");
    EXPECT_EQ(runProgram(campaign("e", {"mine"})).exitCode, 0);
    EXPECT_TRUE(std::filesystem::exists(dir / "sitecustomize.py.ran"));
}

TEST_F(Fairness, NoHomePathReachesTheEvidenceThroughAWorkersReason) {
    const std::string home = dir / "alice";
    dir.write("numpy.py",
              "raise ImportError('cannot load " + home + "/venv/core.so or /home/bob/lib')");
    const Outcome run =
        runProgram(Words{"env", "HOME=" + home} + solverscope() +
                   Words{"run", "--cases", "dense-4", "--candidates", "native,numpy", "--python",
                         "python3", "--output", dir / "e"} +
                   kBrief);
    ASSERT_EQ(run.exitCode, 0) << run.err;
    EXPECT_THAT(readText(dir / "e/campaign.json"), HasSubstr("~/venv/core.so or ~/lib"));
    EXPECT_EQ(runProgram({"grep", "-rE", "alice|bob", dir / "e"}).out, "");
}

} // namespace
} // namespace solverscope::test
