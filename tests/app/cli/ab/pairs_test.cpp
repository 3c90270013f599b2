// The default A/B of two workers, which report invented times.

#include "profiler/evidence/reader.hpp"
#include "tests/app/cli/cli.hpp"

namespace solverscope::test {
namespace {

Outcome pairedAb(const TempDir& dir, const Words& current, const Words& more) {
    return cli(Words{"ab", "--baseline", faultyWorker({"mine"}), "--current",
                     faultyWorker(current + Words{"mine"}), "--cases", "dense-4", "--json",
                     "--output", dir / "e"} +
               more);
}

TEST(PairedWorkers, TheRowsUnderTestDecideTogetherAndEndIt) {
    const TempDir dir;
    const Outcome ab =
        pairedAb(dir, {}, {"--candidates", "mine,native", "--scopes", "api,session"});
    ASSERT_EQ(ab.exitCode, 0) << ab.err;
    EXPECT_EQ(ab.json()["verdict"], "within 5%");
    EXPECT_EQ(ab.json()["gate_on"], JsonValue{"mine"});
    // One row needs 8 pairs, and two rows at once need 9.
    EXPECT_EQ(ab.json()["rows"][0]["blocks"], "9+9");
    const std::vector<Block> blocks = readEvidence(dir / "e").blocks;
    for (std::size_t i = 0; i < blocks.size(); i += 2) {
        EXPECT_EQ(blocks[i].configuration, blocks[i + 1].configuration);
        EXPECT_NE(blocks[i].side, blocks[i + 1].side);
    }
    const Outcome again =
        cli({"compare", "--baseline", dir / "e", "--current", dir / "e", "--json"});
    EXPECT_EQ(again.json()["rows"], ab.json()["rows"]);
    EXPECT_THAT(again.out, testing::Not(testing::HasSubstr("not the rules")));
    EXPECT_EQ(cli({"verify", dir / "e"}).exitCode, 0);
}

TEST(PairedWorkers, AreFasterSlowerOrFailed) {
    for (const auto& [change, verdict, blocks] :
         {std::tuple{Words{"--nanoseconds", "700"}, "faster", "8+8"},
          {Words{"--nanoseconds", "1080"}, "regression", "8+8"},
          {Words{"--iterations", "2"}, "comparison failed", "1+1"}}) {
        const TempDir dir;
        const JsonValue json =
            pairedAb(dir, change, {"--candidates", "mine", "--scopes", "api"}).json();
        EXPECT_EQ(json["verdict"], verdict);
        EXPECT_EQ(json["rows"][0]["blocks"], blocks);
    }
}

} // namespace
} // namespace solverscope::test
