#include "profiler/trace/calls/counts.hpp"
#include "tests/profiler/trace/formats/imports.hpp"

#include <gmock/gmock.h>

namespace solverscope::test {
namespace {

const std::string kApiSummaryCsv =
    "Time (%),Total Time (us),Num Calls,Avg (us),Min (us),Max (us),Name\n"
    "75.0,1.5,1200,0.001,0.001,0.25,cudaLaunchKernel\n"
    "25.0,0.5,2,0.25,0.2,0.3,cudaMalloc_v3020\n";

const std::string kKernelSummaryCsv = "Time (%),Total Time (ns),Instances,Name\n"
                                      "100.0,900,1200,\"dot(float *, int)\"\n";

const std::string kApiTraceCsv = "Start (ns),Duration (ns),Name,Result,CorrID,Pid,Tid,Thread Name\n"
                                 "100,10,cudaLaunchKernel,0,4,50,51,main\n"
                                 "200,10,cuMemAlloc_v2,2,5,50,51,main\n";

const std::string kGpuTraceCsv =
    "Start (s),Duration (μs),CorrId,Bytes (MiB),SrcMemKd,DstMemKd,Device,Strm,Name\n"
    "1.000000001,2.5,3,1.500,Pageable,Device,Made-up GPU (2),7,[CUDA memcpy Host-to-Device]\n"
    "1.25,1,6,0.000,Device,,Made-up GPU (2),7,[CUDA memset]\n"
    "1.5,1,4,,,,Made-up GPU (2),7,\"dot(float *, \"\"int\"\")\"\n"
    "1.75,1,,,,,Made-up GPU (2),7,scale\n"
    "2,1,,,,,Made-up GPU (2),7,scale\n";

TEST(NsysCsv, ASummaryHasCountsAndNoTimeline) {
    const Trace calls = openBytes(kApiSummaryCsv);
    EXPECT_TRUE(calls.events.empty());
    EXPECT_EQ(importedCounts(calls), (NamedCounts{{"launch", 1200},
                                                  {"malloc", 2},
                                                  {"kernels", -1},
                                                  {"gpu_memcpy", -1},
                                                  {"gpu_memset", -1}}));
    const EventSummary launches = calls.summaries.at(0);
    EXPECT_EQ(std::tuple(launches.totalNs, launches.minNs, launches.maxNs),
              std::tuple(1500, 1, 250));

    const Trace kernels = openBytes(kKernelSummaryCsv);
    EXPECT_EQ(importedCounts(kernels).at("kernels"), 1200);
    EXPECT_EQ(importedCounts(kernels).at("launch"), -1);
    EXPECT_EQ(kernels.strings[kernels.summaries.at(0).name], "dot(float *, int)");
    EXPECT_EQ(healthCodes(kernels), HealthCodes{});
}

TEST(NsysCsv, TakesUnitsFromTheHeader) {
    const Trace trace = openBytes(kGpuTraceCsv);
    ASSERT_EQ(trace.events.size(), 5U);
    const Event copy = trace.events[0];
    EXPECT_EQ(std::tuple(copy.startNs, copy.durationNs, copy.bytes, copy.direction, copy.source),
              std::tuple(1'000'000'001, 2500, 3 << 19, CopyDirection::HostToDevice,
                         MemoryKind::Pageable));
    const Event set = trace.events[1];
    EXPECT_EQ(std::tuple(set.kind, set.bytes, set.destination),
              std::tuple(EventKind::Memset, kUnknown, MemoryKind::Device));
    EXPECT_EQ(trace.eventName(2), "dot(float *, \"int\")");
    EXPECT_EQ(trace.tracks.at(0), (Track{ProcessId{0}, TrackKind::Stream, 2, 7}));
    EXPECT_THAT(refusalOfBytes(replacedAll(kGpuTraceCsv, "(s)", "(ticks)")),
                testing::HasSubstr("line 1: the unit of \"Start (ticks)\" is unknown"));
}

TEST(NsysCsv, ReadsTheSameHoweverItWasSaved) {
    const auto clean = contentLines(openBytes(kApiSummaryCsv));
    const std::string european = replacedAll(replacedAll(kApiSummaryCsv, ",", ";"), ".", ",");
    for (const std::string& variant :
         {"\xef\xbb\xbf" + replacedAll(kApiSummaryCsv, "\n", "\r\n"),
          replacedAll(kApiSummaryCsv, "\n", "\r"), replacedAll(kApiSummaryCsv, "\n", ",,\n,,,\n"),
          replacedAll(kApiSummaryCsv, ",", "\t"), replacedAll(kApiSummaryCsv, ",", " , "),
          replacedAll(kApiSummaryCsv, "Num Calls", "NUM CALLS"),
          replacedAll(kApiSummaryCsv, "1200", "\"1,200\""), replacedAll(european, "1200", "1.200"),
          kApiSummaryCsv.substr(0, kApiSummaryCsv.size() - 1), gzipped(kApiSummaryCsv),
          "[1/2] \"Run, 3\nProcessing [a.sqlite] with [cuda_api_sum.py]...\n\n" + kApiSummaryCsv}) {
        EXPECT_EQ(contentLines(openBytes(variant)), clean) << variant;
    }
}

TEST(NsysCsv, JoinsTheReportsOfOneOutputAndCountsNothingTwice) {
    const std::string otherApi = "Time (%),Total Time (ns),Num Calls,Name\n100.0,5,5,poll\n";
    const std::string ranges =
        "Time (%),Total Time (ns),Instances,Style,Range\n100,5,5,PushPop,a\n";
    const Trace trace = openBytes(otherApi + "\nProcessing...\n" + kApiSummaryCsv + ranges + "\n" +
                                  kKernelSummaryCsv + kGpuTraceCsv + kApiTraceCsv);
    EXPECT_EQ(
        importedCounts(trace),
        (NamedCounts{
            {"launch", 1}, {"malloc", 1}, {"kernels", 3}, {"gpu_memcpy", 1}, {"gpu_memset", 1}}));
    EXPECT_EQ(healthCodes(trace), HealthCodes{});
    EXPECT_TRUE(eventsOf(trace, EventKind::DriverCall).at(0).failed);
    EXPECT_EQ(healthCodes(openBytes(kApiTraceCsv + kKernelSummaryCsv)), HealthCodes{});
    EXPECT_THAT(refusalOfBytes(otherApi), testing::HasSubstr("cuda_api_sum"));
}

TEST(NsysCsv, NamesAColumnThatIsMissing) {
    const std::vector<std::pair<std::string, std::vector<std::string>>> needs{
        {kApiSummaryCsv, {"Total Time", "Num Calls", "Name"}},
        {kKernelSummaryCsv, {"Total Time", "Instances", "Name"}},
        {kApiTraceCsv, {"Start", "Duration", "CorrID", "Name"}},
        {kGpuTraceCsv, {"Start", "Duration", "Strm", "Name"}}};
    for (const auto& [report, columns] : needs) {
        for (const std::string& column : columns) {
            EXPECT_THAT(refusalOfBytes(replacedAll(report, column, "Other")),
                        testing::ContainsRegex("has no column .*\"" + column + '"'));
        }
    }
    for (const char* other : {"Time (%),Total Time (ns),Instances,Style,Range\n100,5,5,PushPop,a\n",
                              "Name,Age\nx,5\n"}) {
        EXPECT_THAT(refusalOfBytes(other), testing::HasSubstr("not a trace"));
    }
}

TEST(NsysCsv, KernelsWithoutTheirStreamAreNotTakenForCalls) {
    const Trace trace = openBytes(kApiTraceCsv + replacedAll(kGpuTraceCsv, "Strm", "Other"));
    EXPECT_EQ(trace.events.size(), 2U);
    EXPECT_EQ(importedCounts(trace).at("kernels"), -1);
}

TEST(NsysCsv, NamesTheGpuOfItsRows) {
    EXPECT_EQ(openBytes(kGpuTraceCsv).metadata.at("gpu"), "Made-up GPU");
}

TEST(NsysCsv, ComparesTheTotalsOfLaunchesAndKernels) {
    const auto codesOf = [](const std::string& moreCalls, const char* kernels) {
        return healthCodes(openBytes(kApiSummaryCsv + moreCalls +
                                     replacedAll(kKernelSummaryCsv, "1200", kernels)));
    };
    const std::string graphs = "0.0,1,50,1,1,1,cudaGraphLaunch_v10000\n";
    const std::string capture = "0.0,1,1,1,1,1,cudaStreamEndCapture\n";
    EXPECT_EQ(codesOf("", "1200"), HealthCodes{});
    EXPECT_EQ(codesOf("", "1199"), HealthCodes{"launches_without_kernels"});
    EXPECT_EQ(codesOf(capture, "1199"), HealthCodes{});
    EXPECT_EQ(codesOf(graphs, "1200"), HealthCodes{"graphs_not_expanded"});
    EXPECT_EQ(codesOf(graphs, "1250"), HealthCodes{});
    EXPECT_EQ(codesOf(graphs + capture, "1199"), HealthCodes{"graphs_not_expanded"});
    EXPECT_EQ(codesOf(graphs + capture, "1249"), HealthCodes{});
    EXPECT_EQ(codesOf(graphs + "0.0,1,1,1,1,1,cudaGraphConditionalHandleCreate\n", "1250"),
              HealthCodes{"graph_loops"});
}

TEST(NsysCsv, KnowsGraphsThatWereLeftOutOfATrace) {
    const std::string calls = kApiTraceCsv + "300,10,cudaGraphLaunch,0,9,50,51,main\n";
    EXPECT_EQ(healthCodes(openBytes(calls)), HealthCodes{});
    EXPECT_EQ(healthCodes(openBytes(calls + kGpuTraceCsv)), HealthCodes{"graphs_not_expanded"});
    EXPECT_EQ(healthCodes(openBytes(calls + replacedAll(kKernelSummaryCsv, "1200", "1"))),
              HealthCodes{"graphs_not_expanded"});
}

TEST(NsysCsv, ReportsEveryNumberThatIsRoundedOrUnreadableAndStillCountsItsRow) {
    struct Cell {
        const std::string& report;
        const char* before;
        const char* value;
    };
    for (const auto& [report, before, value] :
         std::vector<Cell>{{kApiTraceCsv, "\n", "200"},
                           {kApiTraceCsv, "200,", "10"},
                           {kApiTraceCsv, "_v2,", "2"},
                           {kApiTraceCsv, "_v2,2,", "5"},
                           {kApiTraceCsv, ",2,5,", "50"},
                           {kApiTraceCsv, ",5,50,", "51"},
                           {kGpuTraceCsv, "2.5,3,", "1.500"},
                           {kGpuTraceCsv, "Device,,Made-up GPU (2),", "7"},
                           {kApiSummaryCsv, "25.0,", "0.5"},
                           {kApiSummaryCsv, "0.2,", "0.3"}}) {
        for (const auto& [written, code] :
             {std::pair("2.00514E+9", "rounded_numbers"), std::pair("###", "broken_events"),
              std::pair("1.5.2024", "broken_events"), std::pair("01-May", "broken_events")}) {
            const Trace trace = openBytes(
                replacedAll(report, std::string(before) + value, std::string(before) + written));
            ASSERT_THAT(trace.losses, testing::ElementsAre(testing::Key(code)))
                << before << written;
            EXPECT_THAT(trace.losses.at(code).detail, testing::HasSubstr(written));
            EXPECT_EQ(importedCounts(trace), importedCounts(openBytes(report)));
        }
    }
    for (const char* size : {"", "-1.5"}) {
        EXPECT_EQ(healthCodes(openBytes(replacedAll(kGpuTraceCsv, "1.500", size))),
                  HealthCodes{"broken_events"});
    }
    const Trace exact = openBytes(replacedAll(kApiTraceCsv, "200,", "2.00514E+5,"));
    EXPECT_EQ(exact.events.startsNs.at(1), 200'514);
    EXPECT_EQ(healthCodes(exact), HealthCodes{});
}

TEST(NsysCsv, ReportsBrokenAndMissingRows) {
    for (const char* damage : {"\"1.25,1,6", "1.25,1,6,7", "x,y,6", "what\n1.25"}) {
        const Trace trace = openBytes(replacedAll(kGpuTraceCsv, "1.25,1,6", damage));
        EXPECT_EQ(trace.events.size(), 4U) << damage;
        EXPECT_THAT(trace.losses.at("broken_events").detail, testing::HasSubstr("line 3"));
    }
    for (const std::string& cut : {kGpuTraceCsv.substr(0, kGpuTraceCsv.size() - 3),
                                   kGpuTraceCsv.substr(0, kGpuTraceCsv.find("[CUDA memset") + 9),
                                   kGpuTraceCsv.substr(0, kGpuTraceCsv.find("float")),
                                   kGpuTraceCsv.substr(0, kGpuTraceCsv.find("1.75") + 6),
                                   kApiSummaryCsv.substr(0, kApiSummaryCsv.find("25.0"))}) {
        EXPECT_EQ(healthCodes(openBytes(cut)), HealthCodes{"cut_short"}) << cut;
    }
}

} // namespace
} // namespace solverscope::test
