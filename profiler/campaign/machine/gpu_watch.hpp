#pragma once

#include "profiler/campaign/run/progress_tracker.hpp"
#include "profiler/campaign/setup/campaign_setup.hpp"
#include "profiler/system/file_lock.hpp"

#include <memory>

namespace solverscope {

/// Keeps other campaigns off the GPU for as long as it lives, and looks at what else is there. It
/// does nothing for a campaign that uses no GPU. Commands are taken to use it, if there is one.
class GpuWatch {
public:
    /// Waits, saying so, while another campaign holds the GPU. Throws Cancelled or Error.
    GpuWatch(const CampaignSetup& setup, const ProgressSink& sink);

    /// Marks the block if the GPU is throttled, or has more compute processes than `ours`. If the
    /// GPU cannot be watched, the block gets a note instead.
    void observe(int ours, Block& block);

    /// The CPUs nearest to the GPU; none if that is unknown.
    [[nodiscard]] const std::vector<int>& nearCpus() const { return m_nearCpus; }

    /// The name, UUID and driver of the GPU, as far as they are known.
    [[nodiscard]] const Identity& identity() const { return m_identity; }

private:
    Identity m_identity;
    std::string m_uuid;
    std::vector<int> m_nearCpus;
    std::optional<FileLock> m_lock;
    std::unique_ptr<Worker> m_observer;
    std::optional<std::string> m_whyUnwatched;
};

} // namespace solverscope
