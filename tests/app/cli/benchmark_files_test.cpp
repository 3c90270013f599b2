// Files of benchmark tools that a careless reader would turn into a wrong verdict.

#include "tests/app/cli/cli.hpp"

namespace solverscope::test {
namespace {

using testing::HasSubstr;
using Seconds = std::vector<double>;

enum class Writer { Hyperfine1, Hyperfine2, Google, GoogleWithoutIndexes, Pytest };
constexpr std::array kWriters{Writer::Hyperfine1, Writer::Hyperfine2, Writer::Google,
                              Writer::GoogleWithoutIndexes, Writer::Pytest};

void addBenchmark(JsonValue& file, Writer writer, const Seconds& times) {
    if (writer == Writer::Hyperfine1) {
        file["results"].push_back({{"command", "load"}, {"times", times}});
    } else if (writer == Writer::Hyperfine2) {
        JsonValue result{{"command", "./load --all"}, {"name", "load"}};
        for (const double time : times) {
            result["measurements"].push_back(
                {{"time_wall_clock", {{"value", time}}}, {"exit_code", 0}});
        }
        file["schema_version"] = 2;
        file["results"].push_back(result);
    } else if (writer == Writer::Pytest) {
        file["benchmarks"].push_back({{"fullname", "load"}, {"stats", {{"data", times}}}});
    } else {
        for (std::size_t i = 0; i < times.size(); ++i) {
            JsonValue row{{"name", "load"}, {"real_time", times[i]}, {"time_unit", "s"}};
            if (writer == Writer::Google) {
                row["repetition_index"] = i;
            }
            file["benchmarks"].push_back(row);
        }
        if (writer == Writer::GoogleWithoutIndexes) {
            file["benchmarks"].push_back({{"name", "load_mean"}, {"real_time", 1}});
        }
    }
}

class BenchmarkFiles : public testing::Test {
protected:
    /// Every benchmark is called "load".
    static std::string textOf(Writer writer, const std::vector<Seconds>& benchmarks) {
        JsonValue file;
        for (const Seconds& times : benchmarks) {
            addBenchmark(file, writer, times);
        }
        return dumpJson(file);
    }

    Outcome compared(const std::string& a, const std::string& b) const {
        return cli(
            {"compare", "--json", "--baseline", dir.write("a", a), "--current", dir.write("b", b)});
    }

    std::string gzipped(const std::string& text) const {
        return runProgram({"gzip", "-c", dir.write("plain", text)}).out;
    }

    TempDir dir;
};

TEST_F(BenchmarkFiles, BenchmarksOfOneNameAreNotPooled) {
    const Seconds warm(20, 0.25);
    for (const Writer writer : kWriters) {
        const std::string before = textOf(writer, {warm, Seconds(5, 3)});
        const Outcome slower = compared(before, textOf(writer, {warm, Seconds(5, 6)}));
        ASSERT_EQ(slower.exitCode, 1) << before << slower.err;
        const JsonValue rows = slower.json()["rows"];
        ASSERT_EQ(rows.size(), 2U);
        EXPECT_EQ(rows[0]["a_ms"], 250);
        EXPECT_EQ(rows[1]["case"], "load (2 of 2)");
        EXPECT_EQ(rows[1]["ratio"], 2);
        // Nothing says which of the two the other side kept.
        EXPECT_EQ(compared(before, textOf(writer, {warm})).exitCode, 3);
    }
}

TEST_F(BenchmarkFiles, NoSampleIsLeftOutForItsValue) {
    const Seconds steady(9, 0.001);
    for (const Writer writer : kWriters) {
        const auto against = [&](const Seconds& a, const Seconds& b) {
            return compared(textOf(writer, {a}), textOf(writer, {b})).json()["rows"][0];
        };
        const Seconds someZeros{0, 0, 0, 0, 0.00025, 0.001, 0.001, 0.001, 0.001};
        const JsonValue row = against(someZeros, steady);
        EXPECT_EQ(row["ratio"], 4);
        EXPECT_EQ(row["verdict"], "inconclusive");
        EXPECT_EQ(against(someZeros, someZeros)["verdict"], "inconclusive");
        EXPECT_EQ(against(steady, Seconds(9, 0))["verdict"], "within 5%");
        EXPECT_THAT(against(Seconds(9, 0), steady)["note"].get<std::string>(),
                    HasSubstr("A's median is 0"));
        for (const double impossible : {-1.0, HUGE_VAL}) {
            EXPECT_EQ(against(steady, {0.001, 0.001, 0.001, 0.001, impossible})["verdict"],
                      "comparison failed");
        }
    }
}

TEST_F(BenchmarkFiles, HyperfineTwoPairsWithOneAndKeepsItsExitCodes) {
    const std::string old = textOf(Writer::Hyperfine1, {Seconds(6, 2)});
    JsonValue current = parseJson(textOf(Writer::Hyperfine2, {Seconds(6, 2)}));
    EXPECT_EQ(compared(old, dumpJson(current)).exitCode, 0);
    current["results"][0]["measurements"][3]["exit_code"] = nullptr; // It ended by a signal.
    EXPECT_EQ(compared(old, dumpJson(current)).json()["verdict"], "comparison failed");
}

TEST_F(BenchmarkFiles, MayBeGzippedWithinALimit) {
    const std::string text = textOf(Writer::Pytest, {Seconds(6, 2)});
    const std::string packed = gzipped(text);
    EXPECT_EQ(compared(text, packed).json()["rows"][0]["b_ms"], 2000);
    EXPECT_THAT(compared(text, packed.substr(0, packed.size() - 9)).err, HasSubstr("ends early"));
    EXPECT_THAT(compared(text, gzipped(std::string(std::size_t{20} << 20, ' ') + text)).err,
                HasSubstr("over the limit"));
}

TEST_F(BenchmarkFiles, ARepeatedKeyIsRefusedOnlyIfItIsRead) {
    const auto with = [](const std::string& counter) {
        return R"({"benchmarks": [{"name": "cg", "iterations": 9, "real_time": 1, ")" + counter +
               R"(": 70}]})";
    };
    EXPECT_EQ(compared(with("iterations"), with("iterations")).json()["rows"][0]["ratio"], 1);
    EXPECT_THAT(compared(with("iterations"), with("real_time")).err,
                HasSubstr("'real_time' is given twice"));
}

} // namespace
} // namespace solverscope::test
