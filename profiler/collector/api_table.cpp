#include "profiler/collector/api_table.hpp"

#include "profiler/trace/record/api_names.hpp"

#include <algorithm>

// CUDA 12.4's CUPTI lacks these two, and the one that a program brings may be older than our
// headers. As weak symbols they are null there.
extern "C" {
[[gnu::weak]] CUptiResult cuptiActivityEnableRuntimeApi(CUpti_CallbackId cbid, uint8_t enable);
[[gnu::weak]] CUptiResult cuptiActivityEnableDriverApi(CUpti_CallbackId cbid, uint8_t enable);
}

namespace solverscope {
namespace {

// CUDA 13 uses fewer than 1,000 ids in either domain.
constexpr CUpti_CallbackId kCallbackIdLimit = 4096;

} // namespace

ApiTable::ApiTable(CUpti_CallbackDomain domain, bool everyCall)
    : m_runtime(domain == CUPTI_CB_DOMAIN_RUNTIME_API), m_everyCall(everyCall) {
    m_names.push_back(nullptr); // Id 0 is "invalid".
    for (CUpti_CallbackId id = 1; id < kCallbackIdLimit; ++id) {
        const char* name = nullptr;
        const bool named = cuptiGetCallbackName(domain, id, &name) == CUPTI_SUCCESS && name;
        m_names.push_back(named && (everyCall || recordedByDefault(name)) ? name : nullptr);
        m_classes.push_back(named ? classifyApi(name) : std::nullopt);
    }
    // Probing past the last id leaves an error that is not the program's.
    cuptiGetLastError();
}

CUptiResult ApiTable::watchLifecycleCalls(CUpti_SubscriberHandle subscriber) const {
    const CUpti_CallbackDomain domain =
        m_runtime ? CUPTI_CB_DOMAIN_RUNTIME_API : CUPTI_CB_DOMAIN_DRIVER_API;
    CUptiResult result = CUPTI_SUCCESS;
    for (CUpti_CallbackId id = 0; result == CUPTI_SUCCESS && id < m_classes.size(); ++id) {
        result = m_classes[id] ? cuptiEnableCallback(1, subscriber, domain, id) : result;
    }
    return result;
}

CUptiResult ApiTable::enable() const {
    if (std::ranges::count(m_names, nullptr) == std::ssize(m_names)) {
        return CUPTI_ERROR_NOT_INITIALIZED;
    }
    const auto enableOne = m_runtime ? cuptiActivityEnableRuntimeApi : cuptiActivityEnableDriverApi;
    bool selected = !m_everyCall && enableOne != nullptr;
    for (CUpti_CallbackId id = 0; selected && id < m_names.size(); ++id) {
        selected = m_names[id] == nullptr || enableOne(id, 1) == CUPTI_SUCCESS;
    }
    if (selected) {
        return CUPTI_SUCCESS;
    }
    // Recording every call costs the program more, but name() still filters the records.
    return cuptiActivityEnable(m_runtime ? CUPTI_ACTIVITY_KIND_RUNTIME
                                         : CUPTI_ACTIVITY_KIND_DRIVER);
}

} // namespace solverscope
