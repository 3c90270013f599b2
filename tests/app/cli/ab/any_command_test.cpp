#include "profiler/evidence/reader.hpp"
#include "profiler/system/installation.hpp"
#include "profiler/system/shell_words.hpp"
#include "tests/app/cli/cli.hpp"

#include <csignal>

namespace solverscope::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class AnyCommand : public testing::Test {
protected:
    /// Has locks of its own, since two commands take all the CPUs.
    [[nodiscard]] Outcome run(const Words& arguments) const {
        return runProgram(Words{"env", "-C", dir.path(),
                                "SOLVERSCOPE_LOCK_DIR=" + dir.path().string(),
                                "SECRET=environment-value", programPath("solverscope")} +
                          arguments);
    }

    [[nodiscard]] Outcome ab(const std::string& baseline, const std::string& current,
                             const Words& more = {}) const {
        std::filesystem::remove_all(dir / "e");
        return run(Words{"ab", "--baseline-command", baseline, "--current-command", current,
                         "--json", "--output", "e"} +
                   more);
    }

    [[nodiscard]] std::string storedText() const {
        std::string text;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(dir / "e")) {
            text += entry.is_regular_file() ? readText(entry) : "";
        }
        return text;
    }

    TempDir dir;
    const Words once{"--order", "AB", "--rounds", "1", "--warmups", "0"};
};

TEST_F(AnyCommand, TheSidesTakeTurnsUntilTheVerdictIsClear) {
    const Outcome slower = ab("sh -c 'printf A >>turns'", "sh -c 'printf B >>turns; sleep 0.1'",
                              {"--rounds", "1", "--warmups", "0", "--label", "commit=abc"});
    ASSERT_EQ(slower.exitCode, 1) << slower.err;
    const JsonValue row = slower.json()["rows"][0];
    EXPECT_EQ(row["verdict"], "regression");
    EXPECT_EQ(row["gate"], "ungated");
    EXPECT_EQ(row["case"], "sh");
    EXPECT_EQ(row["scope"], nullptr);
    EXPECT_GE(row["b_ms"], 100);
    EXPECT_LT(row["b_cpu_ms"], 50);

    const Evidence evidence = readEvidence(dir / "e");
    std::string order;
    for (const Block& block : evidence.blocks) {
        order += letterOf(*block.side);
    }
    EXPECT_EQ(readText(dir / "turns"), order);
    EXPECT_THAT(order, AllOf(testing::MatchesRegex("(AB|BA){8,}"), HasSubstr("AA")));
    EXPECT_EQ(evidence.campaign.labels, (Labels{{"commit", "abc"}}));
    EXPECT_EQ(run({"verify", "e"}).exitCode, 0);
    EXPECT_EQ(run({"compare", "--baseline", "e", "--current", "e", "--json"}).json()["rows"],
              slower.json()["rows"]);

    const Outcome faster = ab("sleep 0.1", "true");
    EXPECT_EQ(faster.exitCode, 0);
    EXPECT_EQ(faster.json()["verdict"], "faster");
}

TEST_F(AnyCommand, ThePeakMemoryIsTheCommandsOwn) {
    const JsonValue row =
        ab("true", "dd if=/dev/zero of=/dev/null bs=100M count=1", once).json()["rows"][0];
    EXPECT_LT(row["a_peak_mb"], 5);
    EXPECT_NEAR(row["b_peak_mb"], 107, 4);
}

TEST_F(AnyCommand, TheCheckReadsEachRunsOutput) {
    const Words check =
        once + Words{"--check-command", R"(sh -c 'echo $SOLVERSCOPE_SIDE >>sides; grep -qx 42')"};
    EXPECT_EQ(ab("echo 42", "sh -c 'echo 42; echo noise >&2'", check).json()["rows"][0]["gate"],
              "passed");
    // A block that other load disturbed is measured again.
    EXPECT_THAT(readText(dir / "sides"), testing::MatchesRegex("(baseline\n)+(current\n)+"));

    const Outcome wrong = ab("echo 42", "echo 41", check);
    EXPECT_EQ(wrong.exitCode, 1);
    EXPECT_EQ(wrong.json()["verdict"], "comparison failed");
    EXPECT_EQ(wrong.json()["rows"][0]["gate"], "failed");
    EXPECT_THAT(wrong.err, HasSubstr("    41\n"));
}

TEST_F(AnyCommand, AFailureShowsItsOutputAndTheEvidenceKeepsNoSecret) {
    const Outcome failed = ab("true --token=argument-value",
                              "sh -c 'seq 5000; echo $SECRET; exit 7'", {"--progress", "none"});
    EXPECT_EQ(failed.exitCode, 1);
    EXPECT_EQ(failed.json()["verdict"], "comparison failed");
    EXPECT_THAT(failed.out, HasSubstr("B: the command exited with status 7"));
    EXPECT_THAT(failed.err,
                AllOf(HasSubstr("5000\n    environment-value"), Not(HasSubstr("4000"))));
    EXPECT_THAT(storedText(), AllOf(Not(HasSubstr("-value")), Not(HasSubstr("SECRET"))));
    EXPECT_EQ(readEvidence(dir / "e").blocks.size(), 2U);
    EXPECT_THAT(ab("true", "sh -c 'kill -SEGV $$'").out, HasSubstr("signal 11"));
}

TEST_F(AnyCommand, AHangEndsWithItsChildren) {
    const Outcome hung =
        ab("true", "sh -c 'sleep 100 & echo $! >pid; echo stuck here; wait'", {"--timeout", "1"});
    EXPECT_EQ(hung.json()["verdict"], "comparison failed");
    EXPECT_THAT(hung.err, AllOf(HasSubstr("did not end within 1 s"), HasSubstr("stuck here")));
    const std::string stat = "/proc/" + std::to_string(std::stoi(readText(dir / "pid"))) + "/exe";
    EXPECT_TRUE(eventually([&] { return !std::filesystem::exists(stat); }));
    // A child that outlives a successful run does not hold it up.
    EXPECT_NE(ab("true", "sh -c 'yes &'", once).json()["verdict"], "comparison failed");
}

TEST_F(AnyCommand, NoShellReadsIt) {
    EXPECT_EQ(ab("touch $HOME '>' *", "true", once).exitCode, 3);
    EXPECT_TRUE(exists(dir / "$HOME") && exists(dir / ">") && exists(dir / "*"));
    for (const auto& [command, message] : {std::pair{"echo a | wc", "no shell reads it"},
                                           {"A=1 true", "start the command with 'env'"},
                                           {"./missing", "no program that can be run"},
                                           {" ", "is empty"}}) {
        const Outcome refused = ab("true", command);
        EXPECT_EQ(refused.exitCode, 2);
        EXPECT_THAT(refused.err, HasSubstr(message));
        EXPECT_FALSE(exists(dir / "e"));
    }
    EXPECT_THAT(ab("true", "true", {"--cases", "dense-8"}).err, HasSubstr("excludes"));
}

TEST_F(AnyCommand, AnInconclusiveResultAsksForTimeAndCanBeConfirmed) {
    const Outcome brief = ab("true", "sleep 0.3", {"--time-limit", "1"});
    ASSERT_EQ(brief.exitCode, 3) << brief.err;
    EXPECT_GT(brief.json()["seconds_to_settle"], 0);
    EXPECT_THAT(brief.out, HasSubstr("use --time-limit"));

    EXPECT_THAT(run({"confirm", "e"}).err, HasSubstr("no command is taken from evidence"));
    const Words confirm{
        "confirm", "e", "--time-limit", "100", "--baseline-command", "true", "--current-command"};
    EXPECT_THAT(run(confirm + Words{"sleep 0.2"}).err, HasSubstr("is not the program"));
    EXPECT_EQ(run(confirm + Words{"sleep 0.3"}).exitCode, 1);
    EXPECT_EQ(run({"verify", "e"}).exitCode, 0);
}

TEST_F(AnyCommand, ACancelledAbIsResumedAndReplayed) {
    // The third run of B interrupts the coordinator, which is the parent of its timer.
    dir.write("b.sh", R"sh(echo >>runs; sleep 0.1
[ $(wc -l <runs) != 3 ] || { kill -INT $(cut -d' ' -f4 /proc/$PPID/stat); sleep 5; })sh");
    const Words sides{"--baseline-command", "true", "--current-command", "sh b.sh"};
    EXPECT_EQ(ab("true", "sh b.sh", {"--warmups", "0", "--rounds", "1"}).exitCode, 128 + SIGINT);
    EXPECT_EQ(readEvidence(dir / "e").blocks.size(), 4U);
    EXPECT_EQ(run({"ab", "--resume", "--output", "e"}).exitCode, 2);
    EXPECT_EQ(run(Words{"ab", "--resume", "--output", "e"} + sides).exitCode, 1);
    EXPECT_EQ(run({"verify", "e"}).exitCode, 0);
    EXPECT_EQ(run(Words{"replay", "e", "--output", "again"} + sides).exitCode, 1);
}

TEST_F(AnyCommand, ItRunsBehindALauncher) {
    const Outcome far = ab("true", "sh -c 'echo far away; exit 1'",
                           {"--launcher", "env", "--remote-program", programPath("solverscope")});
    EXPECT_EQ(far.exitCode, 1);
    EXPECT_THAT(far.err, HasSubstr("    far away\n"));
    EXPECT_EQ(run({"verify", "e"}).exitCode, 0);
}

TEST_F(AnyCommand, OnlyTheNamedRangeIsTimed) {
    if (!SOLVERSCOPE_HAS_CUDA) {
        GTEST_SKIP() << "this build has no NVTX";
    }
    const auto program = [](const char* form) {
        return joinWords({buildDir() / "bin/tests/programs/nvtx_ranges", form});
    };
    const Words options = once + Words{"--range", "work"};
    for (const char* form : {"threads", "domain"}) {
        const JsonValue row = ab(program("nested"), program(form), options).json()["rows"][0];
        EXPECT_EQ(row["case"], "work");
        for (const char* side : {"a_ms", "b_ms"}) {
            EXPECT_THAT(row[side].get<double>(), AllOf(testing::Ge(20), testing::Lt(500))) << form;
        }
    }
    EXPECT_THAT(ab(program("nested"), program("none"), options).out,
                HasSubstr("B: the command finished no NVTX range 'work'"));
}

} // namespace
} // namespace solverscope::test
