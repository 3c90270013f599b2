#include "profiler/collector/resource_tracker.hpp"

#include "profiler/collector/driver_library.hpp"
#include "profiler/trace/record/cubin.hpp"
#include "profiler/trace/record/recorded_names.hpp"

#include <algorithm>

#include <unistd.h>

namespace solverscope {
namespace {

constexpr std::array kResourceEvents{CUPTI_CBID_RESOURCE_CU_INIT_FINISHED,
                                     CUPTI_CBID_RESOURCE_CONTEXT_CREATED,
                                     CUPTI_CBID_RESOURCE_CONTEXT_DESTROY_STARTING,
                                     CUPTI_CBID_RESOURCE_MODULE_LOADED,
                                     CUPTI_CBID_RESOURCE_GRAPH_CREATED,
                                     CUPTI_CBID_RESOURCE_GRAPH_DESTROY_STARTING,
                                     CUPTI_CBID_RESOURCE_GRAPHNODE_CREATE_STARTING,
                                     CUPTI_CBID_RESOURCE_GRAPHEXEC_CREATED};

constexpr std::array<CUpti_CallbackId, 2> kGraphLaunches{
    CUPTI_DRIVER_TRACE_CBID_cuGraphLaunch, CUPTI_DRIVER_TRACE_CBID_cuGraphLaunch_ptsz};

bool mayLeaveRecords(CUgraphNodeType type) {
    return type == CU_GRAPH_NODE_TYPE_KERNEL || type == CU_GRAPH_NODE_TYPE_MEMCPY ||
           type == CU_GRAPH_NODE_TYPE_MEMSET || type == CU_GRAPH_NODE_TYPE_GRAPH ||
           type == CU_GRAPH_NODE_TYPE_CONDITIONAL;
}

} // namespace

void ResourceTracker::start(CUpti_SubscriberHandle subscriber) {
    m_subscriber = subscriber;
    for (const CUpti_CallbackIdResource id : kResourceEvents) {
        m_spool.check(cuptiEnableCallback(1, subscriber, CUPTI_CB_DOMAIN_RESOURCE, id),
                      "following resource event " + std::to_string(id));
    }
}

void ResourceTracker::onResource(CUpti_CallbackId id, const CUpti_ResourceData& data) {
    switch (id) {
    case CUPTI_CBID_RESOURCE_CU_INIT_FINISHED:
        return recordMigrations();
    case CUPTI_CBID_RESOURCE_CONTEXT_CREATED:
        return noteGpu(data.context);
    case CUPTI_CBID_RESOURCE_CONTEXT_DESTROY_STARTING:
        return noteContextEnd(data.context);
    case CUPTI_CBID_RESOURCE_MODULE_LOADED:
        return noteModule(*static_cast<const CUpti_ModuleResourceData*>(data.resourceDescriptor));
    default:
        return noteGraphEvent(id, *static_cast<const CUpti_GraphData*>(data.resourceDescriptor));
    }
}

/// CUPTI accepts this only once the driver has started. Some systems never support it, which is a
/// loss only for a program that uses managed memory.
void ResourceTracker::recordMigrations() {
    const auto counter = [](CUpti_ActivityUnifiedMemoryCounterKind kind) {
        return CUpti_ActivityUnifiedMemoryCounterConfig{
            CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_SCOPE_PROCESS_ALL_DEVICES, kind, 0, 1};
    };
    std::array counters{counter(CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_HTOD),
                        counter(CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_DTOH),
                        counter(CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_DTOD)};
    if (cuptiActivityConfigureUnifiedMemoryCounter(counters.data(), counters.size()) ==
            CUPTI_SUCCESS &&
        cuptiActivityEnable(CUPTI_ACTIVITY_KIND_UNIFIED_MEMORY_COUNTER) == CUPTI_SUCCESS) {
        m_spool.write([&](SpoolWriter&) { m_facts.migrationsRecorded = true; });
    }
}

void ResourceTracker::noteGpu(CUcontext context) {
    std::uint32_t device = 0;
    if (cuptiGetDeviceId(context, &device) != CUPTI_SUCCESS) {
        return;
    }
    if (const auto gpu = describeGpu(static_cast<int>(device))) {
        m_spool.write([&](SpoolWriter& spool) { spool.addGpu(device, gpu->uuid, gpu->name); });
    }
}

void ResourceTracker::noteContextEnd(CUcontext context) {
    std::uint32_t id = 0;
    std::uint64_t nowNs = 0;
    if (cuptiGetContextId(context, &id) == CUPTI_SUCCESS &&
        cuptiGetTimestamp(&nowNs) == CUPTI_SUCCESS) {
        m_spool.write([&](SpoolWriter& spool) { spool.addContextEnd(id, nowNs); });
    }
}

void ResourceTracker::noteModule(const CUpti_ModuleResourceData& module) {
    const auto functions = functionsThatLaunch({module.pCubin, module.cubinSize});
    m_spool.write(
        [&](SpoolWriter&) { m_facts.launchingKernels.insert(functions.begin(), functions.end()); });
}

void ResourceTracker::noteGraphEvent(CUpti_CallbackId id, const CUpti_GraphData& data) {
    bool watchLaunches = false;
    m_spool.write([&](SpoolWriter&) {
        if (id == CUPTI_CBID_RESOURCE_GRAPH_CREATED) {
            m_graphsWithoutWork.insert(data.graph);
        } else if (id == CUPTI_CBID_RESOURCE_GRAPHEXEC_CREATED) {
            // A new executable may have the address of one that is gone.
            m_executablesWithoutWork.erase(data.graphExec);
            watchLaunches = m_graphsWithoutWork.contains(data.graph) &&
                            m_executablesWithoutWork.insert(data.graphExec).second;
        } else if (id == CUPTI_CBID_RESOURCE_GRAPH_DESTROY_STARTING ||
                   mayLeaveRecords(data.nodeType)) {
            m_graphsWithoutWork.erase(data.graph);
        }
    });
    // Only a program that has such a graph pays for a callback at each launch.
    for (const CUpti_CallbackId launch : kGraphLaunches) {
        if (watchLaunches) {
            cuptiEnableCallback(1, m_subscriber, CUPTI_CB_DOMAIN_DRIVER_API, launch);
        }
    }
}

void ResourceTracker::onDriverCall(CUpti_CallbackId id, const CUpti_CallbackData& call) {
    std::uint64_t nowNs = 0;
    if (std::ranges::count(kGraphLaunches, id) == 0 || call.callbackSite != CUPTI_API_ENTER ||
        cuptiGetTimestamp(&nowNs) != CUPTI_SUCCESS) {
        return;
    }
    // The executable is the first parameter of either call.
    CUgraphExec executable = *static_cast<const CUgraphExec*>(call.functionParams);
    m_spool.write([&](SpoolWriter& spool) {
        if (m_executablesWithoutWork.contains(executable)) {
            spool.addEvent({.kind = EventKind::Mark,
                            .name = spool.intern(kGraphWithoutWorkName),
                            .startNs = static_cast<std::int64_t>(nowNs),
                            .durationNs = 0,
                            .correlation = call.correlationId},
                           {.id = static_cast<std::uint32_t>(gettid())});
        }
    });
}

} // namespace solverscope
