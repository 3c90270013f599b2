#include "profiler/collector/activity.hpp"

#include "profiler/trace/record/losses.hpp"
#include "profiler/trace/record/recorded_names.hpp"

#include <algorithm>
#include <fstream>
#include <string>

namespace solverscope {
namespace {

// The structs named here are those of CUDA 12.4. The headers of CUDA 13.4 keep them, and their
// successors only append fields.
constexpr std::uint32_t kFirstCheckedCupti = 22;
constexpr std::uint32_t kLastCheckedCupti = 130499;

static_assert(static_cast<int>(MemoryKind::Pageable) == CUPTI_ACTIVITY_MEMORY_KIND_PAGEABLE &&
              static_cast<int>(kLastMemoryKind) == CUPTI_ACTIVITY_MEMORY_KIND_MANAGED_STATIC);

MemoryKind memoryKindOf(unsigned kind) {
    return kind <= static_cast<unsigned>(kLastMemoryKind) ? static_cast<MemoryKind>(kind)
                                                          : MemoryKind::Unknown;
}

/// Arrays live on the device.
CopyDirection copyDirectionOf(unsigned kind) {
    switch (kind) {
    case CUPTI_ACTIVITY_MEMCPY_KIND_HTOD:
    case CUPTI_ACTIVITY_MEMCPY_KIND_HTOA:
        return CopyDirection::HostToDevice;
    case CUPTI_ACTIVITY_MEMCPY_KIND_DTOH:
    case CUPTI_ACTIVITY_MEMCPY_KIND_ATOH:
        return CopyDirection::DeviceToHost;
    case CUPTI_ACTIVITY_MEMCPY_KIND_DTOD:
    case CUPTI_ACTIVITY_MEMCPY_KIND_DTOA:
    case CUPTI_ACTIVITY_MEMCPY_KIND_ATOD:
    case CUPTI_ACTIVITY_MEMCPY_KIND_ATOA:
        return CopyDirection::DeviceToDevice;
    case CUPTI_ACTIVITY_MEMCPY_KIND_HTOH:
        return CopyDirection::HostToHost;
    case CUPTI_ACTIVITY_MEMCPY_KIND_PTOP:
        return CopyDirection::PeerToPeer;
    default:
        return CopyDirection::Unknown;
    }
}

/// CUPTI writes zero for a time that it could not take.
Event spanEvent(EventKind kind, StringId name, std::uint64_t startNs, std::uint64_t endNs) {
    Event event{.kind = kind, .name = name};
    if (startNs != 0 && endNs >= startNs && endNs < kTimeLimitNs - 1) {
        event.startNs = static_cast<std::int64_t>(startNs);
        event.durationNs = static_cast<std::int64_t>(endNs - startNs);
    }
    return event;
}

template <class Record>
Event workEvent(EventKind kind, StringId name, const Record& record) {
    Event event = spanEvent(kind, name, record.start, record.end);
    event.correlation = record.correlationId;
    event.graph = record.graphId;
    return event;
}

template <class Record>
SpoolPlace streamOf(const Record& record) {
    return {TrackKind::Stream, record.deviceId, record.streamId};
}

void spoolCall(const CUpti_ActivityAPI& call, EventKind kind, const ApiTable& table,
               SpoolWriter& spool) {
    if (const char* name = table.name(call.cbid)) {
        Event event = spanEvent(kind, spool.intern(name), call.start, call.end);
        event.correlation = call.correlationId;
        event.failed = call.returnValue != 0;
        spool.addEvent(event, {.id = call.threadId});
    }
}

void spoolKernel(const CUpti_ActivityKernel9& kernel, const RecordFacts& facts,
                 SpoolWriter& spool) {
    const std::string_view name = kernel.name != nullptr ? kernel.name : "";
    SpoolPlace place = streamOf(kernel);
    place.graphNode = kernel.graphNodeId;
    const auto size = [](std::int32_t value) { return static_cast<std::uint32_t>(value); };
    place.shape = {{size(kernel.gridX), size(kernel.gridY), size(kernel.gridZ)},
                   {size(kernel.blockX), size(kernel.blockY), size(kernel.blockZ)},
                   kernel.registersPerThread,
                   size(kernel.staticSharedMemory) + size(kernel.dynamicSharedMemory)};
    spool.addEvent(workEvent(EventKind::Kernel, spool.intern(name), kernel), place);
    if (facts.launchingKernels.contains(name)) {
        spool.addLoss(loss::kDeviceLaunches, 1, name);
    }
}

/// How many copies of a batch the record stands for. CUDA 12.8 brought both batches and the field.
std::int64_t copiesIn([[maybe_unused]] const CUpti_Activity& record,
                      [[maybe_unused]] const RecordFacts& facts) {
#if CUPTI_API_VERSION >= 26
    if (facts.cuptiVersion >= 26) {
        const auto& copy = reinterpret_cast<const CUpti_ActivityMemcpy6&>(record);
        return std::max<std::int64_t>(static_cast<std::int64_t>(copy.copyCount), 1);
    }
#endif
    return 1;
}

/// CUPTI gives only the totals of a batch, so its copies get equal parts of the bytes and the time.
template <class Record>
void spoolCopy(const Record& copy, std::int64_t copies, SpoolWriter& spool) {
    Event whole = workEvent(EventKind::Copy, spool.intern("memcpy"), copy);
    whole.direction = copyDirectionOf(copy.copyKind);
    whole.source = memoryKindOf(copy.srcKind);
    whole.destination = memoryKindOf(copy.dstKind);
    for (std::int64_t i = 0, startNs = whole.startNs; i < copies; ++i) {
        const auto partOf = [&](std::int64_t total) { return (total + i) / copies; };
        Event part = whole;
        part.bytes = partOf(static_cast<std::int64_t>(copy.bytes));
        if (whole.durationNs != kUnknown) {
            part.startNs = startNs;
            part.durationNs = partOf(whole.durationNs);
            startNs += part.durationNs;
        }
        spool.addEvent(part, streamOf(copy));
    }
}

/// A migration of managed memory is a copy that no call has asked for.
void spoolMigration(const CUpti_ActivityUnifiedMemoryCounter2& migration, SpoolWriter& spool) {
    Event event =
        spanEvent(EventKind::Copy, spool.intern("memcpy"), migration.start, migration.end);
    event.bytes = static_cast<std::int64_t>(migration.value);
    event.source = event.destination = MemoryKind::Managed;
    switch (migration.counterKind) {
    case CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_HTOD:
        event.direction = CopyDirection::HostToDevice;
        break;
    case CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_DTOH:
        event.direction = CopyDirection::DeviceToHost;
        break;
    case CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_DTOD:
        event.direction = CopyDirection::PeerToPeer;
        break;
    default:
        return;
    }
    const bool toDevice = event.direction == CopyDirection::HostToDevice;
    spool.addEvent(event, {TrackKind::Stream, toDevice ? migration.dstId : migration.srcId});
}

void spoolMemset(const CUpti_ActivityMemset4& set, SpoolWriter& spool) {
    Event event = workEvent(EventKind::Memset, spool.intern("memset"), set);
    event.bytes = static_cast<std::int64_t>(set.bytes);
    event.destination = memoryKindOf(set.memoryKind);
    spool.addEvent(event, streamOf(set));
}

void spoolBlock(const CUpti_ActivityMemory3& block, const RecordFacts& facts, SpoolWriter& spool) {
    const bool release = block.memoryOperationType == CUPTI_ACTIVITY_MEMORY_OPERATION_TYPE_RELEASE;
    // The memory behind a graph's allocation nodes has no address of its own.
    const char* name = release ? "release" : block.address == 0 ? kGraphPoolName : "allocation";
    Event event = spanEvent(release ? EventKind::Release : EventKind::Allocation,
                            spool.intern(name), block.timestamp, block.timestamp);
    event.correlation = block.correlationId;
    event.bytes = static_cast<std::int64_t>(block.bytes);
    event.address = block.address;
    event.destination = memoryKindOf(block.memoryKind);
    SpoolPlace place = streamOf(block);
    place.context = block.contextId;
    spool.addEvent(event, place);
    const bool managed =
        event.destination == MemoryKind::Managed || event.destination == MemoryKind::ManagedStatic;
    if (managed && !release && !facts.migrationsRecorded) {
        spool.addLoss(loss::kUnrecordedMigrations, 1);
    }
}

/// The name shows whether a thread, such as autograd's, works on behalf of another.
void spoolThreadName(std::uint32_t thread, SpoolWriter& spool) {
    std::string name, mainName;
    std::getline(std::ifstream("/proc/self/task/" + std::to_string(thread) + "/comm"), name);
    std::getline(std::ifstream("/proc/self/comm"), mainName);
    if (!name.empty() && name != mainName) {
        spool.addThread(thread, name);
    }
}

void spoolMarker(const CUpti_ActivityMarker2& marker, RecordFacts& facts, SpoolWriter& spool) {
    if ((marker.flags & CUPTI_ACTIVITY_FLAG_MARKER_END) != 0) {
        spool.addRangeEnd(marker.id, marker.timestamp);
        return;
    }
    std::string text = marker.name != nullptr ? marker.name : "";
    if (marker.domain != nullptr && *marker.domain != '\0') {
        text = std::string(marker.domain) + ":" + text;
    }
    const StringId name = spool.intern(text);
    const std::uint32_t thread = marker.objectId.pt.threadId;
    if (facts.seenThreads.insert(thread).second) {
        spoolThreadName(thread, spool);
    }
    if ((marker.flags & CUPTI_ACTIVITY_FLAG_MARKER_START) != 0) {
        spool.addRangeStart(marker.id, marker.timestamp, thread, name);
    } else {
        spool.addEvent(spanEvent(EventKind::Mark, name, marker.timestamp, marker.timestamp),
                       {.id = thread});
    }
}

template <class Record>
const Record& recordAs(const CUpti_Activity& record) {
    return reinterpret_cast<const Record&>(record);
}

} // namespace

bool readsRecordsOf(std::uint32_t cuptiVersion) {
    // From CUDA 13 on, the last two digits number the patches of one release.
    const bool ownRelease = cuptiVersion / 100 == CUPTI_API_VERSION / 100;
    return cuptiVersion >= kFirstCheckedCupti && (cuptiVersion <= kLastCheckedCupti || ownRelease);
}

void spoolActivity(const CUpti_Activity& record, RecordFacts& facts, SpoolWriter& spool) {
    switch (record.kind) {
    case CUPTI_ACTIVITY_KIND_RUNTIME:
        return spoolCall(recordAs<CUpti_ActivityAPI>(record), EventKind::RuntimeCall, facts.runtime,
                         spool);
    case CUPTI_ACTIVITY_KIND_DRIVER:
        return spoolCall(recordAs<CUpti_ActivityAPI>(record), EventKind::DriverCall, facts.driver,
                         spool);
    case CUPTI_ACTIVITY_KIND_KERNEL:
    case CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL:
        return spoolKernel(recordAs<CUpti_ActivityKernel9>(record), facts, spool);
    case CUPTI_ACTIVITY_KIND_MEMCPY:
        return spoolCopy(recordAs<CUpti_ActivityMemcpy5>(record), copiesIn(record, facts), spool);
    case CUPTI_ACTIVITY_KIND_MEMCPY2:
        return spoolCopy(recordAs<CUpti_ActivityMemcpyPtoP4>(record), 1, spool);
    case CUPTI_ACTIVITY_KIND_UNIFIED_MEMORY_COUNTER:
        return spoolMigration(recordAs<CUpti_ActivityUnifiedMemoryCounter2>(record), spool);
    case CUPTI_ACTIVITY_KIND_MEMSET:
        return spoolMemset(recordAs<CUpti_ActivityMemset4>(record), spool);
    case CUPTI_ACTIVITY_KIND_MEMORY2:
        return spoolBlock(recordAs<CUpti_ActivityMemory3>(record), facts, spool);
    case CUPTI_ACTIVITY_KIND_MARKER:
        return spoolMarker(recordAs<CUpti_ActivityMarker2>(record), facts, spool);
    default:
        return;
    }
}

} // namespace solverscope
