#include "profiler/system/cancellation.hpp"
#include "profiler/trace/file/trace_file.hpp"
#include "tests/profiler/trace/formats/imports.hpp"
#include "tests/support/files.hpp"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include <algorithm>
#include <random>

namespace solverscope::test {
namespace {

TEST(OpenTrace, GoesByContentAndSortsByStart) {
    TraceBuilder built;
    built.add(EventKind::Kernel, "late", 9, 1).add(EventKind::Kernel, "early", 2, 1);
    const Trace trace = openTrace(TempDir().write("looks-like.json", encodeTrace(built.trace)));
    EXPECT_THAT(trace.events.startsNs, testing::ElementsAre(2, 9));
}

TEST(OpenTrace, SortsStartsOfAnyRangeAndKeepsTheOrderOfTies) {
    std::mt19937_64 random(1);
    for (const int bits : {1, 11, 32, 33, 62}) {
        EventColumns events;
        std::vector<std::pair<std::int64_t, std::uint32_t>> expected;
        for (std::uint32_t i = 0; i < 500; ++i) {
            const auto startNs = static_cast<std::int64_t>(random() >> (64 - bits));
            expected.emplace_back(i % 3 == 0 ? -startNs : startNs, i);
            events.add({.startNs = expected.back().first, .correlation = i});
        }
        events.sortByStart();
        std::sort(expected.begin(), expected.end());
        for (std::size_t i = 0; i < expected.size(); ++i) {
            ASSERT_EQ(std::pair(events.startsNs[i], events.correlations[i]), expected[i]) << bits;
        }
    }
}

TEST(OpenTrace, GivesTheWholeSectionsOfOurFileCutShort) {
    TraceBuilder built;
    for (int i = 0; i < 70'000; ++i) {
        built.add(EventKind::Kernel, "k", i, 1);
    }
    const std::string whole = encodeTrace(built.trace);
    const Trace trace = openBytes(whole.substr(0, whole.size() - 1));
    EXPECT_EQ(trace.events.size(), 65'536U);
    EXPECT_EQ(healthCodes(trace), HealthCodes{"cut_short"});
    EXPECT_THAT(refusalOfBytes(whole.substr(0, whole.size() / 2)), testing::HasSubstr("damaged"));
}

TEST(OpenTrace, GivesTheCommandThatExportsAnNsightReport) {
    const TempDir folder;
    const std::string base = (folder / "my run").string();
    const std::string command = "nsys export --type sqlite --output '" + base + ".sqlite' '" + base;
    EXPECT_THAT(refusalOfFile(folder.write("my run.bin", "NVIDIA Tegra Profiler Report 2025@3")),
                testing::HasSubstr(command + ".bin'"));
    EXPECT_THAT(refusalOfFile(folder.write("my run.nsys-rep", "a later layout")),
                testing::HasSubstr(command + ".nsys-rep'"));
}

TEST(OpenTrace, SaysWhyAFileIsNoTrace) {
    const std::vector<std::pair<std::string, std::string>> refusals{
        {"", "the file is empty"},
        {"a,b\n1,2\n", "not a trace that SolverScope reads"},
        {R"({"benchmarks": [{"name": "a"}]})", "holds no trace events"},
        {R"([{"name": "a"}, {"name": "b"}])", "holds no trace events"},
        {R"({"schemaVersion": 1, "deviceProp)", "ends before any \"traceEvents\""},
        {"\xff\xfe{", "UTF-16"},
        {"PK\3\4", "unpack it first"},
        {gzipped(encodeTrace({})), "gunzip"},
        {gzipped("[{}]").substr(0, 10), "the gzip data end early"},
        {"record,kind,start_ns,track,value,count\ntrace,,,,3,0\n", "update SolverScope"},
    };
    for (const auto& [bytes, cause] : refusals) {
        EXPECT_THAT(refusalOfBytes(bytes),
                    testing::AllOf(testing::HasSubstr("/input: "), testing::HasSubstr(cause)));
    }
    const TempDir folder;
    ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
    for (const auto& path : {folder.path(), folder / "absent", folder / "pipe"}) {
        EXPECT_THAT(refusalOfFile(path), testing::HasSubstr("cannot read the trace"));
    }
}

TEST(OpenTrace, RefusesWhatIsPastALimit) {
    EXPECT_THAT(refusalOfBytes(std::string(100'000, '[')), testing::HasSubstr("64 levels"));
    EXPECT_THAT(refusalOfBytes("{\"a\": " + std::string(65, '[')), testing::HasSubstr("64 levels"));

    const TempDir folder;
    const auto file = folder.write("large", "[{\"name\": \"");
    std::filesystem::resize_file(file, std::uintmax_t{65} << 20);
    EXPECT_THAT(refusalOfFile(file), testing::HasSubstr("limit of 64 MiB"));
    std::filesystem::resize_file(file, std::uintmax_t{65} << 30);
    EXPECT_THAT(refusalOfFile(file), testing::HasSubstr("limit of 64 GiB"));

    std::string bomb = gzipped("[");
    const std::string part = gzipped(std::string(std::size_t{1} << 20, ' '));
    for (int i = 0; i < 1000; ++i) {
        bomb += part;
    }
    EXPECT_THAT(refusalOfBytes(bomb), testing::HasSubstr("limit of 500 times"));
}

TEST(OpenTrace, ReportsProgressAndStopsWhenAsked) {
    TraceBuilder built;
    std::string json = "[";
    for (int i = 0; i < 140'000; ++i) {
        built.add(EventKind::Kernel, "k", i, 1);
        json += i < 9000 ? R"({"ph": "X", "cat": "kernel", "name": "k", "ts": 1, "dur": 1},)" : "";
    }
    const TempDir folder;
    for (const auto& file :
         {folder.write("own", encodeTrace(built.trace)), folder.write("json", json + "]")}) {
        std::vector<double> seen;
        OpenOptions options{.progress = [&](double fraction) { seen.push_back(fraction); }};
        openTrace(file, options);
        EXPECT_GT(seen.size(), 4U);
        EXPECT_TRUE(std::is_sorted(seen.begin(), seen.end()));
        EXPECT_THAT(seen, testing::Contains(testing::AllOf(testing::Gt(0.3), testing::Lt(0.7))));
        EXPECT_EQ(seen.back(), 1);

        seen.clear();
        options.cancelled = [&] { return seen.size() == 2; };
        EXPECT_THROW(openTrace(file, options), Cancelled);
        EXPECT_EQ(seen.size(), 2U);
    }
}

} // namespace
} // namespace solverscope::test
