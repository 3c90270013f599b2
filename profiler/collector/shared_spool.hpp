#pragma once

#include "profiler/trace/record/spool_writer.hpp"

#include <cupti.h>

#include <memory>
#include <mutex>

namespace solverscope {

/// This process's spool, for any thread. No CUPTI call is made under its lock, since any of them
/// may call back.
class SharedSpool {
public:
    /// Creates it in the recording's folder, or else in the spare one. If neither will do, it tells
    /// the recording that this process is missing, and throws Error.
    SharedSpool();

    template <class Work>
    void write(const Work& work) {
        const std::lock_guard lock(m_mutex);
        work(*m_writer);
    }

    void noteLoss(const char* counter, std::uint64_t count, std::string_view detail = {});

    /// Notes a failure as a loss, and returns whether there was none.
    bool check(CUptiResult result, std::string_view action);

private:
    std::mutex m_mutex;
    std::unique_ptr<SpoolWriter> m_writer;
};

} // namespace solverscope
