#pragma once

#include "profiler/trace/formats/assembly/launch_evidence.hpp"
#include "profiler/trace/formats/chrome/chrome_parser.hpp"

#include <vector>

namespace solverscope {

class ChromeFlows {
public:
    /// `track` is empty for one that has no events.
    void add(const ChromeEvent& record, std::optional<TrackId> track);

    /// Leaves out a flow that has several starts: its id repeats across processes too.
    std::vector<LaunchFlow> joined() &&;

private:
    struct End {
        std::size_t flow; ///< A hash of its category and id.
        bool last;
        std::optional<TrackId> track;
        std::int64_t timeNs;
    };

    std::vector<End> m_ends;
};

} // namespace solverscope
