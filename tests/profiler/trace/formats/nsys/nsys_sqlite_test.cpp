#include "profiler/trace/calls/counts.hpp"
#include "tests/profiler/trace/formats/imports.hpp"
#include "tests/support/files.hpp"

#include <gmock/gmock.h>
#include <sqlite3.h>

namespace solverscope::test {
namespace {

/// Processes 10 and 20 both use correlation id 5, and only the first launches inside the range.
const std::string kNsysTables = R"(
CREATE TABLE StringIds(id INTEGER PRIMARY KEY, value);
INSERT INTO StringIds VALUES (1, 'cudaLaunchKernel_v7000'), (2, 'cuLaunchKernel'), (3, 'dot(int)'),
  (4, 'step');
CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME(start, end, eventClass, globalTid, correlationId, nameId);
INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME VALUES (100, 110, 0, (10 << 24) + 11, 5, 1),
  (100, 110, 1, (20 << 24) + 21, 5, 2);
CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL(start, end, deviceId, streamId, correlationId, globalPid,
  shortName, graphNodeId);
INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (300, 310, 0, 7, 5, 10 << 24, 3, NULL),
  (320, 330, 1, 7, 5, 20 << 24, 3, (6 << 32) + 1);
CREATE TABLE NVTX_EVENTS(start, end, eventType, text, textId, globalTid, domainId);
INSERT INTO NVTX_EVENTS VALUES (90, 120, 59, NULL, 4, (10 << 24) + 11, 0),
  (95, NULL, 60, 'open', NULL, (20 << 24) + 21, 1), (1, NULL, 75, 'lib', NULL, (20 << 24) + 21, 1),
  (96, NULL, 34, 'here', NULL, (10 << 24) + 11, 0);
)";

class NsysSqlite : public testing::Test {
protected:
    /// The name has the characters that mean something in a URI.
    std::filesystem::path make(const std::string& sql) {
        std::filesystem::path file = folder / ("a?b#c%20" + std::to_string(++m_made));
        sqlite3* database = nullptr;
        sqlite3_open(file.c_str(), &database);
        const std::string script = "PRAGMA synchronous = OFF;" + sql;
        EXPECT_EQ(sqlite3_exec(database, script.c_str(), nullptr, nullptr, nullptr), SQLITE_OK)
            << sqlite3_errmsg(database);
        sqlite3_close(database);
        return file;
    }

    TempDir folder;

private:
    int m_made = 0;
};

TEST_F(NsysSqlite, JoinsOnProcessAndCorrelation) {
    const Trace trace = openTrace(make(kNsysTables));
    EXPECT_EQ(importedCounts(trace), (NamedCounts{{"launch", 2}, {"kernels", 2}}));
    EXPECT_EQ(nonZero(countInRange(trace, "step").counts),
              (NamedCounts{{"launch", 1}, {"kernels", 1}}));
    EXPECT_EQ(healthCodes(trace), HealthCodes{});
    EXPECT_EQ(trace.processes.at(1).pid, 20);
    EXPECT_EQ(eventsOf(trace, EventKind::DriverCall).size(), 1U);
    EXPECT_EQ(eventsOf(trace, EventKind::Kernel).at(1).graph, 6U);
    EXPECT_EQ(eventsOf(trace, EventKind::Mark).size(), 1U);
    EXPECT_THAT(rangeNames(trace), testing::ElementsAre("lib:open", "step"));
    EXPECT_EQ(eventsOf(trace, EventKind::Range).at(1).durationNs, 331 - 95);
    EXPECT_FALSE(trace.coverage.allocations);
}

TEST_F(NsysSqlite, ReadsCopiesAndBlocksFromTablesWithFewColumns) {
    const Trace trace = openTrace(make(R"(
CREATE TABLE cupti_activity_kind_memcpy(start, end, bytes, copyKind, srcKind);
INSERT INTO cupti_activity_kind_memcpy VALUES (5, 6, 64, 1, 0), (7, 8, 64, 99, 7);
CREATE TABLE CUDA_GPU_MEMORY_USAGE_EVENTS(start, address, bytes, memKind, memoryOperationType);
INSERT INTO CUDA_GPU_MEMORY_USAGE_EVENTS VALUES (1, 4096, 64, 2, 0), (9, 4096, 64, 2, 1);)"));
    EXPECT_EQ(importedCounts(trace), (NamedCounts{{"gpu_memcpy", 2}}));
    EXPECT_TRUE(trace.coverage.allocations);
    using enum MemoryKind;
    EXPECT_THAT(trace.events.kinds, testing::ElementsAre(EventKind::Allocation, EventKind::Copy,
                                                         EventKind::Copy, EventKind::Release));
    EXPECT_THAT(valuesOf(trace.events.sources),
                testing::ElementsAre(Unknown, Pageable, Unknown, Unknown));
    EXPECT_THAT(valuesOf(trace.events.destinations),
                testing::ElementsAre(Device, Unknown, Unknown, Device));
    EXPECT_EQ(trace.events.directions[1], CopyDirection::HostToDevice);
    EXPECT_EQ(trace.events.addresses[3], 4096U);
}

TEST_F(NsysSqlite, FlagsWhatTheFileLacks) {
    const auto codesAfter = [&](const std::string& sql) {
        return healthCodes(openTrace(make(kNsysTables + sql)));
    };
    EXPECT_EQ(codesAfter("DROP TABLE StringIds"), HealthCodes{"broken_events"});
    EXPECT_EQ(codesAfter("DROP TABLE CUPTI_ACTIVITY_KIND_KERNEL"),
              HealthCodes{"launches_without_kernels"});
    EXPECT_EQ(codesAfter("CREATE TABLE CUPTI_ACTIVITY_KIND_GRAPH_TRACE AS SELECT 1 AS start"),
              HealthCodes{"graphs_not_expanded"});
    EXPECT_EQ(codesAfter("UPDATE StringIds SET value = 'cudaGraphLaunch' WHERE id = 1;"
                         "DELETE FROM CUPTI_ACTIVITY_KIND_KERNEL WHERE deviceId = 0"),
              HealthCodes{"graphs_not_expanded"});
    const std::string loop =
        "UPDATE StringIds SET value = 'cuGraphLaunch' WHERE id = 2;"
        "INSERT INTO StringIds VALUES (5, 'cuGraphConditionalHandleCreate');"
        "INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME VALUES (1, 2, 1, (20 << 24) + 21, 1, 5);";
    EXPECT_EQ(codesAfter(loop), HealthCodes{"graph_loops"});
    EXPECT_EQ(codesAfter(loop + "INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (340, 350, 1, 7, 5, "
                                "20 << 24, 3, (6 << 32) + 1)"),
              HealthCodes{});
    const std::string earlySync =
        "UPDATE CUPTI_ACTIVITY_KIND_KERNEL SET end = 900000;"
        "INSERT INTO StringIds VALUES (5, 'cudaStreamSynchronize');"
        "INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME VALUES (200, 210, 0, (10 << 24) + 11, 6, 5);"
        "CREATE TABLE CUPTI_ACTIVITY_KIND_SYNCHRONIZATION AS SELECT 10 << 24 AS globalPid, 6 AS "
        "correlationId, ";
    EXPECT_EQ(codesAfter(earlySync + "7 AS streamId"), HealthCodes{"contradicted_times"});
    EXPECT_EQ(codesAfter(earlySync + "8 AS streamId"), HealthCodes{});
    const std::string warning = "CREATE TABLE DIAGNOSTIC_EVENT AS SELECT 'Not all CUDA events "
                                "might have been collected.' AS text, ";
    EXPECT_EQ(codesAfter(warning + "10 << 24 AS globalPid"), HealthCodes{"tool_warning"});
    EXPECT_EQ(codesAfter(warning + "30 << 24 AS globalPid"), HealthCodes{});
}

TEST_F(NsysSqlite, NamesTheGpusThatEachProcessMeans) {
    const std::string gpus = kNsysTables + R"(
UPDATE CUPTI_ACTIVITY_KIND_KERNEL SET deviceId = 0;
CREATE TABLE TARGET_INFO_GPU(id, cuDevice, name);
INSERT INTO TARGET_INFO_GPU VALUES (0, 2, 'Display'), (1, 0, 'Fast'), (2, 1, 'Large');
CREATE TABLE TARGET_INFO_CUDA_DEVICE(gpuId, cudaId, pid);)";
    EXPECT_EQ(openTrace(make(gpus)).metadata.at("gpu"), "Fast");
    const Trace trace =
        openTrace(make(gpus + "INSERT INTO TARGET_INFO_CUDA_DEVICE VALUES (2, 0, 20)"));
    EXPECT_EQ(trace.metadata.at("gpu"), "Fast, Large");
    std::vector<std::int64_t> devices;
    for (const Event& kernel : eventsOf(trace, EventKind::Kernel)) {
        devices.push_back(trace.tracks[static_cast<std::size_t>(kernel.track)].device);
    }
    EXPECT_THAT(devices, testing::ElementsAre(1, 2));
}

TEST_F(NsysSqlite, GivesTheFirstRowsOfAFileCutShort) {
    const std::string whole = readText(make(kNsysTables + R"(
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5000)
INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL SELECT i, i + 1, 0, 7, i, 10 << 24, 3, NULL FROM n;)"));
    for (const std::size_t size : {whole.size() / 8192 * 4096, whole.size() - 100}) {
        const Trace trace = openBytes(whole.substr(0, size));
        EXPECT_GT(importedCounts(trace).at("kernels"), 1000);
        EXPECT_THAT(healthCodes(trace), testing::Contains("cut_short"));
    }
    EXPECT_THAT(refusalOfBytes(whole.substr(0, 200)), testing::HasSubstr("export it again"));
}

/// Between the root and the one row of a table on pages of 512 bytes come eight pages, each with
/// the next as all 51 children.
std::string withRepeatedPages(const std::string& whole) {
    std::string file = whole.substr(0, 512);
    for (char next = 3; next <= 10; ++next) {
        std::string page{5, 0, 0, 0, 50, 1, 0, 0, 0, 0, 0, next};
        for (int cell = 0; cell < 50; ++cell) {
            page += {1, 0};
        }
        page.resize(256);
        page += {0, 0, 0, next, 1};
        page.resize(512);
        file += page;
    }
    file += whole.substr(512);
    file[31] = 10; // The number of pages.
    return file;
}

TEST_F(NsysSqlite, StopsAtMoreRowsThanTheFileCanHold) {
    // A column of that name hides the row id, so that even its greatest value takes a scan.
    for (const std::string name : {"other", "rowid"}) {
        const auto file = make("PRAGMA page_size = 512; CREATE TABLE CUPTI_ACTIVITY_KIND_MEMSET AS "
                               "SELECT 1 AS start, 2 AS end, 3 AS " +
                               name);
        EXPECT_THAT(openBytes(withRepeatedPages(readText(file))).losses.at("cut_short").detail,
                    testing::HasSubstr("more rows"));
        std::filesystem::remove(file);
    }
}

TEST_F(NsysSqlite, WritesNothingAndRunsNoView) {
    const auto file = make("PRAGMA journal_mode = WAL;" + kNsysTables + R"(
CREATE VIEW CUPTI_ACTIVITY_KIND_MEMSET AS
WITH RECURSIVE n(start) AS (SELECT 1 UNION ALL SELECT start + 1 FROM n) SELECT start FROM n;)");
    const std::string before = readText(file);
    EXPECT_EQ(importedCounts(openTrace(file)), (NamedCounts{{"launch", 2}, {"kernels", 2}}));
    EXPECT_EQ(readText(file), before);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST_F(NsysSqlite, RefusesOtherDatabases) {
    for (const std::string& sql : {std::string("CREATE TABLE people(name)"),
                                   kNsysTables + "CREATE TABLE StringTable(value)"}) {
        EXPECT_THAT(refusalOfFile(make(sql)),
                    testing::HasSubstr("not an export of Nsight Systems"));
    }
}

} // namespace
} // namespace solverscope::test
