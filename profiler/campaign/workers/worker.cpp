#include "profiler/campaign/workers/worker.hpp"

#include "profiler/protocol/payload.hpp"
#include "profiler/system/cancellation.hpp"
#include "profiler/system/private_paths.hpp"

#include <fmt/core.h>
#include <poll.h>

#include <algorithm>
#include <array>
#include <csignal>

namespace solverscope {
namespace {

struct DeadlinePassed : std::exception {};

constexpr std::size_t kErrorTailBytes = 400;

ChildProcess startProcess(const Launch& launch) {
    // A worker that has died must show as a failed write, not end the coordinator.
    std::signal(SIGPIPE, SIG_IGN);
    try {
        return ChildProcess(launch);
    } catch (const Error& error) {
        throw WorkerFault(withoutPrivatePaths(error.what()));
    }
}

} // namespace

Worker::Worker(const WorkerSpec& spec) : Worker(spec, Ungreeted{}) {
    greet(spec.hello);
}

Worker::Worker(const WorkerSpec& spec, Ungreeted)
    : m_spec(spec), m_process(startProcess(m_codeLog.attachedTo(spec.launch))),
      m_channel(m_process.output(), m_process.input(),
                [this](int fd, short events) { waitFor(fd, events); }) {}

Worker::~Worker() {
    // A launcher that is killed outright leaves its ranks' shared memory and sockets behind.
    if (m_spec.throughMpi) {
        m_process.closeInput();
        for (int waits = 0; waits < 500 && !m_process.ending(); ++waits) {
            if (waits == (cancellationSignal() != 0 ? 0 : 50)) {
                m_process.signalGroup(SIGTERM); // The ranks are busy, and have not seen the end.
            }
            poll(nullptr, 0, 10);
        }
    }
}

void Worker::greet(const HelloRequest& hello) {
    HelloReply reply = ask<HelloReply>(hello);
    if (reply.protocol < 1 || reply.protocol > kProtocolVersion) {
        fail(fmt::format("speaks protocol version {}, and this SolverScope speaks up to {}",
                         reply.protocol, kProtocolVersion));
    }
    m_candidates = std::move(reply.candidates);
    for (Candidate& candidate : m_candidates) {
        candidate.variantOf.reset();
        candidate.chosen.clear();
        candidate.references.clear();
        for (SettingSpec& spec : candidate.settings) {
            spec.description = withoutPrivatePaths(spec.description);
        }
        candidate.description = withoutPrivatePaths(candidate.description);
        if (candidate.unavailable) {
            candidate.unavailable = withoutPrivatePaths(*candidate.unavailable);
        }
        for (Caveat& caveat : candidate.caveats) {
            caveat.text = withoutPrivatePaths(caveat.text);
        }
    }
}

void Worker::load(const LoadedCase& loaded) {
    const auto reply =
        ask<LoadReply>(describeProblem(loaded.problem), {.upload = problemBytes(loaded.problem)});
    if (reply.sha256 && *reply.sha256 != loaded.info.inputHash) {
        fail("did not receive the bytes that were sent: the input hashes differ");
    }
    if (const Matrix& a = loaded.problem.a;
        !a.nearNull.empty() && std::ranges::any_of(m_candidates, &Candidate::takesNearNull)) {
        ask<EmptyReply>(NearNullRequest{a.nearNullCount()},
                        {.upload = {std::as_bytes(std::span(a.nearNull))}});
    }
    m_unknowns = loaded.problem.b.size();
}

std::string Worker::offeredName(const std::string& candidate) const {
    const auto variant = m_spec.variants.find(candidate);
    return variant == m_spec.variants.end() ? candidate : variant->second.candidate;
}

SettingValues Worker::allSettings(const std::string& candidate) const {
    const auto variant = m_spec.variants.find(candidate);
    SettingValues values =
        variant == m_spec.variants.end() ? SettingValues{} : variant->second.settings;
    values.erase(kPreconditionerSetting);
    // The defaults are this process's own, and never those in stored evidence.
    const auto offer = std::ranges::find(m_candidates, offeredName(candidate), &Candidate::name);
    if (offer != m_candidates.end()) {
        for (const SettingSpec& spec : offer->settings) {
            values.emplace(spec.name, spec.defaultValue);
        }
    }
    return values;
}

PrepareReply Worker::prepare(const Candidate& candidate, const Configuration& configuration,
                             const SolveOptions& options) {
    PrepareRequest request{.candidate = offeredName(candidate.name),
                           .scope = configuration.scope,
                           .mode = candidate.modes.empty() ? std::nullopt : configuration.mode,
                           .fused = candidate.fusable ? configuration.fused : std::nullopt,
                           .options = options,
                           .settings = allSettings(candidate.name)};
    request.options.preconditioner = candidate.ownPreconditioner.value_or(options.preconditioner);
    auto reply = ask<PrepareReply>(request);
    reply.recipe = withoutPrivatePaths(reply.recipe);
    m_stoppingNorms[candidate.name] = reply.stoppingNorm;
    return reply;
}

std::optional<StoppingNorm> Worker::stoppingNorm(const std::string& candidate) const {
    const auto norm = m_stoppingNorms.find(candidate);
    return norm == m_stoppingNorms.end() ? std::nullopt : norm->second;
}

void Worker::setTolerances(const std::string& candidate, double rtol, double atol) {
    ask<EmptyReply>(ToleranceRequest{offeredName(candidate), rtol, atol});
}

Answer Worker::solve(const std::string& candidate, bool history) {
    std::vector<double> x(m_unknowns);
    auto reply = ask<SolveReply>(SolveRequest{offeredName(candidate), history},
                                 {.download = std::as_writable_bytes(std::span(x))});
    if (reply.work.reason) {
        reply.work.reason = withoutPrivatePaths(reply.work.reason->substr(0, 2000));
    }
    return {reply.work, std::move(x), reply.history, reply.peakBytes};
}

TimedCalls Worker::time(TimeRequest request) {
    request.candidate = offeredName(request.candidate);
    const auto reply = ask<TimeReply>(request, {.calls = request.warmups + request.repetitions});
    // A worker's time cannot exceed the coordinator's. The slack allows for another machine's
    // clock.
    const double possible = 1.01 * m_lastExchangeNs + 1e6;
    if (reply.nanoseconds <= 0 || static_cast<double>(reply.nanoseconds) > possible) {
        fail(fmt::format("reported an impossible time of {} ns", reply.nanoseconds));
    }
    return {reply, m_lastExchangeNs};
}

void Worker::probe(ProbeRequest request) {
    request.candidate = offeredName(request.candidate);
    ask<EmptyReply>(request, {.calls = request.warmups + request.repetitions});
}

void Worker::update(UpdatedArray array, std::span<const double> content) {
    ask<EmptyReply>(UpdateRequest{array}, {.upload = {std::as_bytes(content)}});
}

double Worker::copyBytesPerSecond(const std::string& candidate) {
    return ask<BandwidthReply>(BandwidthRequest{candidate}).bytesPerSecond;
}

GpuStatus Worker::gpuStatus(const std::string& uuid) {
    return ask<GpuStatus>(GpuStatusRequest{uuid});
}

Identity Worker::identify() {
    Identity identity = ask<IdentifyReply>(IdentifyRequest{}).identity;
    for (auto& [name, value] : identity) {
        value = withoutPrivatePaths(value);
    }
    return identity;
}

void Worker::finish() {
    m_process.signalGroup(SIGCONT);
    m_process.closeInput();
    static_cast<void>(waitForExit(m_spec.timeoutSeconds));
}

template <class Expected>
Expected Worker::ask(const Request& request, const Exchange& exchange) {
    // Thread pools spin for a while after their work. With several threads they would take CPUs
    // from the next worker, so a worker is then stopped whenever it has not been asked anything.
    // MPI ranks are beyond the reach of that signal, and go to sleep by themselves.
    const bool spins = m_spec.hello.threads > 1 && !m_spec.throughMpi;
    if (spins) {
        m_process.signalGroup(SIGCONT);
    }
    Reply reply = Expected{};
    const auto start = Clock::now();
    transact(request, exchange, reply);
    m_lastExchangeNs = std::chrono::duration<double, std::nano>(Clock::now() - start).count();
    if (!std::holds_alternative<TimeRequest>(request)) {
        m_latencyNs = std::min(m_latencyNs, m_lastExchangeNs);
    }
    if (spins) {
        m_process.signalGroup(SIGSTOP);
    }
    return std::get<Expected>(std::move(reply));
}

void Worker::transact(const Request& request, const Exchange& exchange, Reply& reply) {
    const char* op = std::visit([](const auto& message) { return message.kOp; }, request);
    const double seconds = m_spec.timeoutSeconds * exchange.calls;
    allow(seconds);
    std::optional<std::string> refusal;
    try {
        m_channel.writeLine(encode(request));
        for (const Bytes piece : exchange.upload) {
            m_channel.write(piece);
        }
        refusal = decodeReply(m_channel.readLine(), reply);
        if (!refusal) {
            m_channel.read(exchange.download);
        }
    } catch (const DeadlinePassed&) {
        throw WorkerTimeout(faultText(
            fmt::format("hung, or is slower than --timeout allows: no answer to '{}' within {} s",
                        op, seconds)));
    } catch (const ChannelClosed&) {
        fail(fmt::format("{} during '{}'", waitForExit(2).value_or("closed its output"), op));
    } catch (const Error& error) {
        fail(fmt::format("sent an invalid reply to '{}': {}", op, error.what()));
    }
    if (refusal) {
        throw WorkerFault(withoutPrivatePaths(refusal->substr(0, 8000)).substr(0, 2000));
    }
}

Worker::Clock::time_point Worker::deadlineIn(double seconds) {
    return Clock::now() + std::chrono::duration_cast<Clock::duration>(
                              std::chrono::duration<double>(std::min(seconds, 1e9)));
}

void Worker::allow(double seconds) {
    m_deadline = std::min(deadlineIn(seconds), m_latestDeadline);
}

void Worker::waitFor(int fd, short events) {
    for (;;) {
        throwIfCancelled();
        const auto left =
            std::chrono::ceil<std::chrono::milliseconds>(m_deadline - Clock::now()).count();
        if (left <= 0) {
            throw DeadlinePassed();
        }
        std::array<pollfd, 3> watched{{{fd, events, 0},
                                       {m_errorsOpen ? m_process.errors() : -1, POLLIN, 0},
                                       {cancellationDescriptor(), POLLIN, 0}}};
        const auto milliseconds = static_cast<int>(std::min<long>(left, 5000));
        if (poll(watched.data(), watched.size(), milliseconds) == 0 && m_whileWaiting) {
            m_whileWaiting();
        }
        if (watched[1].revents != 0) {
            collectErrors();
        }
        if (watched[0].revents != 0) {
            return;
        }
    }
}

void Worker::collectErrors() {
    std::array<char, 65536> chunk;
    const ssize_t count = read(m_process.errors(), chunk.data(), chunk.size());
    m_errorsOpen = count != 0;
    m_errorTail.append(chunk.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    m_errorTail.erase(0, m_errorTail.size() - std::min(m_errorTail.size(), 8 * kErrorTailBytes));
}

std::optional<std::string> Worker::waitForExit(double seconds) {
    allow(seconds);
    while (!m_process.ending() && Clock::now() < m_deadline) {
        throwIfCancelled();
        collectErrors();
        poll(nullptr, 0, 2);
    }
    return m_process.ending();
}

void Worker::fail(const std::string& what) {
    throw WorkerFault(faultText(what));
}

std::string Worker::faultText(const std::string& what) {
    collectErrors();
    std::string tail = withoutPrivatePaths(m_errorTail);
    tail.erase(tail.find_last_not_of(" \r\n") + 1);
    tail.erase(
        0, std::max(tail.rfind('\n') + 1, tail.size() - std::min(tail.size(), kErrorTailBytes)));
    return fmt::format("the worker '{}' {}{}{}", m_spec.name, withoutPrivatePaths(what),
                       tail.empty() ? "" : "; its last output: ", tail);
}

} // namespace solverscope
