// What a release has stored opens whole in every later one. The fixtures are never regenerated; a
// new version gets a folder of its own.

#include "profiler/analysis/traces/trace_summary.hpp"
#include "profiler/evidence/documents.hpp"
#include "profiler/evidence/reader.hpp"
#include "profiler/json/codec.hpp"
#include "profiler/trace/file/trace_file.hpp"
#include "tests/support/files.hpp"

#include <gtest/gtest.h>

namespace solverscope::test {
namespace {

/// Expects every value of a stored document to survive reading and writing again.
void expectNothingLost(const std::filesystem::path& stored, const std::string& rewritten) {
    const JsonValue now = parseJson(rewritten).flatten();
    const JsonValue then = parseJson(readText(stored)).flatten();
    for (const auto& field : then.items()) {
        if (field.key() != "/version" && field.key() != "/cases/0") { // A bare name is spelled out.
            EXPECT_EQ(now.value(field.key(), JsonValue()), field.value()) << stored << field.key();
        }
    }
}

TEST(ReleasedFormats, EvidenceOfVersionOneOpensWhole) {
    const auto folder = sourceDir() / "tests/fixtures/version-1/evidence";
    const Evidence evidence = readEvidence(folder);
    EXPECT_EQ(evidence.state, CampaignState::Complete);
    EXPECT_TRUE(evidence.problems.empty());
    ASSERT_EQ(evidence.blocks.size(), 1U);
    ASSERT_EQ(evidence.captures.size(), 2U);
    expectNothingLost(folder / "campaign.json", encode(evidence.campaign));
    expectNothingLost(folder / "blocks/0000.json", encode(evidence.blocks[0]));
    for (const Capture& capture : evidence.captures) {
        auto file = folder / capture.traceFile.value();
        EXPECT_EQ(summariseTrace(readTrace(file), kRepetitionRange).totals, capture.totals);
        expectNothingLost(file.replace_extension(".json"), encode(capture));
    }
}

TEST(ReleasedFormats, AnAbAndItsConfirmationOfVersionOneOpenWhole) {
    const auto original = sourceDir() / "tests/fixtures/version-1/ab";
    expectNothingLost(original / kDeclarationName, encode(readDeclaration(original).value()));
    const auto folder = original / kConfirmationFolder;
    const Evidence evidence = readEvidence(folder);
    EXPECT_TRUE(evidence.problems.empty());
    EXPECT_EQ(evidence.campaign.ab.value().confirms, readEvidence(original).hash);
    ASSERT_EQ(evidence.blocks.size(), 12U);
    ASSERT_EQ(evidence.originalBlocks.size(), 4U);
    expectNothingLost(folder / "campaign.json", encode(evidence.campaign));
    expectNothingLost(folder / "blocks/0001.json", encode(evidence.blocks[1]));
}

TEST(ReleasedFormats, APlanOfVersionOneOpensWhole) {
    const auto file = sourceDir() / "tests/fixtures/version-1/plan.json";
    const Plan plan = decodePlan(readText(file));
    EXPECT_EQ(plan.cases.at(0).matrix, "dense-8");
    expectNothingLost(file, encode(plan));
}

} // namespace
} // namespace solverscope::test
