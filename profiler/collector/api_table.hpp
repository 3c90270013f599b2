#pragma once

#include <cupti.h>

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

private:
    bool m_runtime;
    bool m_everyCall;
    std::vector<const char*> m_names;
};

} // namespace solverscope
