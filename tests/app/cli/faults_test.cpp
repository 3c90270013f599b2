#include "tests/app/cli/cli.hpp"

#include "profiler/evidence/reader.hpp"
#include "profiler/system/child_process.hpp"
#include "profiler/system/installation.hpp"
#include "profiler/system/shell_words.hpp"

#include <csignal>
#include <fstream>

namespace solverscope::test {
namespace {

using testing::HasSubstr;

std::map<std::string, JsonValue> byCandidate(const JsonValue& rows) {
    std::map<std::string, JsonValue> found;
    for (const JsonValue& row : rows) {
        found[row["candidate"]] = row;
    }
    return found;
}

Words faultyRun(const TempDir& dir, const std::string& worker, const std::string& candidates) {
    return {"run",      "--cases", "dense-6",  "--scopes", "api",          "--rounds", "2",
            "--output", dir / "e", "--worker", worker,     "--candidates", candidates};
}

bool isAlive(const std::string& pid) {
    std::string id, name, state;
    return std::ifstream("/proc/" + pid + "/stat") >> id >> name >> state && state != "Z";
}

TEST(Faults, AWrongAnswerThatClaimsConvergenceFailsTheGateAndGetsNoRatio) {
    const TempDir dir;
    const Outcome run = cli(
        faultyRun(dir, faultyWorker({"honest", "liar", "drifter"}), "native,honest,liar,drifter"));
    EXPECT_EQ(run.exitCode, 1) << run.err;
    EXPECT_THAT(run.out, HasSubstr("2 of 4 rows failed"));

    auto rows = byCandidate(tableRows(dir / "e", "medians"));
    EXPECT_EQ(rows["honest"]["gate_passed"], true);
    EXPECT_TRUE(rows["honest"]["matvecs"].is_null());
    for (const char* name : {"liar", "drifter"}) {
        EXPECT_EQ(rows[name]["status"], "converged");
        EXPECT_EQ(rows[name]["gate_passed"], false);
        EXPECT_GT(rows[name]["true_residual"], rows[name]["threshold"]);
        EXPECT_TRUE(tableRows(dir / "e", "ratios", {"--reference", name}).empty());
    }
    EXPECT_THAT(byCandidate(tableRows(dir / "e", "ratios", {"--reference", "native"})),
                testing::ElementsAre(testing::Key("honest")));

    const Outcome solve =
        cli({"solve", "dense-6", "--worker", faultyWorker({"liar"}), "--candidate", "liar"});
    EXPECT_EQ(solve.exitCode, 1);
    EXPECT_THAT(solve.out, HasSubstr("claims convergence"));
}

TEST(Faults, EachCostsOneResultAndIsRecordedWithItsReason) {
    const std::map<std::string, std::string> reasons{
        {"crasher",
         "signal 11 (Segmentation fault) during 'time'; its last output: about to crash"},
        {"sleeper", "hung"},
        {"babbler", "invalid reply"},
        {"time-traveller", "impossible time"},
        {"refuser", "not today"}};
    const TempDir dir;
    const std::string worker =
        faultyWorker({"honest", "crasher", "sleeper", "babbler", "time-traveller", "refuser"});
    const Outcome run =
        cli(faultyRun(dir, worker, "crasher,sleeper,native,honest,babbler,time-traveller,refuser") +
            Words{"--timeout", "3", "--passes", "1"});
    EXPECT_EQ(run.exitCode, 1) << run.err;

    auto rows = byCandidate(tableRows(dir / "e", "medians"));
    for (const auto& [name, reason] : reasons) {
        EXPECT_THAT(rows[name]["problem"].get<std::string>(), HasSubstr(reason));
        EXPECT_TRUE(rows[name]["median_ms"].is_null());
        EXPECT_EQ(rows[name]["gate_passed"], false);
    }
    for (const char* name : {"native", "honest"}) {
        EXPECT_EQ(rows[name]["gate_passed"], true);
        EXPECT_EQ(rows[name]["samples"], 2);
    }
}

TEST(Faults, AWorkerThatIsNoWorkerIsRefusedByName) {
    const TempDir dir;
    for (const auto& [command, cause] : {std::pair{"no-such-program-here", "cannot start"},
                                         {"echo hello", "'echo hello'"},
                                         {"cat", "field 'candidates'"}}) {
        const Outcome run = cli(faultyRun(dir, command, "native"));
        EXPECT_EQ(run.exitCode, 2);
        EXPECT_THAT(run.err, HasSubstr(cause));
        EXPECT_FALSE(std::filesystem::exists(dir / "e"));
    }
}

class StoppedCoordinator : public testing::TestWithParam<int> {};

TEST_P(StoppedCoordinator, LeavesNoWorkerAndAFolderThatOpens) {
    const TempDir dir;
    // Behind a shell, so that the process to be stopped is not the coordinator's own child.
    const std::string worker =
        joinWords({"sh", "-c", faultyWorker({"--pid-file", dir / "pid", "sleeper"}) + "; true"});
    const ChildProcess coordinator(
        {Words{programPath("solverscope")} + faultyRun(dir, worker, "sleeper")});
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(dir / "pid"); }));
    const std::string pid = readText(dir / "pid");
    ASSERT_TRUE(isAlive(pid));

    coordinator.signalGroup(GetParam());
    ASSERT_TRUE(eventually([&] { return coordinator.ending().has_value(); }));
    EXPECT_THAT(*coordinator.ending(), HasSubstr("signal " + std::to_string(GetParam())));
    EXPECT_TRUE(eventually([&] { return !isAlive(pid); }));
    EXPECT_EQ(readEvidence(dir / "e").state,
              GetParam() == SIGKILL ? CampaignState::Unfinished : CampaignState::Cancelled);
}

INSTANTIATE_TEST_SUITE_P(Faults, StoppedCoordinator, testing::Values(SIGINT, SIGTERM, SIGKILL));

} // namespace
} // namespace solverscope::test
