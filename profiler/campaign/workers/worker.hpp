#pragma once

#include "profiler/campaign/setup/cases.hpp"
#include "profiler/campaign/workers/loaded_code.hpp"
#include "profiler/protocol/channel.hpp"
#include "profiler/protocol/messages.hpp"
#include "profiler/system/child_process.hpp"

#include <chrono>
#include <limits>
#include <string>
#include <vector>

namespace solverscope {

struct WorkerSpec {
    std::string name; ///< For messages and evidence; holds no path.
    Launch launch;
    HelloRequest hello;
    double timeoutSeconds = 120; ///< For each call of a solver, and for any other request.
    /// Whether the command accepts a list of CPUs, and the candidates to import on them.
    bool preloads = false;
    CodeFiles code; ///< What it had loaded when it described the plan's candidates.
};

/// A worker failed to start, refused, crashed, hung or sent an invalid reply. Do not use it again.
class WorkerFault : public Error {
public:
    using Error::Error;
};

struct Answer {
    Work work;
    std::vector<double> x;
    History history;
};

struct TimedCalls {
    TimeReply reply;
    double observedNs = 0; ///< From the request to the reply, by the coordinator's clock.
};

/// The coordinator's side of one worker process. Every member can throw WorkerFault or Cancelled.
class Worker {
public:
    /// Starts the process and exchanges greetings.
    explicit Worker(const WorkerSpec& spec);

    /// Selects the constructor that starts the process without waiting for it.
    struct Ungreeted {};
    Worker(const WorkerSpec& spec, Ungreeted);
    void greet(const HelloRequest& hello);

    [[nodiscard]] const std::vector<Candidate>& candidates() const { return m_candidates; }

    /// Replaces the worker's problem, and drops what it had prepared.
    void load(const LoadedCase& loaded);
    void prepare(const Candidate& candidate, const Configuration& configuration,
                 const Options& options);
    Answer solve(const std::string& candidate, bool history = false);
    TimedCalls time(const TimeRequest& request);
    void probe(const ProbeRequest& request);
    void update(UpdatedArray array, std::span<const double> content);
    double copyBytesPerSecond(const std::string& candidate);
    GpuStatus gpuStatus(const std::string& uuid);
    Identity identify();

    [[nodiscard]] CodeFiles loadedCode() const { return m_codeLog.filesOf(m_process); }
    [[nodiscard]] pid_t processGroup() const { return m_process.pid(); }

    /// The shortest time of any request other than `time`: an upper bound on the message overhead.
    [[nodiscard]] double latencyNs() const { return m_latencyNs; }

    /// Lets the worker exit by itself, which a collector inside it needs. Throws no WorkerFault.
    void finish();

private:
    using Clock = std::chrono::steady_clock;

    struct Exchange {
        int calls = 1;
        std::vector<Bytes> upload;
        std::span<std::byte> download;
    };

    template <class Expected>
    Expected ask(const Request& request, const Exchange& exchange = {1, {}, {}});
    void transact(const Request& request, const Exchange& exchange, Reply& reply);
    void allow(double seconds);
    void waitFor(int fd, short events);
    void collectErrors();
    [[nodiscard]] std::optional<std::string> waitForExit(double seconds);
    [[noreturn]] void fail(const std::string& what);

    WorkerSpec m_spec;
    CodeLog m_codeLog;
    ChildProcess m_process;
    Channel m_channel;
    std::vector<Candidate> m_candidates;
    std::size_t m_unknowns = 0;
    Clock::time_point m_deadline;
    double m_lastExchangeNs = 0;
    double m_latencyNs = std::numeric_limits<double>::infinity();
    std::string m_errorTail;
    bool m_errorsOpen = true;
};

} // namespace solverscope
