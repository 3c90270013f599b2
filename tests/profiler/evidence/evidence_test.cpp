#include "profiler/evidence/reader.hpp"
#include "profiler/evidence/writer.hpp"
#include "solverscope/error.hpp"
#include "tests/profiler/made_up_evidence.hpp"
#include "tests/support/files.hpp"

#include <gmock/gmock.h>

namespace solverscope::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class EvidenceFolder : public testing::Test {
protected:
    EvidenceFolder() {
        original.campaign.plan.cases = {{"dense-8"}};
        addProcess(original, 0, {.mode = Mode::Host}, "dense-8", {.name = "ours"}, {1, 2});
        addProcess(original, 1, {.fused = false}, "dense-8", {.name = "ours"}, {3})
            .validation.after->gate = {false, std::nan(""), 1e-6};
        EvidenceWriter writer(dir / "e", original.campaign);
        for (const Block& block : original.blocks) {
            writer.addBlocks({&block, 1});
        }
    }

    void replaceIn(const std::string& file, const std::string& from, const std::string& to) const {
        std::string text = readText(dir / file);
        dir.write(file, text.replace(text.find(from), from.size(), to));
    }

    TempDir dir;
    Evidence original;
};

TEST_F(EvidenceFolder, ReadsBackWhatWasWrittenEvenUnfinished) {
    const Evidence read = readEvidence(dir / "e");
    EXPECT_EQ(read.state, CampaignState::Unfinished);
    EXPECT_EQ(encode(read.campaign), encode(original.campaign));
    ASSERT_EQ(read.blocks.size(), 2U);
    EXPECT_EQ(read.blocks[0].configuration, original.blocks[0].configuration);
    EXPECT_THAT(read.blocks[0].cases[0].measurements[0].nanoseconds,
                ElementsAre(3'000'000, 6'000'000));
    EXPECT_TRUE(
        std::isnan(read.blocks[1].cases[0].measurements[0].validation.after->gate.residual));
}

TEST_F(EvidenceFolder, IsNeverOverwritten) {
    EXPECT_THAT([&] { EvidenceWriter(dir / "e", original.campaign); },
                ThrowsMessage<Error>(HasSubstr("never overwritten")));
}

TEST_F(EvidenceFolder, LeavesOutAChangedBlockByNameAndKeepsTheRest) {
    replaceIn("e/blocks/0000.json", "3000000", "2000000");
    const Evidence read = readEvidence(dir / "e");
    EXPECT_EQ(read.blocks.size(), 1U);
    EXPECT_THAT(read.problems, ElementsAre(HasSubstr("0000.json: changed")));
}

TEST_F(EvidenceFolder, ReadsNothingOutsideItself) {
    std::filesystem::rename(dir / "e/blocks/0000.json", dir / "outside.json");
    replaceIn("e/manifest.json", "blocks/0000.json", "../outside.json");
    std::filesystem::rename(dir / "e/blocks/0001.json", dir / "linked.json");
    std::filesystem::create_symlink(dir / "linked.json", dir / "e/blocks/0001.json");
    EXPECT_THAT(readEvidence(dir / "e").problems,
                ElementsAre(HasSubstr("manifest.json: changed"), HasSubstr("outside the folder"),
                            HasSubstr("outside the folder")));
}

TEST_F(EvidenceFolder, RefusesANewerVersionByName) {
    replaceIn("e/manifest.json", R"("version": 1)", R"("version": 7)");
    EXPECT_THAT([&] { readEvidence(dir / "e"); },
                ThrowsMessage<Error>(HasSubstr("solverscope-evidence version 7 is newer")));
}

TEST(PlanFiles, RoundTrip) {
    for (const Preset& preset : presets()) {
        EXPECT_EQ(decodePlan(encode(preset.plan)), preset.plan);
    }
}

TEST(PlanFiles, RefusalsNameTheField) {
    const std::string head = R"({"format": "solverscope-plan", "version": 1, )";
    for (const auto& [rest, cause] :
         {std::pair<std::string, std::string>{R"("cases": [], "round": 3})",
                                              "unknown field 'round'"},
          {R"("cases": [], "rounds": 2.5})", "'rounds' must be a whole number"},
          {R"("cases": [{"matrix": 4}]})", "'cases[0].matrix' must be a string"},
          {R"("rounds": 3})", "'cases' is missing"},
          {R"("cases": [,]})", "line 1"},
          {R"("cases": )" + std::string(100000, '['), "nested"}}) {
        const std::string text = head + rest;
        EXPECT_THAT([&] { decodePlan(text); }, ThrowsMessage<Error>(HasSubstr(cause)));
    }
}

} // namespace
} // namespace solverscope::test
