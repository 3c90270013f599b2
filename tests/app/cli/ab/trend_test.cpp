#include "tests/app/cli/cli.hpp"

namespace solverscope::test {
namespace {

using testing::HasSubstr;

TEST(TrendCommand, NamesTheFirstRunAfterAChangeByItsLabels) {
    const TempDir dir;
    // The worker invents its times. The folders' names and labels sort otherwise than their starts.
    for (int i = 0; i < 6; ++i) {
        const Outcome run =
            cli(Words{"run", "--worker",
                      faultyWorker({"--nanoseconds", i < 4 ? "900" : "1080", "mine"}),
                      "--candidates", "mine", "--cases", "dense-4", "--scopes", "api", "--label",
                      "version=v" + std::to_string(12 - i), "--label", "note=<b>|a=b", "--output",
                      dir / std::to_string(9 - i)} +
                kBrief);
        ASSERT_EQ(run.exitCode, 0) << run.err;
    }
    const JsonValue changes = cli({"trend", dir.path(), dir / "9", "--json"}).json()["changes"];
    ASSERT_EQ(changes.size(), 1U);
    EXPECT_EQ(changes[0]["case"], "dense-4");
    EXPECT_EQ(changes[0]["candidate"], "mine");
    EXPECT_NEAR(changes[0]["ratio"], 1.2, 0.01);
    EXPECT_EQ(changes[0]["labels"], (JsonValue{{"note", "<b>|a=b"}, {"version", "v8"}}));

    EXPECT_THAT(cli({"trend", dir.path(), "--order-by", "version"}).out,
                HasSubstr("17% less time from note=<b>|a=b, version=v9 on"));
    EXPECT_THAT(cli({"trend", dir.path(), "--min-change", "0.3"}).out,
                HasSubstr("No change of 30%"));
    EXPECT_THAT(cli({"trend", dir.path(), "--order-by", "x"}).err, HasSubstr("has no label 'x'"));
    EXPECT_THAT(cli({"run", "--label", "commit", "--output", dir / "x"}).err,
                HasSubstr("KEY=VALUE"));
}

} // namespace
} // namespace solverscope::test
