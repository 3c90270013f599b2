// The output of `nsys export --type sqlite`. Any table or column may be absent.

#include "profiler/trace/formats/importers.hpp"
#include "profiler/trace/formats/nsys/nsys_database.hpp"
#include "profiler/trace/formats/nsys/nsys_gpus.hpp"
#include "profiler/trace/formats/nsys/nsys_nvtx.hpp"
#include "profiler/trace/record/losses.hpp"
#include "solverscope/error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

namespace solverscope {
namespace {

constexpr std::string_view kCallTable = "CUPTI_ACTIVITY_KIND_RUNTIME";
constexpr std::string_view kKernelTable = "CUPTI_ACTIVITY_KIND_KERNEL";
constexpr std::string_view kCopyTable = "CUPTI_ACTIVITY_KIND_MEMCPY";
constexpr std::string_view kMemsetTable = "CUPTI_ACTIVITY_KIND_MEMSET";
constexpr std::string_view kBlockTable = "CUDA_GPU_MEMORY_USAGE_EVENTS";

CopyDirection nsysDirection(std::optional<std::int64_t> copyKind) {
    using enum CopyDirection;
    // ENUM_CUDA_MEMCPY_OPER: arrays live on the device, and the last three move managed memory.
    constexpr std::array kDirections{Unknown,        HostToDevice,   DeviceToHost,   HostToDevice,
                                     DeviceToHost,   DeviceToDevice, DeviceToDevice, DeviceToDevice,
                                     DeviceToDevice, HostToHost,     PeerToPeer,     HostToDevice,
                                     DeviceToHost,   DeviceToDevice};
    return copyKind >= 0 && copyKind < std::ssize(kDirections) ? kDirections[*copyKind] : Unknown;
}

/// ENUM_CUDA_MEM_KIND starts with pageable memory and ends with unknown.
MemoryKind nsysMemory(std::optional<std::int64_t> kind) {
    return kind >= 0 && kind < static_cast<int>(kLastMemoryKind) ? MemoryKind(*kind + 1)
                                                                 : MemoryKind::Unknown;
}

// Driver calls sit here too, as class 1.
void readCalls(NsysDatabase& nsys) {
    nsys.file.scan(
        kCallTable,
        {"start", "end", "globalTid", "correlationId", "nameId", "returnValue", "eventClass"},
        [&](const SqliteRow& row) {
            const auto name = nsys.textAt(row, 4);
            const bool driver =
                row.number(6) ? row.number(6) == 1 : name && name->find("cuda") == name->npos;
            Event event = nsysSpan(driver ? EventKind::DriverCall : EventKind::RuntimeCall,
                                   row.number(0), row.number(1));
            event.track = nsys.threadOf(row.number(2));
            event.correlation = static_cast<std::uint32_t>(row.number(3).value_or(0));
            event.failed = row.number(5).value_or(0) != 0;
            nsys.add(event, name, kCallTable);
        });
}

constexpr int kOwn = 9;

/// Calls `complete(row, event)` for each row. The `own` columns are at kOwn and after.
void scanDeviceTable(NsysDatabase& nsys, std::string_view table, EventKind kind,
                     std::initializer_list<std::string_view> own,
                     const std::function<void(const SqliteRow&, Event&)>& complete) {
    const char* end = kind == EventKind::Allocation ? "start" : "end";
    std::vector<std::string_view> columns{"start",    end,        "globalPid",
                                          "deviceId", "streamId", "correlationId",
                                          "bytes",    "graphId",  "graphNodeId"};
    columns.insert(columns.end(), own);
    nsys.file.scan(table, columns, [&](const SqliteRow& row) {
        Event event = nsysSpan(kind, row.number(0), row.number(1));
        const auto pid = row.number(2);
        event.track =
            nsys.assembler.stream(pid ? std::optional(nsys.processOf(*pid)) : std::nullopt,
                                  row.number(3).value_or(kUnknown), row.number(4).value_or(0));
        event.correlation = static_cast<std::uint32_t>(row.number(5).value_or(0));
        event.bytes = std::max(row.number(6).value_or(kUnknown), kUnknown);
        // The upper half of a node's id is that of its graph.
        event.graph =
            static_cast<std::uint32_t>(row.number(7).value_or(row.number(8).value_or(0) >> 32));
        if (kind == EventKind::Kernel) {
            nsys.assembler.noteGraphNode(static_cast<std::uint64_t>(row.number(8).value_or(0)));
        }
        if (row.text(5) || row.text(6)) {
            nsys.assembler.trace.addLoss(loss::kBrokenEvents, 1,
                                         fmt::format("text for an id or a size in {}", table));
        }
        complete(row, event);
    });
}

LaunchShape launchShapeAt(const SqliteRow& row, int first) {
    const auto at = [&](int i) {
        return static_cast<std::uint32_t>(row.number(first + i).value_or(0));
    };
    return {{at(0), at(1), at(2)}, {at(3), at(4), at(5)}, at(6), at(7) + at(8)};
}

void readDeviceWork(NsysDatabase& nsys) {
    std::map<LaunchShape, AttributesId> shapes{{LaunchShape{}, AttributesId{}}};
    scanDeviceTable(
        nsys, kKernelTable, EventKind::Kernel,
        {"demangledName", "shortName", "mangledName", "name", "gridX", "gridY", "gridZ", "blockX",
         "blockY", "blockZ", "registersPerThread", "staticSharedMemory", "dynamicSharedMemory"},
        [&](const SqliteRow& row, Event& event) {
            std::optional<std::string_view> name;
            for (int column = kOwn; column < kOwn + 4 && !name; ++column) {
                name = nsys.textAt(row, column);
            }
            const auto [shape, isNew] = shapes.try_emplace(launchShapeAt(row, kOwn + 4));
            if (isNew) {
                shape->second = nsys.assembler.trace.attributes.internLaunch(shape->first);
            }
            event.attributes = shape->second;
            nsys.add(event, name, kKernelTable);
        });
    scanDeviceTable(nsys, kCopyTable, EventKind::Copy, {"copyKind", "srcKind", "dstKind"},
                    [&](const SqliteRow& row, Event& event) {
                        event.direction = nsysDirection(row.number(kOwn));
                        event.source = nsysMemory(row.number(kOwn + 1));
                        event.destination = nsysMemory(row.number(kOwn + 2));
                        nsys.add(event, "", kCopyTable);
                    });
    scanDeviceTable(nsys, kMemsetTable, EventKind::Memset, {"memKind"},
                    [&](const SqliteRow& row, Event& event) {
                        event.destination = nsysMemory(row.number(kOwn));
                        nsys.add(event, "", kMemsetTable);
                    });
}

void readBlocks(NsysDatabase& nsys) {
    nsys.assembler.trace.coverage.allocations = nsys.file.has(kBlockTable, "memoryOperationType");
    if (!nsys.assembler.trace.coverage.allocations) {
        return;
    }
    scanDeviceTable(
        nsys, kBlockTable, EventKind::Allocation, {"memoryOperationType", "address", "memKind"},
        [&](const SqliteRow& row, Event& event) {
            event.kind = row.number(kOwn) == 0 ? EventKind::Allocation : EventKind::Release;
            event.address = static_cast<std::uint64_t>(row.number(kOwn + 1).value_or(0));
            event.destination = nsysMemory(row.number(kOwn + 2));
            nsys.add(event, "", kBlockTable);
        });
}

void readNames(NsysDatabase& nsys) {
    nsys.file.scan("PROCESSES", {"globalPid", "name"}, [&](const SqliteRow& row) {
        const std::string_view path = row.text(1).value_or("");
        nsys.assembler.nameProcess(row.number(0).value_or(0) >> kNsysIdBits,
                                   path.substr(path.rfind('/') + 1));
    });
    nsys.file.scan("ThreadNames", {"globalTid", "nameId"}, [&](const SqliteRow& row) {
        const std::int64_t id = row.number(0).value_or(0);
        nsys.assembler.nameThread(id >> kNsysIdBits, id & kNsysIdMask,
                                  nsys.textAt(row, 1).value_or(""));
    });
}

/// Other calls than stream syncs have rows here too, which are never looked up.
void readAwaitedStreams(NsysDatabase& nsys) {
    nsys.file.scan("CUPTI_ACTIVITY_KIND_SYNCHRONIZATION",
                   {"globalPid", "correlationId", "streamId"}, [&](const SqliteRow& row) {
                       if (row.number(0) && row.number(1) && row.number(2)) {
                           nsys.assembler.noteAwaitedStream(
                               nsys.processOf(*row.number(0)),
                               static_cast<std::uint32_t>(*row.number(1)), *row.number(2));
                       }
                   });
}

/// What a diagnostic message means for the CUDA events, if anything.
std::optional<std::string_view> lossInDiagnostic(std::string_view text) {
    const auto has = [&](std::string_view word) {
        return text.find(word) != std::string_view::npos;
    };
    if (text.starts_with("Not all CUDA events")) {
        return "not all CUDA events might have been collected";
    }
    if ((has("CUDA") || has("CUPTI")) && has("dropped")) {
        return "CUDA events were dropped";
    }
    return has("CUPTI_ERROR") ? std::optional("Nsight met a CUPTI error") : std::nullopt;
}

void readWarnings(NsysDatabase& nsys) {
    Trace& trace = nsys.assembler.trace;
    nsys.file.scan("CUPTI_ACTIVITY_KIND_GRAPH_TRACE", {"start"},
                   [&](const SqliteRow&) { trace.addLoss(loss::kGraphsNotExpanded, 1); });
    nsys.file.scan("DIAGNOSTIC_EVENT", {"text", "globalPid"}, [&](const SqliteRow& row) {
        // Nsight also warns about helper processes that never used the GPU.
        const auto pid = row.number(1);
        if (const auto lost = lossInDiagnostic(row.text(0).value_or(""));
            lost && (!pid || nsys.assembler.hasProcess(*pid >> kNsysIdBits))) {
            trace.addLoss(loss::kToolWarning, 1, *lost);
        }
    });
    if (!nsys.file.damage().empty()) {
        trace.addLoss(loss::kCutShort, 1, nsys.file.damage());
    }
}

} // namespace

Trace readNsysSqlite(const std::filesystem::path& file, OpenProgress& progress) {
    SqliteFile database(file, progress);
    const auto known = {kNsysStringTable,
                        kCallTable,
                        kKernelTable,
                        kCopyTable,
                        kMemsetTable,
                        kNsysNvtxTable,
                        std::string_view("META_DATA_EXPORT")};
    // nvprof's files have tables of the same names with other columns.
    if (database.has("StringTable") ||
        std::ranges::none_of(known, [&](auto table) { return database.has(table); })) {
        throw Error(fmt::format("{}: the database is {}not an export of Nsight Systems; make one "
                                "with `nsys export --type sqlite`",
                                file.string(), database.damage().empty() ? "" : "damaged, or "));
    }
    database.expect({kNsysStringTable, kCallTable, kKernelTable, kCopyTable, kMemsetTable,
                     kBlockTable, kNsysNvtxTable, kNsysNvtxTable});
    NsysDatabase nsys(database);
    readCalls(nsys);
    readDeviceWork(nsys);
    readBlocks(nsys);
    readNvtx(nsys);
    readNames(nsys);
    readNsysGpus(nsys);
    readAwaitedStreams(nsys);
    readWarnings(nsys);
    return nsys.assembler.finish();
}

} // namespace solverscope
