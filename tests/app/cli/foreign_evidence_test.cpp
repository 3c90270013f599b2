// Evidence from someone who means harm, and who has mended every hash.

#include "tests/app/cli/cli.hpp"

#include "profiler/evidence/reader.hpp"
#include "profiler/system/sha256.hpp"

#include <sys/stat.h>

namespace solverscope::test {
namespace {

using testing::HasSubstr;

class ForeignEvidence : public testing::Test {
protected:
    void SetUp() override {
        dir.write("a.mtx", "%%MatrixMarket matrix array real general\n1 1\n2\n");
        const Outcome recorded =
            cli(Words{"ab", "--self-test", "--order", "AB", "--cases", dir / "a.mtx",
                      "--candidates", "native", "--scopes", "api", "--output", folder} +
                kBrief);
        ASSERT_EQ(recorded.exitCode, 3) << recorded.err;
    }

    void editManifest(const std::function<void(Manifest&)>& edit,
                      const std::string& inside = "e") const {
        Manifest manifest = decodeManifest(readManifestText(dir / inside));
        edit(manifest);
        dir.write(inside + "/manifest.json", encode(manifest));
    }

    void editCampaign(const std::function<void(Campaign&)>& edit,
                      const std::string& inside = "e") const {
        Campaign campaign = decodeCampaign(readText(dir / inside / "campaign.json"));
        edit(campaign);
        dir.write(inside + "/campaign.json", encode(campaign));
        editManifest(
            [&](Manifest& manifest) {
                std::ranges::find(manifest.files, FileKind::Campaign, &ManifestEntry::kind)
                    ->sha256 = sha256(encode(campaign));
            },
            inside);
    }

    [[nodiscard]] std::vector<Words> measuring() const {
        return {{"replay", folder, "--output", dir / "again"},
                {"confirm", folder},
                {"ab", "--resume", "--output", folder}};
    }

    [[nodiscard]] std::vector<Words> everyCommand() const {
        std::vector<Words> commands = measuring();
        commands.insert(commands.end(), {{"report", folder},
                                         {"verify", folder},
                                         {"compare", "--baseline", folder, "--current", folder}});
        return commands;
    }

    static void expectRefused(const std::vector<Words>& commands, const std::string& cause) {
        for (const Words& command : commands) {
            const Outcome outcome = cli(command);
            EXPECT_THAT(outcome.exitCode, testing::AnyOf(1, 2)) << command[0];
            EXPECT_THAT(outcome.out + outcome.err, HasSubstr(cause)) << command[0];
        }
    }

    TempDir dir;
    const std::filesystem::path folder = dir / "e";
};

TEST_F(ForeignEvidence, AListedFileIsNeverReadFromOutside) {
    std::filesystem::rename(folder / "blocks", dir / "blocks");
    std::filesystem::create_symlink(dir / "blocks", folder / "blocks");
    expectRefused(everyCommand(), "outside the folder");
    for (const std::string& path :
         Words{"../blocks/0000.json", "reports/../../blocks/0000.json", dir / "blocks/0000.json"}) {
        editManifest([&](Manifest& manifest) {
            std::ranges::find(manifest.files, FileKind::Block, &ManifestEntry::kind)->path = path;
        });
        expectRefused(everyCommand(), path + "' lies outside the folder");
    }
}

TEST_F(ForeignEvidence, AFileCountsOnce) {
    editManifest([](Manifest& manifest) {
        manifest.files.push_back({"./blocks/0000.json", FileKind::Block});
    });
    expectRefused(everyCommand(), "'./blocks/0000.json' twice");
}

TEST_F(ForeignEvidence, AnInputIsNeverReadFromOutside) {
    std::filesystem::create_symlink(dir / "a.mtx", folder / "link");
    for (const std::string& path : Words{"../a.mtx", dir / "a.mtx", "link"}) {
        editCampaign([&](Campaign& campaign) { campaign.plan.cases[0].matrix = path; });
        expectRefused({measuring()[0], measuring()[1]}, "outside the folder");
    }
}

TEST_F(ForeignEvidence, NoCommandWaitsOnAPipe) {
    const auto replaceByPipe = [&](const std::string& path) {
        std::filesystem::remove(folder / path);
        ASSERT_EQ(mkfifo((folder / path).c_str(), 0600), 0);
    };
    replaceByPipe(readEvidence(folder).campaign.plan.cases[0].matrix);
    expectRefused(measuring(), "not a regular file");
    for (const char* path : {"blocks/0000.json", "campaign.json", "manifest.json"}) {
        replaceByPipe(path);
        expectRefused(everyCommand(), "not a regular file");
    }
}

TEST_F(ForeignEvidence, NothingIsWrittenThroughALink) {
    std::filesystem::create_directory(dir / "outside");
    for (const auto& [link, target] : std::vector<std::pair<std::string, std::string>>{
             {"confirmation", "outside"},
             {"confirmation", "outside/absent"},
             {"confirmation.json", "outside/absent"}}) {
        std::filesystem::create_symlink(dir / target, folder / link);
        expectRefused({{"confirm", folder}}, link);
        std::filesystem::remove(folder / link);
    }
    editManifest([](Manifest& manifest) {
        manifest.state = CampaignState::Unfinished;
        std::erase_if(manifest.files, [](auto& file) { return file.kind == FileKind::Report; });
    });
    std::filesystem::remove_all(folder / "reports");
    std::filesystem::create_symlink(dir / "outside", folder / "reports");
    expectRefused({{"ab", "--resume", "--output", folder}}, "plain files only");
    EXPECT_TRUE(std::filesystem::is_empty(dir / "outside"));
}

TEST_F(ForeignEvidence, AWorkersNameIsNeverRun) {
    const auto script = dir.write("e/worker", "#!/bin/sh\ntouch " + (dir / "ran").string() + "\n");
    std::filesystem::permissions(script, std::filesystem::perms::owner_all);
    const auto nameScript = [&](bool ours) {
        editCampaign([&](Campaign& campaign) {
            for (Program& program : campaign.programs) {
                program.name = script;
                program.ours = ours;
            }
        });
    };
    nameScript(false);
    expectRefused(measuring(), "if you trust that worker and want it run, name it with --baseline");
    nameScript(true);
    EXPECT_THAT(cli(measuring()[0]).out, HasSubstr("Replay/original"));
    EXPECT_FALSE(std::filesystem::exists(dir / "ran"));
}

TEST_F(ForeignEvidence, ACampaignThatContradictsItselfIsNotRun) {
    cli({"confirm", folder});
    editManifest([](Manifest& manifest) { manifest.state = CampaignState::Unfinished; },
                 "e/confirmation");
    editCampaign([](Campaign& campaign) { campaign.plan.passes = 0; }, "e/confirmation");
    expectRefused({{"confirm", folder, "--resume"}}, "passes was 0");

    editCampaign([](Campaign& campaign) { campaign.candidates.push_back({"stowaway"}); });
    expectRefused({measuring()[0], measuring()[2]}, "describes 2 candidates");
    editCampaign([](Campaign& campaign) { campaign.schedule.clear(); });
    expectRefused(everyCommand(), "no block in its schedule");
}

} // namespace
} // namespace solverscope::test
