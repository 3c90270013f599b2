#pragma once

#include "profiler/campaign/workers/candidate_registry.hpp"

#include <deque>
#include <memory>

namespace solverscope {

/// Starts the workers of a campaign's blocks. Python takes seconds to import its frameworks, so
/// several blocks' processes do that side by side, while nothing is being timed, and then sleep
/// until their turn. They touch no GPU before it, and each still serves one block only.
class Reserve {
public:
    /// `blocks` is how many will ask.
    Reserve(const Roster& roster, std::size_t blocks);

    /// A fresh worker. Throws WorkerFault.
    std::unique_ptr<Worker> take(const WorkerSpec& spec);

private:
    void refill(std::size_t worker);

    const Roster& m_roster;
    std::size_t m_blocksLeft;
    std::deque<std::unique_ptr<Worker>> m_sleepers;
};

} // namespace solverscope
