#include "profiler/trace/recording/recording.hpp"

#include "profiler/trace/calls/counts.hpp"
#include "profiler/trace/record/spool_writer.hpp"
#include "profiler/trace/recording/spool_reader.hpp"
#include "tests/profiler/trace/traces.hpp"
#include "tests/support/files.hpp"

#include <gmock/gmock.h>

namespace solverscope::test {
namespace {

namespace fs = std::filesystem;
using enum EventKind;
using testing::ElementsAre;
using testing::HasSubstr;

std::string spoolFolder(const Recording& recording) {
    const auto variables = recording.environment();
    return std::map(variables.begin(), variables.end()).at(kSpoolFolderVariable);
}

class Spool : public testing::Test {
protected:
    void addMallocs(std::uint32_t count) {
        for (std::uint32_t id = 1; id <= count; ++id) {
            writer.addEvent({RuntimeCall, writer.intern("cudaMalloc_v3020"), {}, 10L * id, 5, id},
                            {.id = 42});
        }
    }

    std::string writtenBytes() { return readText(fs::directory_iterator(folder)->path()); }

    TempDir dir;
    Recording recording{dir.write("collector.so", "")};
    std::string folder = spoolFolder(recording);
    SpoolWriter writer{folder, 42, "program"};
};

TEST(Recording, OwnsAPrivateFolder) {
    const TempDir dir;
    std::string folder;
    {
        Recording recording(dir.write("collector.so", ""));
        folder = spoolFolder(recording);
        EXPECT_EQ(fs::status(folder).permissions(), fs::perms::owner_all);
        EXPECT_THAT(healthCodes(recording.collect()), ElementsAre("no_cuda"));
    }
    EXPECT_FALSE(fs::exists(folder));
}

TEST(Recording, NamesAMissingCollector) {
    EXPECT_THAT([] { const Recording recording("absent.so"); },
                testing::ThrowsMessage<Error>(HasSubstr("absent.so: the collector is missing")));
}

TEST_F(Spool, KeepsFieldsSortsByStartAndMakesNamesReadable) {
    Event copy{Copy, writer.intern("memcpy"), {}, 500, 20, 9, 3, 4096, 0xabc};
    copy.direction = CopyDirection::DeviceToHost;
    copy.source = MemoryKind::Device;
    copy.destination = MemoryKind::Pinned;
    writer.addEvent(copy, {TrackKind::Stream, 1, 7});
    writer.addEvent({Kernel, writer.intern("_Z4axpyPd"), {}, 400, 5, 8}, {TrackKind::Stream, 1, 7});
    addMallocs(1);
    writer.finish();

    const Trace trace = recording.collect();
    ASSERT_EQ(trace.events.size(), 3U);
    EXPECT_EQ(trace.eventName(0), "cudaMalloc");
    EXPECT_EQ(trace.eventName(1), "axpy(double*)");
    copy.name = trace.events.names[2];
    EXPECT_EQ(trace.events[2], copy);
    EXPECT_EQ(trace.tracks.at(0), (Track{ProcessId{0}, TrackKind::Stream, 1, 7}));
    EXPECT_EQ(trace.processes.at(0).pid, 42);
    EXPECT_THAT(healthCodes(trace), testing::IsEmpty());
}

TEST_F(Spool, PairsRangesInAnyOrder) {
    addMallocs(9);
    writer.addRangeEnd(1, 35);
    writer.addRangeStart(1, 15, 42, writer.intern("closed"));
    writer.addRangeStart(2, 55, 42, writer.intern("open"));
    writer.addRangeEnd(3, 70);
    writer.finish();

    const Trace trace = recording.collect();
    EXPECT_EQ(countInRange(trace, "closed").counts[Lifecycle::Malloc], 2);
    EXPECT_EQ(countInRange(trace, "open").counts[Lifecycle::Malloc], 4);
    EXPECT_THAT(healthCodes(trace), ElementsAre("broken_ranges"));
}

TEST_F(Spool, ProcessesWithOnePidStayApart) {
    SpoolWriter second(folder, 42, "again");
    second.addEvent({RuntimeCall, second.intern("cudaMalloc"), {}, 10, 5, 1}, {.id = 42});
    second.finish();
    addMallocs(1);
    writer.finish();
    EXPECT_EQ(countLifecycle(recording.collect())[Lifecycle::Malloc], 2);
}

TEST_F(Spool, StreamsWithoutBeingFlushed) {
    addMallocs(100'000);
    const Trace trace = recording.collect();
    EXPECT_GT(trace.events.size(), 70'000U);
    EXPECT_THAT(healthCodes(trace), ElementsAre("no_end_marker"));
}

TEST_F(Spool, NamesSurviveTheRenewalOfTheCache) {
    addMallocs(1);
    const StringId first = writer.intern("cudaMalloc_v3020");
    for (int i = 0; i < 400; ++i) {
        writer.intern(std::to_string(i) + std::string(100'000, 'x'));
    }
    EXPECT_NE(writer.intern("cudaMalloc_v3020"), first);
    addMallocs(1);
    writer.finish();
    const Trace trace = recording.collect();
    ASSERT_EQ(trace.events.size(), 2U);
    EXPECT_EQ(trace.events.names[0], trace.events.names[1]);
}

TEST_F(Spool, EveryCutGivesAReadableTraceThatIsFlagged) {
    addMallocs(10);
    writer.finish();
    const std::string bytes = writtenBytes();
    std::size_t events = 0;
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        Trace trace;
        Symbols symbols;
        appendSpool(trace, dir.write("cut", bytes.substr(0, size)), symbols);
        ASSERT_THAT(healthCodes(trace), ElementsAre("no_end_marker")) << size;
        ASSERT_GE(trace.events.size(), events) << size;
        events = trace.events.size();
    }
    EXPECT_EQ(events, 10U);
}

TEST_F(Spool, ARefusedCaptureHasNoCounts) {
    writer.addLoss("other_profiler", 1);
    writer.finish();
    EXPECT_EQ(countLifecycle(recording.collect()), LifecycleCounts{});
}

TEST_F(Spool, OfAnotherVersionIsRefused) {
    Trace trace;
    Symbols symbols;
    EXPECT_THROW(appendSpool(trace, dir.write("other", "SSSPOOL0"), symbols), Error);
}

} // namespace
} // namespace solverscope::test
