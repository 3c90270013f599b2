#pragma once

#include "profiler/campaign/setup/cases.hpp"
#include "profiler/campaign/workers/loaded_code.hpp"
#include "profiler/protocol/channel.hpp"
#include "profiler/protocol/messages.hpp"
#include "profiler/system/child_process.hpp"

#include <chrono>
#include <functional>
#include <limits>
#include <map>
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
    std::map<std::string, Variant> variants; ///< Those that this process runs, by their names.
    bool throughMpi = false;                 ///< Whether the command starts with an MPI launcher.
};

/// A worker failed to start, refused, crashed, hung or sent an invalid reply. Do not use it again.
class WorkerFault : public Error {
public:
    using Error::Error;
};

/// A worker did not answer in time.
class WorkerTimeout : public WorkerFault {
public:
    using WorkerFault::WorkerFault;
};

struct Answer {
    Work work;
    std::vector<double> x;
    History history;
    std::optional<std::int64_t> peakBytes;
};

struct TimedCalls {
    TimeReply reply;
    double observedNs = 0; ///< From the request to the reply, by the coordinator's clock.
};

/// The coordinator's side of one worker process. Every member can throw WorkerFault or Cancelled.
/// A variant is asked for by its own name.
class Worker {
public:
    /// Starts the process and exchanges greetings.
    explicit Worker(const WorkerSpec& spec);

    /// Selects the constructor that starts the process without waiting for it.
    struct Ungreeted {};
    Worker(const WorkerSpec& spec, Ungreeted);
    void greet(const HelloRequest& hello);
    ~Worker();
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    void setTimeout(double seconds) { m_spec.timeoutSeconds = seconds; }
    /// No later request is waited for beyond this time from now.
    void setTimeLeft(double seconds) { m_latestDeadline = deadlineIn(seconds); }
    /// `handler` is called every few seconds while an answer is awaited.
    void setWaitHandler(std::function<void()> handler) { m_whileWaiting = std::move(handler); }

    [[nodiscard]] const std::vector<Candidate>& candidates() const { return m_candidates; }

    /// Replaces the worker's problem, and drops what it had prepared.
    void load(const LoadedCase& loaded);
    PrepareReply prepare(const Candidate& candidate, const Configuration& configuration,
                         const SolveOptions& options);
    /// Empty unless the prepared candidate accepts setTolerances().
    [[nodiscard]] std::optional<StoppingNorm> stoppingNorm(const std::string& candidate) const;
    void setTolerances(const std::string& candidate, double rtol, double atol);
    Answer solve(const std::string& candidate, bool history = false);
    TimedCalls time(TimeRequest request);
    void probe(ProbeRequest request);
    void update(UpdatedArray array, std::span<const double> content);
    double copyBytesPerSecond(const std::string& candidate);
    GpuStatus gpuStatus(const std::string& uuid);
    Identity identify();

    [[nodiscard]] CodeFiles loadedCode() const { return m_codeLog.filesOf(m_process); }
    [[nodiscard]] pid_t processGroup() const { return m_process.pid(); }

    /// The shortest time of any request other than `time`: an upper bound on the message overhead.
    [[nodiscard]] double latencyNs() const { return m_latencyNs; }

    [[nodiscard]] double lastRequestSeconds() const { return m_lastExchangeNs / 1e9; }

    /// Lets the worker exit by itself, which a collector inside it needs. Throws no WorkerFault.
    void finish();

private:
    using Clock = std::chrono::steady_clock;

    struct Exchange {
        int calls = 1;
        std::vector<Bytes> upload;
        std::span<std::byte> download;
    };

    [[nodiscard]] std::string offeredName(const std::string& candidate) const;
    [[nodiscard]] SettingValues allSettings(const std::string& candidate) const;
    template <class Expected>
    Expected ask(const Request& request, const Exchange& exchange = {1, {}, {}});
    void transact(const Request& request, const Exchange& exchange, Reply& reply);
    static Clock::time_point deadlineIn(double seconds);
    void allow(double seconds);
    void waitFor(int fd, short events);
    void collectErrors();
    [[nodiscard]] std::optional<std::string> waitForExit(double seconds);
    [[nodiscard]] std::string faultText(const std::string& what);
    [[noreturn]] void fail(const std::string& what);

    WorkerSpec m_spec;
    CodeLog m_codeLog;
    ChildProcess m_process;
    Channel m_channel;
    std::vector<Candidate> m_candidates;
    std::map<std::string, std::optional<StoppingNorm>> m_stoppingNorms;
    std::function<void()> m_whileWaiting;
    std::size_t m_unknowns = 0;
    Clock::time_point m_deadline;
    Clock::time_point m_latestDeadline = Clock::time_point::max();
    double m_lastExchangeNs = 0;
    double m_latencyNs = std::numeric_limits<double>::infinity();
    std::string m_errorTail;
    bool m_errorsOpen = true;
};

} // namespace solverscope
