#pragma once

#include "profiler/system/cancellation.hpp"
#include "profiler/trace/formats/open_trace.hpp"

#include <algorithm>

namespace solverscope {

/// Reports progress and checks for cancellation as OpenOptions describes, for every reader.
class OpenProgress {
public:
    explicit OpenProgress(const OpenOptions& options) : m_options(options) {}

    /// `fraction` is of the file. Throws Cancelled.
    void read(double fraction) { advance(kReadingShare * std::min(fraction, 1.0)); }
    void finish() { advance(1); }

private:
    /// Sorting takes the rest of the progress.
    static constexpr double kReadingShare = 0.9;

    void advance(double fraction) {
        if (m_options.cancelled && m_options.cancelled()) {
            throw Cancelled();
        }
        m_done = std::max(m_done, fraction);
        if (m_options.progress) {
            m_options.progress(m_done);
        }
    }

    const OpenOptions& m_options;
    double m_done = 0;
};

} // namespace solverscope
