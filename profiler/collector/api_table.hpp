#pragma once

#include "profiler/model/lifecycle.hpp"

#include <cupti.h>

#include <optional>
#include <vector>

namespace solverscope {

class ApiTable {
public:
    /// The ids come from the loaded CUPTI, which may know more calls than our headers do.
    ApiTable(CUpti_CallbackDomain domain, bool everyCall);

    [[nodiscard]] CUptiResult enable() const;

    /// Null for a call that is not to be recorded.
    [[nodiscard]] const char* name(CUpti_CallbackId id) const {
        return id < m_names.size() ? m_names[id] : nullptr;
    }

    /// Asks for a callback around each lifecycle call.
    [[nodiscard]] CUptiResult watchLifecycleCalls(CUpti_SubscriberHandle subscriber) const;

    [[nodiscard]] std::optional<Lifecycle> classOf(CUpti_CallbackId id) const {
        return id < m_classes.size() ? m_classes[id] : std::nullopt;
    }

private:
    bool m_runtime;
    bool m_everyCall;
    std::vector<const char*> m_names;
    std::vector<std::optional<Lifecycle>> m_classes{std::nullopt};
};

} // namespace solverscope
