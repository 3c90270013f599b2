#include "tests/app/cli/cli.hpp"

#include <random>

namespace solverscope::test {
namespace {

using testing::HasSubstr;

Outcome comparePaths(const Words& baseline, const Words& current) {
    return cli(Words{"compare", "--json", "--baseline"} + baseline + Words{"--current"} + current);
}

JsonValue rowNamed(const Outcome& outcome, const std::string& name) {
    const JsonValue rows = outcome.json()["rows"];
    return *std::find_if(rows.begin(), rows.end(),
                         [&](const JsonValue& row) { return row["case"] == name; });
}

TEST(Compare, RefusesMixedScopesAndFailsOtherSpecifications) {
    const TempDir dir;
    const auto measured = [&](const std::string& name, const Words& options) {
        EXPECT_EQ(cli(Words{"run", "--cases", "dense-8", "--candidates", "native", "--output",
                            dir / name} +
                      kBrief + options)
                      .exitCode,
                  0);
        return Words{dir / name};
    };
    const Words api = measured("api", {"--scopes", "api"});
    const Outcome mixed = comparePaths(api, measured("prepared", {"--scopes", "prepared"}));
    EXPECT_EQ(mixed.exitCode, 2);
    EXPECT_THAT(mixed.err, HasSubstr("same scope, but it is api in A, prepared in B"));
    for (const auto& [option, value, cause] :
         {std::array{"--seed", "5", "input hashes differ"},
          {"--rtol", "1e-9", "differs in rtol"},
          {"--preconditioners", "jacobi", "specification differs"}}) {
        const Outcome other =
            comparePaths(api, measured(value, {"--scopes", "api", option, value}));
        EXPECT_EQ(other.exitCode, 1);
        EXPECT_THAT(other.out, HasSubstr(cause));
    }
    EXPECT_THAT(comparePaths(api + api, api).err, HasSubstr("counting them twice"));
    EXPECT_THAT(comparePaths(api, {dir.write("b.json", "{}")}).err, HasSubstr("cannot be mixed"));
}

TEST(Compare, AgreesWithAnIndependentBootstrapInNumpy) {
    const auto python = pythonWithNumpy();
    if (!python) {
        GTEST_SKIP() << "no Python with NumPy";
    }
    const TempDir dir;
    std::mt19937 random(7);
    std::normal_distribution<double> normal;
    std::array<Words, 2> files;
    // The longest row is past the size at which our bootstrap begins to halve its windows.
    const std::map<std::string, int> rounds{{"short", 5}, {"usual", 30}, {"long", 400}};
    for (int block = 0; block < 8; ++block) {
        JsonValue rows = JsonValue::array();
        for (const auto& [name, count] : rounds) {
            const double process = 0.03 * normal(random);
            for (int round = 0; round < count; ++round) {
                rows.push_back(
                    {{"name", name}, {"real_time", std::exp(process + 0.1 * normal(random))}});
            }
        }
        files[block % 2].push_back(
            dir.write(std::to_string(block), dumpJson({{"benchmarks", rows}})));
    }
    const Outcome ours = comparePaths(files[0], files[1] + Words{"--no-simultaneous"});
    const Outcome numpy = runProgram(
        Words{*python, sourceDir() / "scripts/lib/benchmarks/numpy_bootstrap.py", "--baseline"} +
        files[0] + Words{"--current"} + files[1]);
    ASSERT_EQ(numpy.exitCode, 0) << numpy.err;
    for (const auto& [name, count] : rounds) {
        const JsonValue row = rowNamed(ours, name);
        const auto [ratio, low, high] = numpy.json()[name].get<std::array<double, 3>>();
        EXPECT_NEAR(row["ratio"].get<double>(), ratio, 1e-12);
        // The two draw different random numbers.
        EXPECT_NEAR(row["low"].get<double>(), low, 0.04 * (high - low)) << name;
        EXPECT_NEAR(row["high"].get<double>(), high, 0.04 * (high - low)) << name;
    }
    EXPECT_EQ(comparePaths(files[0], files[1] + Words{"--no-simultaneous"}).out, ours.out);
}

TEST(Compare, ReadsGoogleBenchmarkAndStatesWhatItCannotJudge) {
    const TempDir dir;
    const std::string a = dir.write("a", "\xEF\xBB\xBF"
                                         R"({"benchmarks": [
        {"name": "NaN x", "real_time": 1000, "rate": NaN}, {"name": "NaN x", "real_time": 1001},
        {"name": "NaN x", "real_time": 1002}, {"name": "NaN x", "real_time": 1003},
        {"name": "NaN x_mean", "real_time": 5}, {"name": "NaN x", "error_occurred": true, "real_time": 1},
        {"name": "once", "real_time": 1}, {"name": "gone", "real_time": 1},
        {"name": "summary_median", "run_name": "summary", "run_type": "aggregate", "real_time": 1}]})");
    const std::string b = dir.write("b", "Running ./bench\r\n"
                                         R"({"benchmarks": [
        {"name": "NaN x", "real_time": 2, "time_unit": "us"}, {"name": "NaN x", "real_time": 2000},
        {"name": "NaN x", "real_time": 2e-3, "time_unit": "ms"}, {"name": "NaN x", "real_time": 2000},
        {"name": "once", "real_time": 3}, {"name": "summary", "real_time": 1}]})");
    const Outcome outcome = comparePaths({a}, {b});
    EXPECT_EQ(outcome.exitCode, 1) << outcome.err;
    EXPECT_EQ(outcome.json()["rows"].size(), 4U);
    const JsonValue row = rowNamed(outcome, "NaN x");
    EXPECT_NEAR(row["ratio"].get<double>(), 2000 / 1001.5, 1e-9);
    EXPECT_EQ(row["gate"], "ungated");
    EXPECT_TRUE(row["scope"].is_null());
    for (const auto& [name, note] : {std::pair{"once", "too few samples"},
                                     {"gone", "only in A"},
                                     {"summary", "aggregates are not samples"}}) {
        EXPECT_EQ(rowNamed(outcome, name)["verdict"], "inconclusive");
        EXPECT_TRUE(rowNamed(outcome, name)["low"].is_null());
        EXPECT_THAT(rowNamed(outcome, name)["note"].get<std::string>(), HasSubstr(note));
    }
}

TEST(Compare, ReadsHyperfineAndPytestBenchmark) {
    const TempDir dir;
    const std::string fine = dir.write(
        "h",
        R"({"results": [{"command": "make", "times": [1, 1, 1, 1], "exit_codes": [0, 0, 0, 0]}]})");
    const std::string broken = dir.write(
        "i",
        R"({"results": [{"command": "make", "times": [1, 1, 1, 1], "exit_codes": [0, 2, 0, 0]}]})");
    EXPECT_EQ(rowNamed(comparePaths({fine}, {fine}), "make")["blocks"], "4+4");
    EXPECT_EQ(comparePaths({fine}, {broken}).json()["verdict"], "comparison failed");

    const std::string full = dir.write(
        "p", R"({"benchmarks": [{"fullname": "t::f", "stats": {"data": [0.5, 0.5, 0.5, 0.5]}}]})");
    const std::string bare =
        dir.write("q", R"({"benchmarks": [{"fullname": "t::f", "stats": {"median": 0.5}}]})");
    EXPECT_EQ(rowNamed(comparePaths({full}, {full}), "t::f")["a_ms"], 500);
    EXPECT_EQ(comparePaths({full}, {bare}).exitCode, 3);
    EXPECT_THAT(comparePaths({full}, {dir.write("r", "[1]")}).err, HasSubstr("not the output of"));
}

TEST(Compare, NeitherMergesAParameterScanNorPassesOnTheFewRunsThatWorked) {
    const TempDir dir;
    const std::string scan = dir.write("h", R"({"results": [
        {"command": "make", "times": [1], "parameters": {"j": "1"}},
        {"command": "make", "times": [2], "parameters": {"j": "2"}}]})");
    EXPECT_EQ(comparePaths({scan}, {scan}).json()["rows"].size(), 2U);

    JsonValue rows = JsonValue::array();
    for (int i = 0; i < 10; ++i) {
        rows.push_back({{"name", "x"}, {"real_time", 1}, {"error_occurred", i >= 4}});
    }
    const std::string failing =
        dir.write("g", "log {1}\n" + dumpJson({{"benchmarks", rows}}, 1) + "\nbye\n");
    const Outcome outcome = comparePaths({failing}, {failing});
    EXPECT_EQ(outcome.exitCode, 3) << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr("(6 times)"));
}

void expectNoRegressionAgainstItself(const std::filesystem::path& folder) {
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
        if (file.path().extension() == ".json") {
            const Outcome outcome = comparePaths({file.path()}, {file.path()});
            ASSERT_THAT(outcome.exitCode, testing::AnyOf(0, 3)) << file << outcome.err;
            EXPECT_FALSE(outcome.json()["rows"].empty());
            EXPECT_THAT(outcome.out,
                        testing::Not(testing::ContainsRegex("\"case\": \"[^\"]*_(mean|stddev)\"")));
        }
    }
}

TEST(Compare, NoRealFileRegressesAgainstItself) {
    expectNoRegressionAgainstItself(fixtures() / "benchmarks");
}

TEST(Compare, NoPublicFileRegressesAgainstItself) {
    SKIP_WITHOUT_REFERENCE_DATA();
    expectNoRegressionAgainstItself(referenceData() / "benchmarks");
}

} // namespace
} // namespace solverscope::test
