#include "profiler/system/installation.hpp"
#include "profiler/system/shell_words.hpp"
#include "tests/app/cli/capture/captured.hpp"

#include <csignal>
#include <set>

namespace solverscope::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Pair;

class ProgramCaptures : public testing::Test {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(helperPath("libsolverscope-collector.so"))) {
            GTEST_SKIP() << "this build has no collector";
        }
    }

    /// The stand-in for a CUDA program, as a shell's command.
    static std::string simulated(const std::string& scenario) {
        return joinWords({testProgram("simulated_cupti"), scenario});
    }

    static Words shell(const std::string& script) { return {"--", "sh", "-c", script}; }
};

TEST_F(ProgramCaptures, PassArgumentsOutputAndStatusThrough) {
    const Captured run(shell("printf '<%s>' \"$@\"; echo trouble >&2; exit 7") +
                       Words{"sh", "[1,2]", "", "--", "--output", "a b", "%%"});
    EXPECT_EQ(run.outcome.exitCode, 7);
    EXPECT_EQ(run.outcome.out, "<[1,2]><><--><--output><a b><%%>");
    EXPECT_THAT(run.outcome.err, testing::StartsWith("trouble\n"));
    EXPECT_THAT(run.outcome.err, HasSubstr("UNHEALTHY"));
    EXPECT_THAT(run.problems(), ElementsAre("no_cuda"));
    EXPECT_EQ(run.trace.metadata.at("ending"), "exited with status 7");
}

TEST_F(ProgramCaptures, FollowChildProcesses) {
    const Captured run(shell(simulated("plain") + " & cd /; " + simulated("plain") + "; wait"));
    EXPECT_EQ(run.outcome.exitCode, 0);
    EXPECT_THAT(run.problems(), testing::IsEmpty());
    EXPECT_EQ(run.trace.processes.size(), 2U);
    EXPECT_EQ(run.counts(), (CountsByName{{"launch", 10000}, {"kernels", 10000}, {"free", 2}}));
}

TEST_F(ProgramCaptures, OfACrashAreReadableAndFlagged) {
    const Captured run(shell("exec " + simulated("killed")));
    EXPECT_EQ(run.outcome.exitCode, 128 + SIGKILL);
    EXPECT_THAT(run.problems(), Contains("no_end_marker"));
    EXPECT_GT(run.counts()["kernels"], 4000);
}

TEST_F(ProgramCaptures, PassOnARequestToStopAndStillWriteTheTrace) {
    // The request comes from a third process, as it would from `timeout`.
    const Captured run(
        shell(simulated("plain") + "; (kill -TERM $PPID; sleep 0.2) & exec sleep 20"));
    EXPECT_EQ(run.outcome.exitCode, 128 + SIGTERM);
    EXPECT_THAT(run.trace.metadata.at("ending"), HasSubstr("killed by signal 15"));
    EXPECT_EQ(run.counts()["kernels"], 5000);
}

TEST_F(ProgramCaptures, KeepOnlyTheWindowThatIsAskedFor) {
    const Captured range(Words{"--range", "step"} + shell(simulated("plain")));
    EXPECT_EQ(range.counts(), (CountsByName{{"launch", 5000}, {"kernels", 5000}}));
    const Captured calls(Words{"--profiler-api"} + shell(simulated("window")));
    EXPECT_EQ(calls.counts(), (CountsByName{{"launch", 7}, {"kernels", 7}}));
    EXPECT_THAT(calls.problems(), testing::IsEmpty());
}

TEST_F(ProgramCaptures, KeepEverythingAndSaySoIfTheWindowNeverOpens) {
    const Captured run(Words{"--range", "stpe", "--all-apis"} + shell(simulated("plain")));
    EXPECT_THAT(run.problems(), ElementsAre("missing_window"));
    EXPECT_EQ(run.counts()["free"], 1);
    EXPECT_THAT(run.trace.strings.texts(), Contains("cudaGetLastError"));
}

TEST_F(ProgramCaptures, LoseNoExistingFile) {
    const TempDir dir;
    const std::string file = dir.write("t.sstrace", "precious");
    const Words capture{"trace", "capture", "--output", file};
    const Outcome refused = cli(capture + shell("echo ran"));
    EXPECT_EQ(refused.exitCode, 2);
    EXPECT_EQ(refused.out, "");
    EXPECT_THAT(refused.err, HasSubstr("--overwrite"));
    EXPECT_EQ(cli(capture + Words{"--overwrite", "--", "no-such-program"}).exitCode, 2);
    EXPECT_EQ(readText(file), "precious");
    EXPECT_EQ(cli(capture + Words{"--overwrite"} + shell(simulated("plain"))).exitCode, 0);
    EXPECT_EQ(readTrace(file).metadata.at("program"), "sh");

    std::filesystem::remove(file);
    EXPECT_EQ(cli(capture + shell("printf meanwhile >" + joinWords({file}))).exitCode, 1);
    EXPECT_EQ(readText(file), "meanwhile");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(dir.path()), {}), 2);
}

TEST_F(ProgramCaptures, ReplaceNeitherAnArgumentNorAnEarlierTraceByAFailure) {
    const TempDir dir;
    const std::string file = dir.write("train.sh", "true");
    const Words capture{"trace", "capture", "--overwrite", "--output", file};
    EXPECT_EQ(cli(capture + Words{"--", "sh", dir / "./train.sh"}).exitCode, 2);
    EXPECT_EQ(cli(capture + shell(simulated("plain") + "; exit 3")).exitCode, 3);
    EXPECT_EQ(cli(capture + shell(simulated("dropped"))).exitCode, 1);
    EXPECT_EQ(readText(file), "true");
}

TEST_F(ProgramCaptures, ThatAreUnhealthyExitWithOneIfTheProgramSucceeds) {
    EXPECT_EQ(Captured(shell(simulated("dropped"))).outcome.exitCode, 1);
    EXPECT_EQ(Captured(shell("true")).outcome.exitCode, 1);
}

TEST_F(ProgramCaptures, RecordAProcessThatCannotReachTmpdirOrElseFlagIt) {
    const std::string both = simulated("plain") + "; SOLVERSCOPE_SPOOL_DIR=/absent ";
    const Captured spare(shell(both + simulated("plain")));
    EXPECT_THAT(spare.problems(), testing::IsEmpty());
    EXPECT_EQ(spare.counts()["kernels"], 10000);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(spare.dir.path()), {}), 1);

    const Captured lost(shell(both + "SOLVERSCOPE_SPARE_DIR=/absent " + simulated("plain")));
    EXPECT_THAT(lost.problems(), ElementsAre("unrecorded_process"));
    EXPECT_THAT(lost.outcome.err, HasSubstr("simulated_cupti"));
}

TEST_F(ProgramCaptures, TellApartTheGpusThatEachProcessCallsNumberZero) {
    const Captured run(
        shell("for gpu in A B A; do SIMULATED_GPU=$gpu " + simulated("plain") + "; done"));
    std::multiset<std::int64_t> devices;
    for (const Track& track : run.trace.tracks) {
        if (track.kind == TrackKind::Stream) {
            devices.insert(track.device);
        }
    }
    EXPECT_THAT(devices, testing::AnyOf(ElementsAre(0, 0, 1), ElementsAre(0, 1, 1)));
    EXPECT_EQ(run.trace.metadata.at("gpu"), "Simulated A, Simulated B");
}

TEST_F(ProgramCaptures, ThatCannotBeSavedAreKeptAndCanBeFinished) {
    const TempDir dir;
    const std::string folder = dir / "out";
    std::filesystem::create_directory(folder);
    const Outcome failed =
        runProgram(Words{"env", "TMPDIR=" + dir.path().string(), programPath("solverscope"),
                         "trace", "capture", "--range", "step", "--output", folder + "/t.sstrace"} +
                   shell(simulated("plain") + "; rm -r " + joinWords({folder})));
    ASSERT_EQ(failed.exitCode, 2);
    const auto advice = failed.err.find("solverscope trace merge");
    ASSERT_NE(advice, std::string::npos) << failed.err;
    Words finish = splitWords(failed.err.substr(advice));
    finish.front() = programPath("solverscope");
    finish.back() = dir / "t.sstrace";
    ASSERT_EQ(runProgram(finish).exitCode, 0);
    const Trace trace = readTrace(dir / "t.sstrace");
    EXPECT_EQ(countLifecycle(trace)[Lifecycle::Kernels], 5000);
    EXPECT_EQ(countLifecycle(trace)[Lifecycle::Free], 0);
    EXPECT_EQ(trace.metadata.at("program"), "sh");
}

TEST_F(ProgramCaptures, LeavePyTorchRunningOnAMachineWithoutADriver) {
    const auto python = pythonWithNumpy();
    if (!python || whyUnavailable({"torch"})) {
        GTEST_SKIP() << "no Python with PyTorch";
    }
    const Captured run(
        {"--", *python, "-c",
         "import torch\nif torch.version.cuda: torch.cuda.nvtx.mark('a')\nprint('ran')"});
    EXPECT_EQ(run.outcome.out, "ran\n");
}

using CaseCaptures = ProgramCaptures;

TEST_F(CaseCaptures, RepeatWhatTheProbeNamesAndSayWhatRan) {
    const Words row{
        "--case",      "dense-8",
        "--scope",     "session",
        "--candidate", "honest",
        "--worker",    faultyWorker({"--gpu-program", testProgram("simulated_cupti"), "honest"})};
    const Captured solve(row);
    EXPECT_EQ(solve.outcome.exitCode, 0);
    EXPECT_EQ(solve.counts("repetition")["kernels"], 30);
    EXPECT_THAT(
        solve.trace.metadata,
        IsSupersetOf({Pair("candidate", "honest"), Pair("scope", "session"), Pair("probe", "solve"),
                      Pair("repetitions", "10"), Pair("iterations", "1"), Pair("gate", "passed")}));

    const Captured prepare(row + Words{"--probe", "prepare"});
    EXPECT_EQ(prepare.outcome.exitCode, 0);
    EXPECT_EQ(prepare.counts("repetition")["kernels"], 10);
    EXPECT_THAT(prepare.outcome.out, HasSubstr("prepare probe"));
    EXPECT_FALSE(prepare.trace.metadata.contains("iterations"));
}

TEST(CaptureUsage, IsRefusedWithItsCause) {
    for (const auto& [arguments, cause] : std::vector<std::pair<Words, std::string>>{
             {{}, "either"},
             {{"--"}, "either"},
             {{"--case", "dense-8", "--", "true"}, "either"},
             {{"python3", "x.py"}, "go after '--'"},
             {{"--scope", "api", "--", "true"}, "--scope goes with --case"},
             {{"--case", "dense-8", "--range", "r"}, "--range goes with a program"},
             {{"--case", "dense-8", "--probe", "all"}, "workspace"},
             {{"--range", "r", "--profiler-api", "--", "true"}, "excludes"}}) {
        const Captured run(arguments);
        EXPECT_EQ(run.outcome.exitCode, 2) << cause;
        EXPECT_THAT(run.outcome.err, HasSubstr(cause));
        EXPECT_FALSE(std::filesystem::exists(run.file));
    }
}

} // namespace
} // namespace solverscope::test
