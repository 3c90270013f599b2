#pragma once

#include "profiler/campaign/workers/preloaded_workers.hpp"

#include <map>
#include <memory>

namespace solverscope {

/// The worker processes of one block. A stopped worker starts again when it is needed.
class BlockWorkers {
public:
    /// `candidates` are all that the block will use. `whileWaiting` is each worker's wait handler.
    BlockWorkers(const CandidateRegistry& registry, PreloadedWorkers& preloaded,
                 const std::vector<std::string>& candidates,
                 std::function<void()> whileWaiting = {});

    /// Starts every worker. A failure to start is thrown later, by workerOf().
    void start();

    /// The candidate's running worker, holding this case. Throws WorkerFault.
    Worker& workerOf(const std::string& candidate, const LoadedCase& loaded);

    /// The same, but the caller loads the case.
    Worker& workerOf(const std::string& candidate);

    void stop(const std::string& candidate);
    /// Stops the workers that hold a case, and whose candidate wants a fresh process for the next.
    void stopOwnProcesses();
    [[nodiscard]] bool shareAProcess(const std::string& a, const std::string& b) const;

    /// How many of the running workers have a GPU candidate.
    [[nodiscard]] int gpuProcesses() const;

    [[nodiscard]] std::vector<pid_t> processGroups() const;

    /// Asks each worker for its identity. One that fails to answer is left out, with a note.
    std::vector<WorkerIdentity> identities(std::vector<std::string>& notes);

private:
    struct Slot {
        std::vector<std::string> candidates;
        std::unique_ptr<Worker> worker;
        const LoadedCase* loaded = nullptr;
        /// Why the worker did not start. Retrying could cost a timeout for each case.
        std::optional<std::string> startFault;
    };

    Slot& slotOf(const std::string& candidate);
    void start(Slot& slot);
    Worker& runningWorker(Slot& slot);

    const CandidateRegistry& m_registry;
    PreloadedWorkers& m_preloaded;
    std::function<void()> m_whileWaiting;
    std::map<std::size_t, Slot> m_slots;
};

} // namespace solverscope
