// --launcher through a real ssh, which hands its arguments to a shell.

#include "profiler/evidence/reader.hpp"
#include "profiler/trace/file/trace_file.hpp"
#include "tests/app/cli/remote/remote_machine.hpp"
#include "tests/app/cli/remote/sshd.hpp"

#include <csignal>
#include <future>

namespace solverscope::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class OverSsh : public RemoteMachine {
protected:
    void SetUp() override {
        if (const auto reason = Sshd::whyAbsent()) {
            GTEST_SKIP() << *reason;
        }
        sshd.emplace(remoteTemp.path());
    }

    /// A campaign whose third block hangs until `hold` is gone. Returns once two blocks are here.
    void startHeldCampaign(const Words& options = {}) {
        here.write("a.mtx", kOneUnknown);
        const Words launcher = notingPid(there / "ssh.pid") + sshd->login();
        const Words run{"run", "--cases", "a.mtx", "--candidates", "mine", "--rounds", "2"};
        const Words command = notingPid(there / "near.pid") +
                              through(launcher, run + heldWorker() + options + kIntoE);
        running = std::async(std::launch::async, runProgram, command);
        ASSERT_TRUE(eventually([this] {
            return std::filesystem::exists(there / "held") &&
                   std::filesystem::exists(here / "e/manifest.json") &&
                   readEvidence(here / "e").blocks.size() == 2;
        }));
    }

    void expectResumable(CampaignState state) {
        const std::string worker = "/proc/" + std::to_string(pidIn("worker.pid")) + "/cwd";
        EXPECT_TRUE(eventually([&] { return !std::filesystem::exists(worker); }));
        EXPECT_EQ(readEvidence(here / "e").state, state);
        const std::string second = readText(here / "e/blocks/0001.json");
        // The remote side has kept nothing, and neither has the user.
        ASSERT_TRUE(eventually([this] { return std::filesystem::is_empty(remoteTemp.path()); }));
        std::filesystem::remove(here / "a.mtx");
        std::filesystem::remove(hold);
        const Outcome resumed =
            runProgram(through(sshd->login(), Words{"run", "--resume"} + heldWorker() + kIntoE));
        ASSERT_EQ(resumed.exitCode, 0) << resumed.err;
        EXPECT_THAT(resumed.out, HasSubstr(" after 2 blocks, and resumed"));
        EXPECT_EQ(readEvidence(here / "e").blocks.size(), 6U);
        EXPECT_EQ(readText(here / "e/blocks/0001.json"), second);
        expectVerified("e");
    }

    [[nodiscard]] pid_t pidIn(const char* file) const { return std::stoi(readText(there / file)); }

    static Words notingPid(const std::string& file) {
        return {"sh", "-c", R"(echo $$ >"$0"; exec "$@")", file};
    }

    [[nodiscard]] Words heldWorker() const {
        const std::string script =
            R"(if [ -e hold ] && [ -e "$TMPDIR"/*/*/e/blocks/0001.json ]; )"
            "then echo $$ >worker.pid; touch held; exec sleep 100; fi; exec ";
        return {"--remote-folder", there.path(), "--worker",
                joinWords({"sh", "-c", script + faultyWorker({"mine"})})};
    }

    static inline const Words kIntoE{"--output", "e"};
    std::filesystem::path hold = there.write("hold", "");
    std::optional<Sshd> sshd;
    std::future<Outcome> running;
};

TEST_F(OverSsh, ACampaignOfAwkwardFilesComesBackAndVerifies) {
    const std::string name = "it's a, \"b\" $(c) `d`;*";
    here.write(name + ".mtx", kOneUnknown);
    here.write("-b\n.mtx", kOneUnknown);
    const Outcome run = runProgram(
        through(sshd->login(), Words{"run", "--cases", name + ".mtx", "--rhs=-b\n.mtx", "--output",
                                     "my 'run'/", "--candidates", "native", "--progress", "json"} +
                                   kBrief));
    ASSERT_EQ(run.exitCode, 0) << run.err;
    EXPECT_THAT(run.err, AllOf(HasSubstr(R"({"event":"progress","text":"Authorised use only")"),
                               HasSubstr("Saved block 1"), HasSubstr("evidence is in my 'run'/")));
    expectVerified("my 'run'");
    EXPECT_EQ(tableRows(here / "my 'run'", "medians")[0]["case"], name);
    const Outcome search = runProgram({"grep", "-rlF", "-e", remoteTemp.path(), "-e", there.path(),
                                       "-e", "127.0.0.1", "-e", "ssh", here.path()});
    EXPECT_EQ(search.exitCode, 1) << search.out;
}

TEST_F(OverSsh, AProgramGetsItsArgumentsIntactAndItsTraceComesBack) {
    if (!std::filesystem::exists(helperPath("libsolverscope-collector.so"))) {
        GTEST_SKIP() << "this build has no collector";
    }
    const Outcome run = runProgram(
        through(sshd->login(), {"trace", "capture", "--output", "t t.sstrace", "--", "sh", "-c",
                                R"("$0" plain; printf '<%s>' "$@"; echo trouble >&2; exit 7)",
                                buildDir() / "bin/tests/programs/simulated_cupti", "a  b", "",
                                "[1,2]", "it's", "\"$HOME\"", "\\\n\xff", "--launcher", "~."}));
    EXPECT_EQ(run.exitCode, 7);
    EXPECT_EQ(run.out, "<a  b><><[1,2]><it's><\"$HOME\"><\\\n\xff><--launcher><~.>");
    EXPECT_THAT(run.err, HasSubstr("trouble\nsolverscope: the program exited with status 7\n"
                                   "solverscope: wrote t t.sstrace"));
    EXPECT_GT(readTrace(here / "t t.sstrace").events.size(), 10000U);
}

TEST_F(OverSsh, AKilledConnectionLosesNoBlockAndIsResumed) {
    ASSERT_NO_FATAL_FAILURE(startHeldCampaign());
    kill(pidIn("ssh.pid"), SIGKILL);
    const Outcome dropped = running.get();
    EXPECT_EQ(dropped.exitCode, 2);
    EXPECT_THAT(dropped.err, AllOf(HasSubstr("was lost"), HasSubstr("--resume")));
    expectResumable(CampaignState::Unfinished);
}

TEST_F(OverSsh, ASilentConnectionEndsBothSides) {
    ASSERT_NO_FATAL_FAILURE(startHeldCampaign({"--launcher-timeout", "3"}));
    // While this side sleeps, as a closed laptop does, the remote side has to notice by itself.
    kill(pidIn("near.pid"), SIGSTOP);
    EXPECT_TRUE(eventually([this] { return std::filesystem::is_empty(remoteTemp.path()); }));
    kill(pidIn("near.pid"), SIGCONT);
    EXPECT_THAT(running.get().err, HasSubstr("was lost"));
    EXPECT_EQ(readEvidence(here / "e").blocks.size(), 2U);
}

TEST_F(OverSsh, CancellingReachesTheRemoteSide) {
    ASSERT_NO_FATAL_FAILURE(startHeldCampaign());
    kill(pidIn("near.pid"), SIGINT);
    const Outcome cancelled = running.get();
    EXPECT_EQ(cancelled.exitCode, 128 + SIGINT);
    EXPECT_THAT(cancelled.err, AllOf(HasSubstr("Cancelled. The finished blocks are in e"),
                                     Not(HasSubstr("lost"))));
    expectResumable(CampaignState::Cancelled);
}

TEST_F(OverSsh, ALoginThatCannotServeSaysWhatToDo) {
    for (const auto& [options, advice] : std::vector<std::pair<Words, std::string>>{
             {{"-o", "PubkeyAuthentication=no"}, "ssh-agent"},
             {{"-o", "HostKeyAlias=stranger"}, "log in there once"},
             {{"-tt"}, "leave out -t"},
             {{"-n"}, "pass stdin on"}}) {
        const Outcome run = runProgram(through(sshd->login(options), Words{"run"} + kIntoE));
        EXPECT_EQ(run.exitCode, 2);
        EXPECT_THAT(run.err, HasSubstr(advice));
        EXPECT_TRUE(std::filesystem::is_empty(here.path()));
    }
}

} // namespace
} // namespace solverscope::test
