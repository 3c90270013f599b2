#pragma once

#include "profiler/collector/activity.hpp"
#include "profiler/collector/shared_spool.hpp"

#include <set>

namespace solverscope {

/// Follows the program's contexts, modules and graphs through CUPTI's callbacks, for what the
/// activity records leave out. `facts` and its own members change only under the spool's lock.
class ResourceTracker {
public:
    ResourceTracker(SharedSpool& spool, RecordFacts& facts) : m_spool(spool), m_facts(facts) {}

    void start(CUpti_SubscriberHandle subscriber);
    void onResource(CUpti_CallbackId id, const CUpti_ResourceData& data);

    void onDriverCall(CUpti_CallbackId id, const CUpti_CallbackData& call);

private:
    void recordMigrations();
    void noteGpu(CUcontext context);
    void noteContextEnd(CUcontext context);
    void noteModule(const CUpti_ModuleResourceData& module);
    void noteGraphEvent(CUpti_CallbackId id, const CUpti_GraphData& data);

    SharedSpool& m_spool;
    RecordFacts& m_facts;
    CUpti_SubscriberHandle m_subscriber = nullptr;
    std::set<CUgraph> m_graphsWithoutWork;
    std::set<CUgraphExec> m_executablesWithoutWork;
};

} // namespace solverscope
