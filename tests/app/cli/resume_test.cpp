#include "tests/app/cli/cli.hpp"

#include "profiler/evidence/reader.hpp"
#include "profiler/evidence/writer.hpp"
#include "profiler/system/installation.hpp"

#include <random>

namespace solverscope::test {
namespace {

using testing::HasSubstr;

Words resumableRun(const std::filesystem::path& folder) {
    return {"run",      "--cases", "dense-8,poisson-4", "--candidates", "native",
            "--rounds", "3",       "--output",          folder};
}

void expectCompleted(const std::filesystem::path& folder, const Outcome& resumed,
                     std::size_t blocks) {
    ASSERT_EQ(resumed.exitCode, 0) << resumed.err;
    const Evidence evidence = readEvidence(folder);
    EXPECT_EQ(evidence.state, CampaignState::Complete);
    ASSERT_EQ(evidence.blocks.size(), blocks);
    EXPECT_EQ(evidence.blocks.back().index + 1, std::ssize(evidence.blocks));
    EXPECT_THAT(cli({"verify", folder}).out, testing::StartsWith("Verified"));
}

TEST(Resume, CompletesACampaignThatWasKilledAtAnyMoment) {
    const TempDir dir;
    const auto start = std::chrono::steady_clock::now();
    ASSERT_EQ(cli(resumableRun(dir / "whole")).exitCode, 0);
    std::chrono::duration<double> whole = std::chrono::steady_clock::now() - start;
    std::mt19937 random(3);
    // The machine's speed varies, so a kill can come too late or too early to count.
    int killedMidway = 0;
    for (int attempt = 0; attempt < 40 && killedMidway < 4; ++attempt) {
        const auto folder = dir / std::to_string(attempt);
        const double seconds = std::uniform_real_distribution(0.5, 1.0)(random) * whole.count();
        const Outcome killed = runProgram(
            Words{"timeout", "-s", "KILL", std::to_string(seconds), programPath("solverscope")} +
            resumableRun(folder));
        const bool began = std::filesystem::exists(folder / "manifest.json");
        if (began && readEvidence(folder).state == CampaignState::Complete) {
            whole *= 0.8;
            continue;
        }
        ASSERT_EQ(killed.exitCode, 128 + 9) << killed.err;
        if (began) {
            EXPECT_TRUE(readEvidence(folder).problems.empty());
            ++killedMidway;
        } else {
            whole *= 1.2;
        }
        expectCompleted(folder, cli(resumableRun(folder) + Words{"--resume"}), 6);
    }
    EXPECT_EQ(killedMidway, 4);
}

TEST(Resume, KeepsFinishedBlocksNotesTheInterruptionAndRefusesAnyChange) {
    const TempDir dir;
    std::filesystem::create_symlink(dir / "e/blocks/0001.json", dir / "link");
    const std::string matrix =
        dir.write("odd name.mtx", "%%MatrixMarket matrix array real general\n1 1\n2\n");
    const Words worker{"--worker", faultyWorker({"--kill-parent-at", dir.path(), "mine"})};
    const Words run = Words{"run",      "--cases", matrix,     "--candidates", "mine",
                            "--rounds", "2",       "--output", dir / "e"} +
                      worker;
    ASSERT_EQ(cli(run).exitCode, 128 + 9);
    const std::string firstBlock = readText(dir / "e/blocks/0000.json");

    const Words bare{"run", "--resume", "--output", dir / "e"};
    for (const auto& [command, cause] : std::vector<std::pair<Words, std::string>>{
             {run, "never overwritten"},
             {run + Words{"--resume", "--warmups", "9"}, "warmups was 3 and is 9"},
             {bare, "name it with --worker"},
             {bare + Words{"--worker", faultyWorker({"mine"})}, "not the program that recorded"},
             {{"ab", "--resume", "--output", dir / "e"}, "'solverscope run'"}}) {
        EXPECT_THAT(cli(command).err, HasSubstr(cause));
    }
    // The folder has its own copy of the matrix.
    std::filesystem::remove(matrix);
    const Outcome resumed = cli(bare + worker);
    expectCompleted(dir / "e", resumed, 6);
    EXPECT_THAT(resumed.out, HasSubstr("interrupted after 2 blocks"));
    EXPECT_EQ(readText(dir / "e/blocks/0000.json"), firstBlock);
    EXPECT_EQ(tableRows(dir / "e", "medians")[0]["case"], "odd name");
    EXPECT_THAT(cli(bare + worker).err, HasSubstr("already complete"));
}

TEST(Resume, RefusesAnotherCpu) {
    const TempDir dir;
    ASSERT_EQ(cli(resumableRun(dir / "here")).exitCode, 0);
    Campaign campaign = readEvidence(dir / "here").campaign;
    campaign.environment["cpu"] = "Abacus";
    EvidenceWriter(dir / "e", campaign).setState(CampaignState::Cancelled);
    const Outcome resumed = cli({"run", "--resume", "--output", dir / "e"});
    EXPECT_EQ(resumed.exitCode, 2);
    EXPECT_THAT(resumed.err, HasSubstr("another CPU (Abacus; this is "));
}

TEST(Resume, RefusesAnotherGpuAndGoesOnWithTheFirst) {
    const TempDir dir;
    std::filesystem::create_symlink(dir / "e/blocks/0001.json", dir / "link");
    const std::string worker = faultyWorker(
        {"--kill-parent-at", dir.path(), "--gpu", dir.path(), "--gpu-name-in", dir.path(), "mine"});
    const Words run{"run", "--cases",  "dense-4", "--candidates", "mine", "--rounds",
                    "2",   "--output", dir / "e", "--worker",     worker, "--resume"};
    dir.write("gpu", "One");
    ASSERT_EQ(cli(run).exitCode, 128 + 9);

    dir.write("gpu", "Another");
    const Outcome refused = cli(run);
    EXPECT_EQ(refused.exitCode, 2);
    EXPECT_THAT(refused.err, HasSubstr("another GPU (One; this is Another)"));
    EXPECT_EQ(readEvidence(dir / "e").blocks.size(), 2U);

    dir.write("gpu", "One");
    const Outcome resumed = cli(run);
    EXPECT_EQ(resumed.exitCode, 0) << resumed.err;
    EXPECT_EQ(readEvidence(dir / "e").state, CampaignState::Complete);
}

TEST(Resume, CompletesACampaignWhoseWritesFailed) {
    const TempDir dir;
    // In blocks of 512 bytes: too little for the plan, and then too little for the reports.
    for (const std::string limit : {"2", "24"}) {
        const Outcome full = runProgram(Words{"sh", "-c", "ulimit -f " + limit + "; exec \"$@\"",
                                              "sh", programPath("solverscope")} +
                                        resumableRun(dir / limit));
        EXPECT_EQ(full.exitCode, 2);
        EXPECT_THAT(full.err, HasSubstr("file-size limit"));
        expectCompleted(dir / limit, cli(resumableRun(dir / limit) + Words{"--resume"}), 6);
    }
    EXPECT_EQ(readEvidence(dir / "24").interruptions.at(0).blocks, 6);
}

TEST(Replay, RepeatsTheScheduleAndFindsAnInputByItsHash) {
    const TempDir dir;
    const std::string matrix =
        dir.write("a.mtx", "%%MatrixMarket matrix array real general\n1 1\n2\n");
    ASSERT_EQ(cli(resumableRun(dir / "e") + Words{"--cases", matrix}).exitCode, 0);
    // As if it had been too large to copy.
    std::filesystem::remove_all(dir / "e/inputs");
    std::filesystem::rename(matrix, dir / "renamed.mtx");
    const Words replay{"replay", dir / "e", "--output", dir / "again"};
    EXPECT_THAT(cli(replay).err, HasSubstr("--inputs"));

    const Outcome replayed = cli(replay + Words{"--inputs", dir.path()});
    expectCompleted(dir / "again", replayed, 6);
    EXPECT_THAT(replayed.out, HasSubstr("Replay/original"));
    const Campaign first = readEvidence(dir / "e").campaign;
    const Campaign second = readEvidence(dir / "again").campaign;
    EXPECT_EQ(second.schedule, first.schedule);
    EXPECT_EQ(second.cases.back().name, "a");
    EXPECT_EQ(second.cases.back().inputHash, first.cases.back().inputHash);
}

TEST(Replay, RefusesAnInputThatHasChanged) {
    const TempDir dir;
    const std::string header = "%%MatrixMarket matrix array real general\n1 1\n";
    ASSERT_EQ(cli(resumableRun(dir / "e") + Words{"--cases", dir.write("a.mtx", header + "2\n")})
                  .exitCode,
              0);
    dir.write("e/" + readEvidence(dir / "e").campaign.plan.cases.back().matrix, header + "3\n");
    EXPECT_THAT(cli({"replay", dir / "e", "--output", dir / "again"}).err,
                HasSubstr("not the same system"));
}

} // namespace
} // namespace solverscope::test
