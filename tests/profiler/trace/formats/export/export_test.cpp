#include "profiler/trace/calls/counts.hpp"
#include "profiler/trace/formats/export/export_trace.hpp"
#include "profiler/trace/health/health.hpp"
#include "tests/profiler/trace/formats/imports.hpp"
#include "tests/support/files.hpp"

#include <gmock/gmock.h>

#include <array>
#include <random>

namespace solverscope::test {
namespace {

std::string exportedBytes(const Trace& trace, ExportFormat format) {
    const TempDir folder;
    exportTrace(trace, format, folder / "export");
    return readText(folder / "export");
}

/// Any values in any fields, with names that are awkward in JSON, in CSV or in a spreadsheet.
Trace arbitraryTrace(unsigned seed) {
    constexpr std::array kTexts{"cudaLaunchKernel",
                                "cudaMalloc_v3020",
                                "",
                                "a,b;\"c\"\t",
                                "=1+1",
                                "'quoted",
                                " - x ",
                                "two\r\nlines",
                                "back\\n\\",
                                "µ → \x01",
                                "}, {\"ph\"",
                                "007",
                                "thread_name"};
    std::mt19937_64 random(seed);
    const auto below = [&](auto limit) { return static_cast<std::int64_t>(random() % limit); };
    const auto upTo = [&]<class E>(E last) { return E(below(static_cast<unsigned>(last) + 1)); };
    const auto text = [&] { return kTexts[random() % kTexts.size()]; };
    Trace trace;
    for (int i = 0; i < 3; ++i) {
        trace.addProcess(below(3) - 1, text());
        trace.metadata[text()] = text();
    }
    for (int i = 0; i < 6; ++i) {
        trace.addTrack({upTo(ProcessId{2}), upTo(TrackKind::Stream), below(3) - 1,
                        (below(3) - 1) * (std::int64_t{1} << below(50)),
                        trace.strings.intern(text())});
    }
    const std::int64_t epochNs = (below(3) - 1) * 1'700'000'000'000'000'001;
    for (std::int64_t i = below(80); i > 0; --i) {
        const std::int64_t durationNs = below(4) == 0 ? below(2) - 1 : below(3000);
        trace.events.add({upTo(kLastEventKind), trace.strings.intern(text()), upTo(TrackId{5}),
                          durationNs == kUnknown ? 0 : epochNs + below(9000), durationNs, upTo(9U),
                          upTo(2U), below(3) - 1, random() * (random() % 2),
                          upTo(kLastCopyDirection), upTo(kLastMemoryKind), upTo(kLastMemoryKind),
                          below(2) == 0});
    }
    for (std::int64_t i = below(3); i > 0; --i) {
        trace.summaries.push_back({upTo(kLastEventKind), trace.strings.intern(text()), below(9),
                                   below(3) - 1, below(3) - 1, below(3) - 1, below(3) - 1});
        trace.addLoss(below(2) == 0 ? "cut_short" : text(), below(9), text());
    }
    trace.coverage = {below(2) == 0, below(2) == 0, below(2) == 0,
                      below(2) == 0, below(2) == 0, below(2) == 0};
    trace.events.sortByStart();
    addRandomExtras(trace, seed, kTexts);
    return trace;
}

TEST(TraceExport, AnyTraceComesBackAsItWas) {
    for (unsigned seed = 0; seed < 40; ++seed) {
        const Trace trace = arbitraryTrace(seed);
        for (const ExportFormat format : allValues<ExportFormat>()) {
            const Trace back = openBytes(exportedBytes(trace, format));
            ASSERT_EQ(contentLines(back), contentLines(trace)) << nameOf(format) << seed;
            ASSERT_EQ(countLifecycle(back), countLifecycle(trace)) << nameOf(format) << seed;
            ASSERT_EQ(assessHealth(back), assessHealth(trace)) << nameOf(format) << seed;
        }
    }
}

TEST(TraceExport, AnExportCutAnywhereNeverLooksWhole) {
    TraceBuilder built;
    built.add(EventKind::RuntimeCall, "cudaMalloc", 1, 1).add(EventKind::Kernel, "k", 5, 1);
    for (const ExportFormat format : {ExportFormat::Chrome, ExportFormat::Csv}) {
        const std::string text = exportedBytes(built.trace, format);
        EXPECT_EQ(healthCodes(openBytes(text)), HealthCodes{});
        for (std::size_t size = 200; size < text.size() - 1;
             size += size + 99 < text.size() ? 23 : 1) {
            EXPECT_THAT(healthCodes(openBytes(text.substr(0, size))),
                        testing::Contains("cut_short"))
                << text.substr(0, size);
        }
    }
}

TEST(TraceExport, ChromeHasFlowsAndNestsEverySpan) {
    TraceBuilder built;
    built.add(EventKind::RuntimeCall, "cudaGraphLaunch", 1'000'000, 500, 4)
        .add(EventKind::Kernel, "first", 1'002'000, 2000, 4)
        .add(EventKind::Kernel, "overlapping \xff", 1'003'000, 2001, 4)
        .on(1)
        .add(EventKind::Kernel, "of another process", 1'009'000, 1, 4);
    const std::string text = exportedBytes(built.trace, ExportFormat::Chrome);
    for (
        const char* part : {
            R"("name":"first","pid":100,"tid":7,"ts":2.000,"dur":2.000)",
            R"("name":"overlapping �","pid":100,"tid":2,"ts":3.000,"dur":2.001)",
            R"("pid":100,"tid":2,"args":{"name":"GPU 0 stream 7, lane 2"})",
            R"("ph":"s","cat":"launch","name":"launch","id":1,"pid":100,"tid":100,"ts":0.000)",
            R"("ph":"f","bp":"e","cat":"launch","name":"launch","id":2,"pid":100,"tid":2,"ts":3.0)",
        }) {
        EXPECT_THAT(text, testing::HasSubstr(part));
    }
    EXPECT_THAT(text, testing::Not(testing::HasSubstr(R"("id":3)")));
}

TEST(TraceExport, CsvHoldsNoFormulaAndSurvivesSorting) {
    TraceBuilder built;
    built.add(EventKind::Kernel, "=HYPERLINK(\"a\")", 7, 1).add(EventKind::Range, " @b", 8, 1);
    const std::string text = exportedBytes(built.trace, ExportFormat::Csv);
    EXPECT_THAT(text, testing::HasSubstr(R"x(event,kernel,"'=HYPERLINK(""a"")",0,1,100,,0,7,)x"));
    EXPECT_THAT(text, testing::HasSubstr(R"(,"' @b",1,1,)"));

    const std::size_t notes = text.find('\n') + 1;
    const std::size_t events = text.find("\nevent") + 1;
    const std::string sorted =
        text.substr(0, notes) + text.substr(events) + text.substr(notes, events - notes);
    const Trace back = openBytes(replacedAll(sorted, ",", ";"));
    EXPECT_EQ(back.events.startsNs, built.trace.events.startsNs);
    EXPECT_EQ(back.eventName(0), built.trace.eventName(0));
    EXPECT_EQ(back.tracks.at(static_cast<std::size_t>(back.events.tracks[0])).id, 7);
    EXPECT_EQ(healthCodes(back), HealthCodes{});
}

TEST(TraceExport, CsvThatASpreadsheetRoundedIsUnhealthy) {
    TraceBuilder built;
    built.add(EventKind::Kernel, "first", 0, 1).add(EventKind::Copy, "memcpy", 200'514'000'001, 7);
    setLast(built.trace.events.bytes, 123'456'789'012);
    const std::string text = exportedBytes(built.trace, ExportFormat::Csv);
    EXPECT_EQ(healthCodes(openBytes(replacedAll(text, "200514000001", "2.00514E+11"))),
              HealthCodes{"rounded_numbers"});
    EXPECT_EQ(healthCodes(openBytes(replacedAll(text, "123456789012", "1.23457E+11"))),
              HealthCodes{"rounded_numbers"});
    EXPECT_EQ(healthCodes(openBytes(replacedAll(text, "123456789012", "###"))),
              HealthCodes{"broken_events"});
    EXPECT_EQ(contentLines(openBytes(replacedAll(text, "123456789012", "\"123,456,789,012\""))),
              contentLines(built.trace));
}

TEST(TraceExport, CsvWithoutItsNamesIsUnhealthy) {
    const Trace trace = TraceBuilder().add(EventKind::RuntimeCall, "cudaMalloc", 1, 1).trace;
    EXPECT_EQ(healthCodes(openBytes(
                  replacedAll(exportedBytes(trace, ExportFormat::Csv), ",name,", ",other,"))),
              HealthCodes{"broken_events"});
}

void expectCountsThatSurviveExport(const std::filesystem::path& folder) {
    const auto rows = readTsv(folder / "expected.tsv");
    ASSERT_FALSE(rows.empty());
    for (TsvRow expected : rows) {
        SCOPED_TRACE(expected["file"]);
        const Trace trace = openTrace(folder / expected["file"]);
        const LifecycleCounts counts = countLifecycle(trace);
        TsvRow found;
        for (const Lifecycle what : allValues<Lifecycle>()) {
            found[nameOf(what)] = counts[what] ? std::to_string(*counts[what]) : "NA";
        }
        using enum Lifecycle;
        found["all_syncs"] =
            counts[StreamSync]
                ? std::to_string(*counts[StreamSync] + *counts[DeviceSync] + *counts[EventSync])
                : "NA";
        expected.erase("file");
        expected.erase("format");
        EXPECT_THAT(found, testing::IsSupersetOf(expected));
        EXPECT_THAT(trace.losses, testing::IsEmpty());
        for (const ExportFormat format : allValues<ExportFormat>()) {
            const Trace back = openBytes(exportedBytes(trace, format));
            EXPECT_EQ(countLifecycle(back), counts) << nameOf(format);
            EXPECT_EQ(back.coverage, trace.coverage) << nameOf(format);
            EXPECT_EQ(assessHealth(back), assessHealth(trace)) << nameOf(format);
        }
    }
}

TEST(TraceExport, PyTorchSamplesGiveTheirCountsAndKeepThem) {
    expectCountsThatSurviveExport(fixtures() / "traces");
}

TEST(TraceExport, PublicFilesGiveTheirCountsAndKeepThem) {
    SKIP_WITHOUT_REFERENCE_DATA();
    expectCountsThatSurviveExport(referenceData() / "traces");
}

} // namespace
} // namespace solverscope::test
