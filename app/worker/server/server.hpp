#pragma once

#include "app/worker/server/backend.hpp"
#include "profiler/protocol/channel.hpp"

#include <map>
#include <memory>
#include <vector>

namespace solverscope {

/// Answers a GpuStatusRequest, which needs no back end to be open.
using GpuStatusSource = GpuStatus (*)(const std::string& uuid);

/// Returns a descriptor for the replies, and sends whatever else the process prints to stderr, so
/// that a library that prints cannot garble them.
int takeOverStandardOutput();

/// Serves the coordinator on stdin and `replies`, and returns the exit code.
int serveCoordinator(int replies, std::vector<std::unique_ptr<Backend>> backends,
                     GpuStatusSource gpuStatus = nullptr);

class Server {
public:
    Server(Channel& channel, std::vector<std::unique_ptr<Backend>> backends,
           GpuStatusSource gpuStatus);

    /// Answers requests until the coordinator closes the channel.
    void serve();

private:
    struct Entry {
        Backend* backend = nullptr;
        bool ownProcess = false;
        PrepareRequest prepared;
        std::unique_ptr<Runner> runner;
    };

    Reply answer(const HelloRequest& request);
    Reply answer(const LoadRequest& request);
    Reply answer(const NearNullRequest& request);
    Reply answer(const PrepareRequest& request);
    Reply answer(const ToleranceRequest& request);
    Reply answer(const SolveRequest& request);
    Reply answer(const TimeRequest& request);
    Reply answer(const ProbeRequest& request);
    Reply answer(const UpdateRequest& request);
    Reply answer(const BandwidthRequest& request);
    Reply answer(const GpuStatusRequest& request);
    Reply answer(const IdentifyRequest& request);

    /// They refer to the loaded problem, so they have to go before it changes.
    void dropRunners();

    static std::int64_t timeSetUp(Entry& entry);
    Entry& entryOf(const std::string& candidate);
    Runner& runnerOf(const std::string& candidate);

    Channel& m_channel;
    GpuStatusSource m_gpuStatus;
    // Runners refer to the problem and the back ends, so they come last and are destroyed first.
    Problem m_problem;
    std::vector<std::unique_ptr<Backend>> m_backends;
    std::vector<Backend*> m_asked; ///< Includes those that failed to open, for their build details.
    std::vector<Backend*> m_open;
    std::map<std::string, std::string> m_unavailable; ///< The reason, by candidate.
    std::map<std::string, Entry> m_entries;
    std::vector<double> m_outgoing; ///< Sent after the next reply.
};

} // namespace solverscope
