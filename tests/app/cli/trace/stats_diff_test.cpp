#include "tests/app/cli/cli.hpp"

#include "profiler/trace/file/trace_file.hpp"

namespace solverscope::test {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::filesystem::path kStoredCaptures =
    sourceDir() / "tests/fixtures/version-1/evidence/captures";
const std::string kDenseCapture = kStoredCaptures / "0000-dense-8-cuda-native-session.sstrace";
const std::string kSparseCapture = kStoredCaptures / "0001-tiny-cuda-native-session.sstrace";

TEST(TraceStatsCommand, DescribesARealCapture) {
    const JsonValue stats = cli({"trace", "stats", kDenseCapture, "--json"}).json();
    EXPECT_EQ(stats["health"]["healthy"], true);
    EXPECT_EQ(stats["counts"]["malloc"], 10);
    EXPECT_EQ(stats["per_repetition"]["launch"], 1);
    EXPECT_EQ(stats["per_iteration"]["launch"], 0.125);
    EXPECT_EQ(stats["gpu"][0]["busy_us"], stats["kernels"][0]["total_us"]);
    EXPECT_EQ(stats["memory"][0]["allocated_bytes"], sizeof(double) * 10 * 8);
    EXPECT_EQ(stats["memory"][0]["never_freed"], 0);
    EXPECT_EQ(stats["findings"].back()["code"], "repeated_allocation");
    EXPECT_EQ(stats["findings"].back()["events"].size(), 20U);

    const JsonValue whole = cli({"trace", "stats", kDenseCapture, "--whole", "--json"}).json();
    EXPECT_GT(whole["counts"]["malloc"], 10);
    EXPECT_EQ(whole["per_repetition"], nullptr);
    EXPECT_THAT(cli({"trace", "stats", kDenseCapture}).out,
                HasSubstr("only by --table findings: repeated_allocation"));
    EXPECT_THAT(cli({"trace", "stats", kDenseCapture, "--format", "csv"}).out,
                HasSubstr("malloc,10,1,0.125\n"));
    EXPECT_EQ(cli({"trace", "stats", kDenseCapture, "--table", "memory-curve", "--json"})
                  .json()["rows"]
                  .size(),
              20U);
}

TEST(TraceDiffCommand, ComparesRealCapturesPerRepetition) {
    const JsonValue diff = cli({"trace", "diff", kDenseCapture, kSparseCapture, "--json"}).json();
    EXPECT_EQ(diff["values_are"], "per_repetition");
    EXPECT_EQ(diff["counts"]["launch"], JsonValue({1, 2}));
    EXPECT_EQ(diff["changes"][0]["name"], "repetition");
    EXPECT_EQ(diff["traces"][1]["health"]["healthy"], true);
    EXPECT_EQ(diff["caveats"][0], "The traces solve different systems.");
    EXPECT_THAT(cli({"trace", "diff", kDenseCapture, kSparseCapture}).out,
                testing::EndsWith(diff["sentences"].back().get<std::string>() + "\n"));
}

std::string sampleTrace(const std::string& name) {
    return sourceDir() / "resources/samples/traces" / (name + ".sstrace");
}

TEST(TraceDiffCommand, NamesHandlesAndAllocationInRealScopesWithOrWithoutTheirRanges) {
    Trace unnamed = readTrace(sampleTrace("cublas-api"));
    for (std::size_t i = 0; i < unnamed.events.size(); ++i) {
        if (unnamed.eventName(i).starts_with("cublas")) {
            unnamed.events.names[i] = {};
        }
    }
    const TempDir dir;
    for (const std::string& api :
         {sampleTrace("cublas-api"), dir.write("api", encodeTrace(unnamed)).string()}) {
        const JsonValue diff = cli({"trace", "diff", api, sampleTrace("cublas-session"),
                                    sampleTrace("cublas-prepared"), "--json"})
                                   .json();
        EXPECT_EQ(diff["counts"]["handles"], JsonValue({1, 0, 0}));
        for (const int pair : {0, 1}) {
            EXPECT_THAT(diff["explanations"][pair]["verdict"].get<std::string>(),
                        testing::ContainsRegex("lies in handle creation, .*allocation\\."));
        }
        EXPECT_THAT(diff["sentences"].dump(),
                    HasSubstr("6 calls to allocate or free in A against 4"));
    }
}

TEST(TraceDiffCommand, NamesRoundTripsInRealModes) {
    const JsonValue diff = cli({"trace", "diff", sampleTrace("native-host"),
                                sampleTrace("native-persistent"), "--json"})
                               .json();
    EXPECT_EQ(diff["explanations"][0]["causes"][0]["code"], "round_trips");
    EXPECT_EQ(diff["traces"][0]["findings"][0]["code"], "host_round_trips");
    EXPECT_THAT(diff["traces"][1]["findings"].dump(), HasSubstr("gpu_bound"));
}

TEST(TraceStatsCommand, OpensAStoredTraceOfVersion2AsItsSource) {
    const std::string stored = fixtures() / "version-2/pytorch.sstrace";
    const std::string source = sourceDir() / "resources/samples/traces/pytorch-after.json.gz";
    for (const char* table : {"launches", "operators", "account", "steps"}) {
        const auto rows = [&](const std::string& file) {
            return cli({"trace", "stats", file, "--table", table, "--json"}).json()["rows"];
        };
        EXPECT_FALSE(rows(stored).empty()) << table;
        EXPECT_EQ(rows(stored), rows(source)) << table;
    }
}

TEST(TraceStatsCommand, OpensTheStacksAndCountersOfAStoredCaptureAndOfItsExports) {
    const TempDir dir;
    const std::string stored = fixtures() / "version-2/stacks-and-counters.sstrace";
    for (const char* format : {"chrome", "csv"}) {
        cli({"trace", "export", stored, "--format", format, "--output", dir / format});
    }
    for (const std::string& file : {stored, (dir / "chrome").string(), (dir / "csv").string()}) {
        EXPECT_THAT(cli({"trace", "stats", file, "--table", "flame", "--format", "csv"}).out,
                    HasSubstr("known_calls.cu:76 (transfer);memset"));
        EXPECT_EQ(cli({"trace", "stats", file, "--json"}).json()["counters"][0]["dram_read_bytes"],
                  6400);
    }
}

TEST(TraceStatsCommand, ShortensASingleTableOnlyIfAsked) {
    const std::string file = fixtures() / "version-2/pytorch.sstrace";
    EXPECT_THAT(cli({"trace", "stats", file, "--table", "steps", "--top", "3"}).out,
                HasSubstr("And 7 more."));
    EXPECT_THAT(cli({"trace", "stats", file, "--table", "top-down"}).out,
                ::testing::Not(HasSubstr(" more.")));
}

TEST(TraceCommands, LeaveWhatASummaryCannotSayUnknown) {
    const TempDir dir;
    const std::string file = dir.write(
        "api.csv", "Time (%),Total Time (ns),Num Calls,Avg (ns),Med (ns),Min (ns),Max (ns),"
                   "StdDev (ns),Name\n100,9000,3,3000,3000,2000,4000,1000,cudaMalloc\n");
    const JsonValue stats = cli({"trace", "stats", file, "--json"}).json();
    EXPECT_EQ(stats["counts"]["malloc"], 3);
    EXPECT_EQ(stats["calls"][0]["mean_us"], 3);
    for (const char* key : {"kernels", "gpu", "memory", "findings", "elapsed_us", "round_trips"}) {
        EXPECT_EQ(stats.at(key), nullptr) << key;
    }
    const JsonValue diff = cli({"trace", "diff", file, kDenseCapture, "--json"}).json();
    EXPECT_EQ(diff["counts"]["kernels"], JsonValue({nullptr, 10}));
}

TEST(TraceCommands, KeepNamesAsTextAndShowPoorHealthInEveryFormat) {
    Trace trace = readTrace(kDenseCapture);
    for (std::size_t i = 0; i < trace.events.size(); ++i) {
        if (trace.events.kinds[i] == EventKind::Kernel) {
            trace.events.names[i] = trace.strings.intern("<script>\x1b[2J");
        }
    }
    trace.addLoss("dropped_records", 7);
    const TempDir dir;
    const std::string file = dir.write("odd.sstrace", encodeTrace(trace));
    for (const Words& command :
         {Words{"trace", "stats", file}, Words{"trace", "diff", kDenseCapture, file}}) {
        for (const std::string format : {"text", "md", "html", "csv"}) {
            const Outcome outcome = cli(command + Words{"--format", format});
            EXPECT_THAT(outcome.out + outcome.err, HasSubstr("dropped during the capture: 7"));
            if (format != "csv") {
                EXPECT_THAT(outcome.out, HasSubstr("script"));
                EXPECT_THAT(outcome.out, Not(HasSubstr(format == "text" ? "\x1b" : "<script>")));
            }
        }
    }
}

TEST(TraceCommands, RefuseWhatTheyCannotAnswer) {
    for (const auto& [words, message] : std::vector<std::pair<Words, std::string>>{
             {{"stats", kDenseCapture, "--range", "step"}, "it has repetition"},
             {{"stats", kDenseCapture, "--table", "nothing"}, "choose from counts"},
             {{"stats", kDenseCapture, "--iterations", "0"}, "--iterations"},
             {{"ranks", kDenseCapture}, "the trace of one rank"},
             {{"ranks", fixtures() / "matrices"}, "the folder holds no"},
             {{"diff", kDenseCapture}, "2 to 26 traces"},
             {{"diff", kDenseCapture, "absent.sstrace"}, "absent.sstrace"}}) {
        const Outcome outcome = cli(Words{"trace"} + words);
        EXPECT_EQ(outcome.exitCode, 2) << message;
        EXPECT_THAT(outcome.err, HasSubstr(message));
    }
}

} // namespace
} // namespace solverscope::test
