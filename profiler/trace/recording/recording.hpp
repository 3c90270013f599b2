#pragma once

#include "profiler/system/descriptor.hpp"
#include "profiler/trace/trace.hpp"

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace solverscope {

/// What is recorded besides the lifecycle calls, the device's work and the ranges.
struct RecordedExtras {
    bool everyCall = false;
    bool stacks = false;
    bool counters = false;
};

/// One capture: the private temporary folders that traced processes write into, removed with this
/// object. Start the program with environment(), wait for it to exit, then collect().
class Recording {
public:
    /// A process that cannot reach TMPDIR writes below `sharedFolder`, which other nodes are more
    /// likely to see. Throws Error if the collector is missing or TMPDIR cannot be used.
    explicit Recording(const std::filesystem::path& collectorLibrary, RecordedExtras extras = {},
                       const std::optional<std::filesystem::path>& sharedFolder = {});
    ~Recording();
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;

    /// Variables to set in the traced program. Its children inherit them and are traced too.
    [[nodiscard]] std::vector<std::pair<std::string, std::string>> environment() const;

    void addMetadata(const std::string& key, std::string value);

    /// The events of every traced process, in order of their start.
    [[nodiscard]] Trace collect();

    /// Leaves the folders that hold anything in place, for mergeRecording(), and returns them.
    std::vector<std::filesystem::path> keep();

private:
    void receiveNotices();

    std::filesystem::path m_collector;
    std::vector<std::filesystem::path> m_folders;
    RecordedExtras m_extras;
    Descriptor m_notices;
    std::string m_noticeName;
    Trace m_notes; ///< The metadata and the losses that no spool holds.
};

/// What collect() gives, from the folders of a recording that was kept. Throws Error.
Trace mergeRecording(const std::vector<std::filesystem::path>& folders);

} // namespace solverscope
