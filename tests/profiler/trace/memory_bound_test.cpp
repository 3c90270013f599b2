#include "profiler/trace/memory_bound.hpp"

#include "profiler/trace/file/file_sections.hpp"
#include "profiler/trace/file/file_tables.hpp"
#include "profiler/trace/file/trace_file.hpp"
#include "tests/profiler/trace/formats/imports.hpp"
#include "tests/support/files.hpp"

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <unistd.h>

#include <fstream>

namespace solverscope::test {
namespace {

/// Lets the process's address space grow by only so much.
class AddressSpaceCap {
public:
    explicit AddressSpaceCap(std::uint64_t megabytes) {
        getrlimit(RLIMIT_AS, &m_before);
        std::uint64_t pages = 0;
        std::ifstream("/proc/self/statm") >> pages;
        const rlimit capped{pages * getpagesize() + megabytes * 1'000'000, m_before.rlim_max};
        setrlimit(RLIMIT_AS, &capped);
    }
    ~AddressSpaceCap() { setrlimit(RLIMIT_AS, &m_before); }
    AddressSpaceCap(const AddressSpaceCap&) = delete;
    AddressSpaceCap& operator=(const AddressSpaceCap&) = delete;

private:
    rlimit m_before{};
};

TEST(MemoryBound, IsTheLeastOfTheMachineAndEveryControlGroup) {
    const TempDir root;
    for (const char* folder : {"proc/self", "sys/fs/cgroup/jobs/7", "sys/fs/cgroup/memory"}) {
        std::filesystem::create_directories(root / folder);
    }
    root.write("proc/meminfo", "MemTotal: 90 kB\nMemAvailable:   50 kB\n");
    EXPECT_EQ(availableMemoryBytes(root.path()), 50U * 1024);
    root.write("proc/self/cgroup", "4:memory:/hidden/by/a/container\n0::/jobs/7\n");
    root.write("sys/fs/cgroup/jobs/7/memory.max", "max\n");
    root.write("sys/fs/cgroup/jobs/memory.max", "9000\n");
    root.write("sys/fs/cgroup/jobs/memory.stat", "file 5000\nanon 1000\n");
    EXPECT_EQ(availableMemoryBytes(root.path()), 8000U);
    root.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "700\n");
    EXPECT_EQ(availableMemoryBytes(root.path()), 700U);
}

TEST(MemoryBound, StopsEventsNamesAndTracksBeforeAnAllocationFails) {
    const std::vector<std::function<void(Trace&, int)>> growths{
        [](Trace& trace, int) { trace.events.add({}); },
        [](Trace& trace, int i) { trace.strings.intern(std::to_string(i)); },
        [](Trace& trace, int i) {
            trace.strings.intern(std::to_string(i) + std::string(60'000, 'x'));
        },
        [](Trace& trace, int) { trace.addTrack({}); }};
    for (const auto& grow : growths) {
        Trace trace;
        int count = 0;
        const auto fill = [&] {
            for (const AddressSpaceCap cap(150);; ++count) {
                grow(trace, count);
            }
        };
        EXPECT_THROW(fill(), TraceTooLarge);
        EXPECT_GT(count, 100);
    }
}

TEST(MemoryBound, RefusesOurFileByTheEventsThatItDeclares) {
    VarintWriter tables;
    tables.put(2'000'000U);
    encodeTables({}, tables);
    encodeAttributes({}, tables);
    tables.put(0);
    std::string file(kTraceMagic);
    appendUint32(file, kTraceFileVersion);
    appendSection(file, tables.bytes);
    file.append(1'000'000, '\0');
    const AddressSpaceCap cap(150);
    EXPECT_THAT(refusalOfBytes(file),
                testing::HasSubstr("/input: the trace does not fit in memory: it has too many"));
}

TEST(MemoryBound, RefusesPackedFilesOfOneRepeatedEvent) {
    for (const auto& [start, event] :
         {std::pair("[", R"({"ph":"X","cat":"kernel","name":"k","ts":1,"dur":1},)"),
          std::pair("Start,Duration,Strm,Name\n", "1,1,7,k\n")}) {
        std::string events;
        for (int i = 0; i < 20'000; ++i) {
            events += event;
        }
        std::string file = gzipped(start);
        const std::string part = gzipped(events);
        for (int i = 0; i < 100; ++i) {
            file += part;
        }
        EXPECT_THAT(refusalOfBytes(file), testing::HasSubstr("one event for each packed byte"));
    }
}

} // namespace
} // namespace solverscope::test
