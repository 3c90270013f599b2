#pragma once

#include "profiler/campaign/workers/candidate_registry.hpp"

#include <deque>
#include <memory>

namespace solverscope {

/// Starts the workers of a campaign's blocks. Python takes seconds to import its frameworks, so
/// several blocks' processes do that side by side, while nothing is being timed, and then sleep
/// until their turn. They touch no GPU before it, and each still serves one block only.
class PreloadedWorkers {
public:
    /// `blocks` is the number of blocks that will take workers.
    PreloadedWorkers(const CandidateRegistry& registry, std::size_t blocks);

    std::unique_ptr<Worker> take(const WorkerSpec& spec);

private:
    void refill(std::size_t worker);

    const CandidateRegistry& m_registry;
    std::size_t m_blocksLeft;
    std::deque<std::unique_ptr<Worker>> m_waiting;
};

} // namespace solverscope
