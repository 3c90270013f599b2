#include "profiler/trace/calls/counts.hpp"
#include "profiler/trace/formats/input/decimal.hpp"
#include "tests/profiler/trace/formats/imports.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <random>

namespace solverscope::test {
namespace {

const std::string kPytorchEvents = R"json([
  {"ph": "X", "cat": "kernel", "name": "scale<\"a\">", "pid": 1, "tid": 7,
   "ts": 1695835542514261.123, "dur": 0, "args": {"device": 1, "stream": 7, "correlation": 5}},
  {"ph": "f", "id": 5, "pid": 1, "tid": 7, "ts": 1695835542514261.123, "cat": "ac2g"},
  {"ph": "X", "cat": "cuda_runtime", "name": "cudaLaunchKernel_ptsz", "pid": 90, "tid": -12,
   "ts": 1695835542514250.001, "dur": 4.5, "args": {"correlation": 5}},
  {"args": {"correlation": 6, "bytes": 8, "memory bandwidth (GB/s)": inf}, "cat": "gpu_memcpy",
   "dur": 2, "name": "Memcpy DtoH (Device -> Pageable)", "ph": "X", "pid": 1, "tid": 7,
   "ts": 1.695835542514270e15},
  {"ph": "X", "cat": "cuda_sync", "name": "Stream Sync", "pid": 1, "tid": 7,
   "ts": 1695835542514273, "dur": 1, "args": {"correlation": 7}},
  {"ph": "X", "cat": "gpu_user_annotation", "name": "step", "pid": 1, "tid": 7,
   "ts": 1695835542514261, "dur": 9},
  {"ph": "X", "cat": "user_annotation", "name": "step", "pid": 90, "tid": "-12",
   "ts": 1695835542514240, "dur": 20, "args": {"list": [{"a": 1}, {"b": "}, {"}]}},
  {"ph": "i", "cat": "cpu_instant_event", "name": "[memory]", "pid": 90, "tid": -12,
   "ts": 1695835542514241, "args": {"Bytes": 512}},
  {"name": "thread_name", "ph": "M", "pid": 90, "tid": -12, "args": {"name": "worker"}}
])json";

const std::string kPytorchTrace = R"({"schemaVersion": 1, "displayTimeUnit": "ms",
"deviceProperties": [{"id": 0, "name": "Made-up GPU"}, {"id": 1}], "traceEvents": )" +
                                  kPytorchEvents + R"(, "traceName": "C:\Users\me"})";

/// Launches with their kernels, the n-th named "kernel n", over several of the reader's batches.
std::string manyLaunches(int count, std::string_view lineEnding = "\n") {
    std::string text = R"({"traceEvents": [)";
    for (int i = 1; i <= count; ++i) {
        text += fmt::format(
            R"({1}{2}{{"ph": "X", "cat": "cuda_runtime", "name": "cudaLaunchKernel", "pid": 9, )"
            R"("tid": 9, "ts": {0}, "dur": 0.5, "args": {{"correlation": {0}}}}},{2})"
            R"({{"ph": "X", "cat": "kernel", "name": "kernel {0}", "pid": 0, "tid": 7, "ts": {0}, )"
            R"("dur": 1, "args": {{"in": [{{"a": "x{0}"}}, {{"b": "}}, {{"}}], "correlation": {0}}}}})",
            i, i == 1 ? "" : ",", lineEnding);
    }
    return text + "]}";
}

TEST(ChromeImport, ReadsPytorchEventsToTheNanosecond) {
    const Trace trace = openBytes(kPytorchTrace);
    EXPECT_EQ(importedCounts(trace),
              (NamedCounts{{"launch", 1}, {"kernels", 1}, {"gpu_memcpy", 1}}));
    EXPECT_EQ(healthCodes(trace), HealthCodes{});
    EXPECT_THAT(trace.events.startsNs,
                testing::ElementsAre(1695835542514240000, 1695835542514250001, 1695835542514261123,
                                     1695835542514270000));
    EXPECT_THAT(trace.events.durationsNs, testing::ElementsAre(20000, 4500, 0, 2000));
    EXPECT_EQ(trace.eventName(1), "cudaLaunchKernel");
    EXPECT_EQ(trace.eventName(2), "scale<\"a\">");
    const Event copy = trace.events[3];
    EXPECT_EQ(std::tuple(copy.bytes, copy.direction, copy.source, copy.destination),
              std::tuple(8, CopyDirection::DeviceToHost, MemoryKind::Device, MemoryKind::Pageable));
    ASSERT_EQ(trace.tracks.size(), 2U);
    EXPECT_EQ(trace.tracks[0], (Track{ProcessId{0}, TrackKind::Stream, 1, 7}));
    EXPECT_EQ(trace.strings[trace.tracks[1].name], "worker");
    EXPECT_EQ(trace.metadata.at("gpu"), "Made-up GPU");
    EXPECT_FALSE(trace.coverage.allocations);
    const RangeCounts step = countInRange(trace, "step");
    EXPECT_EQ(step.occurrences, 1);
    EXPECT_EQ(nonZero(step.counts), (NamedCounts{{"launch", 1}, {"kernels", 1}}));
}

TEST(ChromeImport, ReadsTheSameHoweverItWasSaved) {
    const Trace clean = openBytes(kPytorchTrace);
    const std::size_t half = kPytorchTrace.size() / 2;
    for (const std::string& variant :
         {gzipped(kPytorchTrace), "\xef\xbb\xbf\n " + replacedAll(kPytorchTrace, "\n", "\r\n"),
          gzipped(kPytorchTrace.substr(0, half)) + gzipped(kPytorchTrace.substr(half)),
          replacedAll(kPytorchTrace, "\n", ""), replacedAll(kPytorchTrace, "\n]", ", {},\n]"),
          replacedAll(kPytorchTrace, R"("ms")", R"("m"s")")}) {
        const Trace trace = openBytes(variant);
        EXPECT_EQ(trace.events, clean.events);
        EXPECT_EQ(healthCodes(trace), HealthCodes{});
    }
    EXPECT_EQ(openBytes(kPytorchEvents).events, clean.events);
}

TEST(ChromeImport, ReadsTheCategoriesOf2021) {
    const Trace trace = openBytes(R"json([
{"ph":"X","cat":"Operator","name":"ProfilerStep#3","pid":5,"tid":"6","ts":0,"dur":50},
{"ph":"X","cat":"Runtime","name":"cudaMemset","pid":5,"tid":"6","ts":1,"dur":1},
{"ph":"X","cat":"Memset","name":"Memset (Device)","pid":0,"tid":"stream 7","ts":2,"dur":1},
{"ph":"X","cat":"Memcpy","name":"Memcpy HtoD","pid":0,"tid":"stream 7","ts":3,"dur":1},
{"ph":"X","cat":"Kernel","name":"k","pid":0,"tid":"stream 8","ts":4,"dur":1},
{"ph":"X","cat":"Trace","name":"PyTorch Profiler","pid":"Traces","tid":"x","ts":0,"dur":9}])json");
    EXPECT_EQ(importedCounts(trace),
              (NamedCounts{{"memset", 1}, {"gpu_memset", 1}, {"gpu_memcpy", 1}, {"kernels", 1}}));
    EXPECT_EQ(trace.events.kinds[0], EventKind::Range);
    EXPECT_EQ(trace.events.destinations[2], MemoryKind::Device);
    EXPECT_EQ(trace.events.directions[3], CopyDirection::HostToDevice);
    EXPECT_EQ(trace.tracks.back(), (Track{ProcessId{0}, TrackKind::Stream, 0, 8}));
}

TEST(ChromeImport, KeepsTheProcessesOfAMergedFileApart) {
    const std::string rank = R"(
{"ph":"X","cat":"user_annotation","name":"rank PID","pid":PID,"tid":1,"ts":1,"dur":9},
{"ph":"X","cat":"kernel","name":"k","pid":0,"tid":7,"ts":5,"dur":1,"args":{"correlation":3}},
{"ph":"X","cat":"cuda_driver","name":"cuLaunchKernel","pid":PID,"tid":1,"ts":2,"dur":1,
 "args":{"correlation":3}})";
    const Trace trace = openBytes(
        fmt::format("[{},{}]", replacedAll(rank, "PID", "10"), replacedAll(rank, "PID", "20")));
    EXPECT_EQ(healthCodes(trace), HealthCodes{});
    for (const char* range : {"rank 10", "rank 20"}) {
        EXPECT_EQ(nonZero(countInRange(trace, range).counts),
                  (NamedCounts{{"launch", 1}, {"kernels", 1}}));
    }
}

TEST(ChromeImport, KnowsAStepInEveryHostCategoryAndOnlyOnce) {
    const std::string step =
        R"({"ph":"X","cat":"CAT","name":"ProfilerStep#3","pid":5,"tid":6,"ts":1,"dur":50},)";
    const std::string launch =
        R"({"ph":"X","cat":"cuda_runtime","name":"cudaFree","pid":5,"tid":6,"ts":2,"dur":1}])";
    for (const char* category :
         {"cpu_op", "Operator", "python_function", "user_annotation", "other"}) {
        for (const std::string& twin :
             {std::string(), replacedAll(step, "CAT", "user_annotation")}) {
            const Trace trace =
                openBytes(fmt::format("[{}{}{}", replacedAll(step, "CAT", category), twin, launch));
            const RangeCounts found = countInRange(trace, "ProfilerStep");
            EXPECT_EQ(found.occurrences, 1) << category;
            EXPECT_EQ(found.counts[Lifecycle::Free], 1) << category;
        }
    }
}

TEST(ChromeImport, NamesTheGpusThatTheWorkRanOn) {
    const std::string two =
        replacedAll(kPytorchTrace, R"({"id": 1})", R"({"name": "Second GPU", "id": 1})");
    EXPECT_EQ(openBytes(two).metadata.at("gpu"), "Second GPU");
    EXPECT_EQ(openBytes(replacedAll(two, R"("device": 1)", R"("device": 0)")).metadata.at("gpu"),
              "Made-up GPU, Second GPU");
    EXPECT_FALSE(
        openBytes(replacedAll(two, R"("id": 1})", R"("id": 2})")).metadata.contains("gpu"));
}

TEST(ChromeImport, TrustsAGraphLoopOnlyIfANodeRunsTwiceInALaunch) {
    const std::string graph = R"([
{"ph":"X","cat":"cuda_runtime","name":"cudaGraphConditionalHandleCreate","pid":5,"tid":5,"ts":1,"dur":1},
{"ph":"X","cat":"cuda_runtime","name":"cudaGraphLaunch","pid":5,"tid":5,"ts":3,"dur":1,"args":{"correlation":2}},
{"ph":"X","cat":"kernel","name":"k","pid":0,"tid":7,"ts":5,"dur":1,"args":{"correlation":2,"graph id":1,"graph node id":8}},
{"ph":"X","cat":"kernel","name":"k","pid":0,"tid":7,"ts":7,"dur":1,"args":{"correlation":0,"graph id":1,"graph node id":9}}])";
    for (const char* launch : {"cudaGraphLaunch", "INVALID"}) {
        const std::string text = replacedAll(graph, "cudaGraphLaunch", launch);
        EXPECT_EQ(healthCodes(openBytes(text)), HealthCodes{"graph_loops"}) << launch;
    }
    const Trace twice = openBytes(replacedAll(graph, ":9}", ":8}"));
    EXPECT_EQ(healthCodes(twice), HealthCodes{});
    EXPECT_EQ(twice.events.correlations.back(), 2U);
}

TEST(ChromeImport, ChecksAStreamSyncAgainstTheStreamThatItNames) {
    const std::string text =
        replacedAll(replacedAll(kPytorchTrace, R"("dur": 0,)", R"("dur": 900,)"), "\n]", R"(,
{"ph":"X","cat":"cuda_runtime","name":"cudaStreamSynchronize","pid":90,"tid":-12,"ts":1695835542514273,"dur":1,
 "args":{"correlation":7}}])");
    EXPECT_EQ(healthCodes(openBytes(text)), HealthCodes{"contradicted_times"});
    EXPECT_EQ(healthCodes(openBytes(replacedAll(text, R"({"correlation": 7})",
                                                R"({"correlation": 7, "stream": 8})"))),
              HealthCodes{});
}

TEST(ChromeImport, ReportsASizeThatIsNoNumber) {
    EXPECT_EQ(
        healthCodes(openBytes(replacedAll(kPytorchTrace, R"("bytes": 8)", R"("bytes": "8 B")"))),
        HealthCodes{"broken_events"});
}

TEST(ChromeImport, CountsButDoesNotTimeWhatHasNoTime) {
    for (const char* time : {R"("ts": 0)", R"("ts": NaN)", R"("ts": 1e300)", R"("other": 1)"}) {
        const Trace trace =
            openBytes(replacedAll(kPytorchTrace, R"("ts": 1.695835542514270e15)", time));
        EXPECT_EQ(importedCounts(trace).at("gpu_memcpy"), 1) << time;
        EXPECT_EQ(healthCodes(trace), HealthCodes{"untimed_records"}) << time;
    }
}

TEST(ChromeImport, KnowsNoCountsOfAnotherToolsTrace) {
    const Trace trace = openBytes(R"([{"ph":"B","name":"outer","pid":"host","tid":1,"ts":1},
{"ph":"B","name":"inner","pid":"host","tid":1,"ts":2}, {"ph":"E","pid":"host","tid":1,"ts":4},
{"ph":"E","pid":"host","tid":1,"ts":9}])");
    EXPECT_THAT(trace.events.durationsNs, testing::ElementsAre(8000, 2000));
    EXPECT_EQ(countLifecycle(trace), LifecycleCounts{});
}

TEST(ChromeImport, LosesOnlyTheBrokenEvent) {
    for (const char* lineEnding : {"\n", ""}) {
        const std::string clean = manyLaunches(900, lineEnding);
        for (const int which : {1, 700, 900}) {
            for (const char* name : {R"("a"b")", R"("a"b"c")", R"("C:\Users")", R"("dir\")",
                                     "\"a\nb\"", "\"\xff\"", R"("a", "args": {)", R"("a"])"}) {
                const Trace trace =
                    openBytes(replacedAll(clean, fmt::format("\"kernel {}\"", which), name));
                EXPECT_EQ(trace.events.size(), 1799U) << name << which;
                EXPECT_THAT(trace.losses, testing::ElementsAre(testing::Key("broken_events")))
                    << name << which;
            }
        }
    }
}

TEST(ChromeImport, TwoStrayQuotesHideNoEventsBetweenThem) {
    const std::string text = replacedAll(manyLaunches(900, ""), R"({"b": "}, {"})", "1");
    const Trace trace =
        openBytes(replacedAll(replacedAll(text, "x10\"", "x\"\""), "x20\"", "x\"\""));
    EXPECT_EQ(trace.events.size(), 1798U);
    EXPECT_EQ(trace.losses.at("broken_events").count, 2);
}

TEST(ChromeImport, GivesEveryWholeEventOfAFileCutAnywhere) {
    const std::string text = manyLaunches(900);
    std::mt19937 random(1);
    for (std::size_t trial = 1; trial <= 30; ++trial) {
        const std::string cut =
            text.substr(0, trial <= 3 ? text.size() - trial : 20 + random() % (text.size() - 20));
        std::size_t whole = 0;
        for (auto at = cut.find("}}"); at != std::string::npos; at = cut.find("}}", at + 2)) {
            ++whole;
        }
        const Trace trace = openBytes(cut);
        EXPECT_EQ(trace.events.size(), whole) << cut.size();
        EXPECT_THAT(trace.losses, testing::ElementsAre(testing::Key("cut_short"))) << cut.size();
    }
    const std::string packed = gzipped(text);
    for (const std::size_t size : {packed.size() / 2, packed.size() - 1}) {
        const Trace trace = openBytes(packed.substr(0, size));
        EXPECT_GT(trace.events.size(), 600U);
        EXPECT_THAT(trace.losses.at("cut_short").detail, testing::HasSubstr("gzip"));
    }
}

TEST(ChromeImport, ReportsWhatFollowsTheTraceAndWhatPytorchWarnedOf) {
    EXPECT_EQ(healthCodes(openBytes(kPytorchTrace + kPytorchTrace)), HealthCodes{"broken_events"});
    EXPECT_EQ(
        healthCodes(openBytes(replacedAll(kPytorchTrace, R"("displayTimeUnit": "ms")",
                                          R"("WARNING": ["Exceeded max GPU buffer count"])"))),
        HealthCodes{"tool_warning"});
}

TEST(ScaledDecimal, IsExactAndRefusesWhatIsNoNumber) {
    EXPECT_EQ(scaledDecimal("1695835542514261.999", 3), 1695835542514261999);
    EXPECT_EQ(scaledDecimal("-0.0015", 3), -2);
    EXPECT_EQ(scaledDecimal("0.00149999999999999999999999", 3), 1);
    EXPECT_EQ(scaledDecimal("12.5E+2"), 1250);
    EXPECT_EQ(scaledDecimal("1e-9999"), 0);
    EXPECT_EQ(scaledDecimal("4611686018427387903"), kTimeLimitNs - 1);
    for (const char* text : {"", "-", ".", "1e", "1e+", "1x", "1.2.3", "nan", "4611686018427387904",
                             "99999999999999999999999", "1e99999"}) {
        EXPECT_EQ(scaledDecimal(text), std::nullopt) << text;
    }
}

} // namespace
} // namespace solverscope::test
