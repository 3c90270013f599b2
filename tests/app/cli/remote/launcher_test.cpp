// --launcher through one that keeps its arguments apart, as srun and docker exec do.

#include "profiler/evidence/reader.hpp"
#include "profiler/trace/file/trace_file.hpp"
#include "tests/app/cli/remote/remote_machine.hpp"

#include <csignal>

namespace solverscope::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class ThroughScheduler : public RemoteMachine {
protected:
    [[nodiscard]] Words scheduler(const std::string& first = "echo queued >&2") const {
        return {"env",
                "-C",
                there.path(),
                "TMPDIR=" + remoteTemp.path().string(),
                "sh",
                "-c",
                first + R"(; printf 'Welcome'; exec "$@")",
                "srun"};
    }

    [[nodiscard]] Outcome far(const Words& arguments) const {
        return runProgram(through(scheduler(), arguments));
    }
};

TEST_F(ThroughScheduler, SolveEndsAsItDoesHere) {
    here.write("a.mtx", kOneUnknown);
    here.write("x0.mtx", kOneUnknown);
    const Words options{"--json", "--history=false", "--rtol", "1e-3", "--fused", "false"};
    const Outcome solved =
        far(Words{"solve", "a.mtx", "--x0", "x0.mtx", "--output", "x"} + options);
    const Outcome local = cli(
        Words{"solve", here / "a.mtx", "--x0", here / "x0.mtx", "--output", here / "y"} + options);
    EXPECT_EQ(solved.exitCode, 0);
    EXPECT_EQ(solved.out, local.out);
    EXPECT_EQ(solved.err, "queued\n");
    EXPECT_EQ(readText(here / "x"), readText(here / "y"));

    EXPECT_EQ(far({"solve", "poisson-8", "--maxiter", "1"}).exitCode, 1);
    here.write("bad.mtx", "no matrix\n");
    for (const Words& command :
         {Words{"solve", "./bad.mtx"}, Words{"run", "--cases", "./bad.mtx", "--output", "e"}}) {
        const Outcome refused = far(command);
        EXPECT_EQ(refused.exitCode, 2);
        EXPECT_THAT(refused.err, HasSubstr("solverscope: ./bad.mtx:1:"));
    }
}

TEST_F(ThroughScheduler, APlanTakesItsFilesAlongAndIsReplayed) {
    std::filesystem::create_directory(here / "plans");
    here.write("a.mtx", kOneUnknown);
    here.write("plans/a.mtx", "%%MatrixMarket matrix array real general\n1 1\n5\n");
    here.write("plans/p.json", R"({"format": "solverscope-plan", "version": 1,
        "cases": ["dense-4", {"matrix": "../a.mtx", "rhs": "a.mtx"}],
        "candidates": ["native"], "scopes": ["api"]})");
    const Words run = Words{"run", "--plan", "plans/p.json", "--output", "e"} + kBrief;
    ASSERT_EQ(far(run).exitCode, 0);
    expectVerified("e");
    const CaseSource stored = readEvidence(here / "e").campaign.plan.cases.at(1);
    EXPECT_EQ(readText(here / "e" / stored.rhs.value()), readText(here / "plans/a.mtx"));
    EXPECT_THAT(far(run).err,
                AllOf(HasSubstr("never overwritten"), testing::Not(HasSubstr("queued"))));

    // As if it had been too large to copy.
    std::filesystem::remove(here / "e" / stored.matrix);
    const Outcome replayed = far({"replay", "e", "--output", "again", "--inputs", "."});
    ASSERT_EQ(replayed.exitCode, 0) << replayed.err;
    EXPECT_THAT(replayed.out, HasSubstr("Replay/original"));
    expectVerified("again");
}

TEST_F(ThroughScheduler, AnAbPassesOnItsVerdictAndIsConfirmedOnce) {
    const Words sides{"--baseline", faultyWorker({"mine"}), "--current",
                      faultyWorker({"--nanoseconds", "1800", "mine"})};
    const Outcome ab = far(Words{"ab", "--cases", "dense-4", "--candidates", "mine", "--scopes",
                                 "api", "--order", "ABBA", "--json", "--output", "e"} +
                           sides);
    ASSERT_EQ(ab.exitCode, 1) << ab.err;
    EXPECT_EQ(ab.json()["verdict"], "regression");
    const Outcome confirmed = far(Words{"confirm", "e"} + sides);
    EXPECT_EQ(confirmed.exitCode, 1) << confirmed.err;
    EXPECT_EQ(readEvidence(here / "e/confirmation").blocks.size(), 12U);
    expectVerified("e");
    EXPECT_THAT(far(Words{"confirm", "e", "--output", "f"} + sides).err, HasSubstr("only one"));
}

TEST_F(ThroughScheduler, ACaseIsCapturedAndASignalReachesAProgram) {
    if (!std::filesystem::exists(helperPath("libsolverscope-collector.so"))) {
        GTEST_SKIP() << "this build has no collector";
    }
    here.write("a.mtx", kOneUnknown);
    const std::string program = buildDir() / "bin/tests/programs/simulated_cupti";
    const Words capture{"trace", "capture", "--output", "t.sstrace"};
    const Outcome row = far(capture + Words{"--case", "a.mtx", "--candidate", "honest", "--worker",
                                            faultyWorker({"--gpu-program", program, "honest"})});
    ASSERT_EQ(row.exitCode, 0) << row.err;
    EXPECT_EQ(readTrace(here / "t.sstrace").metadata.at("candidate"), "honest");
    EXPECT_THAT(far(capture + Words{"--", "true"}).err, HasSubstr("--overwrite"));

    const Outcome stopped = runProgram(through(
        scheduler("export NEAR=$PPID"),
        capture + Words{"--overwrite", "--", "sh", "-c", "kill -TERM $NEAR; exec sleep 100"}));
    EXPECT_EQ(stopped.exitCode, 128 + SIGTERM);
    // It failed, so its trace goes beside the earlier one.
    EXPECT_EQ(readTrace(here / "t.sstrace").metadata.at("candidate"), "honest");
    const auto name = stopped.err.rfind("t-");
    ASSERT_NE(name, std::string::npos) << stopped.err;
    const auto beside = here / stopped.err.substr(name, stopped.err.find('\n', name) - name);
    EXPECT_THAT(readTrace(beside).metadata.at("ending"), HasSubstr("signal 15"));
}

TEST_F(ThroughScheduler, ATraceThatCannotArriveIsKeptThere) {
    if (!std::filesystem::exists(helperPath("libsolverscope-collector.so"))) {
        GTEST_SKIP() << "this build has no collector";
    }
    const std::string program =
        joinWords({buildDir() / "bin/tests/programs/simulated_cupti", "plain"});
    // The output's folder disappears; then the launcher, which relays the frames, does.
    const std::string relay = R"("$@" | sh -c 'echo $$ >relay; exec cat')";
    for (const std::string& mishap : {"rmdir " + joinWords({here / "out"}),
                                      std::string("kill $(cat relay); echo more; sleep 20")}) {
        std::filesystem::create_directory(here / "out");
        const Outcome failed = runProgram(
            through(scheduler("setsid sh -c " + joinWords({relay}) + R"( sh "$@"; exit)"),
                    {"trace", "capture", "--launcher-timeout", "3", "--output", "out/t.sstrace",
                     "--", "sh", "-c", std::string(program).append("; ").append(mishap)}));
        EXPECT_EQ(failed.exitCode, 2);
        const auto name = failed.err.rfind(remoteTemp.path().string());
        ASSERT_NE(name, std::string::npos) << failed.err;
        const std::string kept = failed.err.substr(name, failed.err.find(';', name) - name);
        ASSERT_TRUE(eventually([&] { return std::filesystem::exists(kept); })) << failed.err;
        EXPECT_GT(readTrace(kept).events.size(), 10'000U);
        std::filesystem::remove(kept);
    }
}

TEST_F(ThroughScheduler, AJobThatIsEndedThereLeavesNothingBehind) {
    for (const auto& [signal, cause] :
         {std::pair{"TERM", "solverscope was killed by signal 15"}, {"KILL", "was lost"}}) {
        const std::string worker = std::string("sh -c 'kill -") + signal + " $JOB; sleep 100'";
        const Outcome audit =
            runProgram(through(scheduler("export JOB=$$"), {"audit", "--worker", worker}));
        EXPECT_EQ(audit.exitCode, 2);
        EXPECT_THAT(audit.err, HasSubstr(cause));
    }
}

TEST_F(ThroughScheduler, APasswordIsTypedAtTheTerminal) {
    const std::string typist = "import os, pty, sys\n"
                               "pid, terminal = pty.fork()\n"
                               "if pid == 0: os.execvp(sys.argv[1], sys.argv[1:])\n"
                               "os.write(terminal, b'sesame\\n')\n"
                               "sys.exit(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))\n";
    const Words asking = scheduler(R"(read -r word </dev/tty; [ "$word" = sesame ] || exit 9)");
    const Outcome typed = runProgram(Words{"python3", "-c", typist} +
                                     through(asking, {"solve", "dense-4", "--output", "x"}));
    EXPECT_EQ(typed.exitCode, 0) << typed.err;
    EXPECT_TRUE(std::filesystem::exists(here / "x"));
}

TEST_F(ThroughScheduler, WhatKeepsItFromStartingIsNamed) {
    const std::string launcher = joinWords(scheduler());
    for (const auto& [options, cause] : std::vector<std::pair<Words, std::string>>{
             {{"--launcher", launcher, "--remote-program", "~/no such"}, "no program '~/no such'"},
             {{"--launcher", launcher, "--remote-program", "false"}, "without a greeting"},
             {{"--launcher", launcher, "--remote-folder", "absent"}, "no folder 'absent'"},
             {{"--launcher", launcher, "--rhs", here / "absent"}, "absent: cannot send it"},
             {{"--launcher", joinWords(scheduler("echo no nodes >&2; exit 1"))},
              "status 1 before SolverScope started; its last output: no nodes"},
             {{"--launcher", "env TMPDIR=/dev/null", "--remote-program",
               programPath("solverscope")},
              "on the remote machine: /dev/null: cannot create a scratch folder"},
             {{"--launcher", "no-such-launcher x"}, "cannot start 'no-such-launcher'"},
             {{"--launcher", " "}, "--launcher is empty"},
             {{"--remote-program", "x"}, "requires --launcher"}}) {
        const Outcome refused = cli(Words{"solve", "dense-4"} + options);
        EXPECT_EQ(refused.exitCode, 2) << cause;
        EXPECT_THAT(refused.err, HasSubstr(cause));
    }
}

} // namespace
} // namespace solverscope::test
