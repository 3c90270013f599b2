#include "tests/app/cli/cli.hpp"

#include <algorithm>

namespace solverscope::test {
namespace {

TEST(ReportedTraces, GiveTheRightResults) {
    SKIP_WITHOUT_REFERENCE_DATA();
    const std::filesystem::path folder = referenceData() / "reported";
    int ran = 0;
    for (const JsonValue& entry : parseJson(readText(folder / "cases.json"))) {
        Words arguments = entry["args"];
        if (arguments.front() != "trace") {
            continue;
        }
        SCOPED_TRACE(entry["name"].get<std::string>());
        ++ran;
        for (std::string& word : arguments) {
            word = std::filesystem::exists(folder / word) ? (folder / word).string() : word;
        }
        const Outcome outcome = cli(arguments);
        EXPECT_THAT(entry["exit"].get<std::vector<int>>(), testing::Contains(outcome.exitCode));
        EXPECT_THAT(outcome.out + outcome.err, testing::ContainsRegex(entry.value("says", ".")));
        const JsonValue values = entry.value("json", JsonValue::object());
        for (const auto& [key, value] : values.items()) {
            std::string pointer = "/" + key;
            std::ranges::replace(pointer, '.', '/');
            EXPECT_EQ(outcome.json().at(JsonValue::json_pointer(pointer)), value) << key;
        }
    }
    EXPECT_GT(ran, 0);
}

TEST(ReportedTraces, AStepHoldsTheCollectivesOfItsBackwardPass) {
    SKIP_WITHOUT_REFERENCE_DATA();
    for (const char* file : {"kineto_ranks_0.json.gz", "kineto_ranks_1.json.gz"}) {
        const Words stats{"trace", "stats", referenceData() / "traces" / file, "--json"};
        EXPECT_EQ(cli(stats + Words{"--range", "ProfilerStep"}).json()["counts"],
                  cli(stats).json()["counts"]);
    }
}

TEST(ReportedTraces, ADiffExplainsUnnamedLaunchesAsLaunches) {
    const TempDir folder;
    const auto traceOf = [&](const char* name, int launches) {
        JsonValue events = JsonValue::array();
        for (int i = 1; i <= launches; ++i) {
            for (const char* category : {"cuda_runtime", "kernel"}) {
                events.push_back({{"ph", "X"},
                                  {"cat", category},
                                  {"name", "INVALID"},
                                  {"pid", 0},
                                  {"tid", 7},
                                  {"ts", 10 * i},
                                  {"dur", 5},
                                  {"args", {{"correlation", i}}}});
            }
        }
        return folder.write(name, events.dump()).string();
    };
    EXPECT_THAT(cli({"trace", "diff", traceOf("a", 9), traceOf("b", 2)}).out,
                testing::HasSubstr("9 kernel or graph launches in A against 2"));
}

} // namespace
} // namespace solverscope::test
