#pragma once

#include "profiler/campaign/workers/preloaded_workers.hpp"

#include <map>
#include <memory>

namespace solverscope {

/// The worker processes of one block. One that is dismissed starts again when it is needed.
class BlockWorkers {
public:
    /// `candidates` are all that the block will use.
    BlockWorkers(const CandidateRegistry& registry, PreloadedWorkers& preloaded,
                 const std::vector<std::string>& candidates);

    /// Starts every worker. One that fails is reported to whoever asks for it.
    void start();

    /// The candidate's running worker, holding this case. Throws WorkerFault.
    Worker& workerOf(const std::string& candidate, const LoadedCase& loaded);

    /// The same, for a caller that loads it.
    Worker& workerOf(const std::string& candidate);

    /// Kills the candidate's worker.
    void stop(const std::string& candidate);

    /// How many of the running workers have a GPU candidate.
    [[nodiscard]] int gpuProcesses() const;

    /// Those of the running workers.
    [[nodiscard]] std::vector<pid_t> processGroups() const;

    /// Asks each worker who it is. One that cannot say is left out, with a note.
    std::vector<WorkerIdentity> identities(std::vector<std::string>& notes);

private:
    struct Member {
        std::vector<std::string> candidates;
        std::unique_ptr<Worker> worker;
        const LoadedCase* loaded = nullptr;
        /// Why it did not start. It is not tried again, which could cost a timeout for each case.
        std::optional<std::string> startFault;
    };

    Member& memberOf(const std::string& candidate);
    void start(Member& member);
    Worker& runningWorker(Member& member);

    const CandidateRegistry& m_registry;
    PreloadedWorkers& m_preloaded;
    std::map<std::size_t, Member> m_members;
};

} // namespace solverscope
