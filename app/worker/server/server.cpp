#include "app/worker/server/server.hpp"

#include "app/worker/server/process_memory.hpp"
#include "profiler/environment/host.hpp"
#include "profiler/protocol/payload.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>

namespace solverscope {

int takeOverStandardOutput() {
    const int replies = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    return replies;
}

int serveCoordinator(int replies, std::vector<std::unique_ptr<Backend>> backends,
                     GpuStatusSource gpuStatus) {
    try {
        std::signal(SIGPIPE, SIG_IGN);
        Channel channel(STDIN_FILENO, replies);
        Server(channel, std::move(backends), gpuStatus).serve();
        return 0;
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 2;
    }
}

Server::Server(Channel& channel, std::vector<std::unique_ptr<Backend>> backends,
               GpuStatusSource gpuStatus)
    : m_channel(channel), m_gpuStatus(gpuStatus), m_backends(std::move(backends)) {}

void Server::serve() {
    for (;;) {
        try {
            const Request request = decodeRequest(m_channel.readLine());
            m_outgoing.clear();
            const Reply reply =
                std::visit([this](const auto& known) { return answer(known); }, request);
            for (Backend* backend : m_open) {
                backend->rest();
            }
            m_channel.writeLine(encode(reply));
            m_channel.write(std::as_bytes(std::span(m_outgoing)));
        } catch (const ChannelClosed&) {
            return;
        } catch (const std::bad_alloc&) {
            m_channel.writeLine(encodeRefusal("out of host memory"));
        } catch (const std::exception& error) {
            m_channel.writeLine(encodeRefusal(error.what()));
        }
    }
}

Reply Server::answer(const HelloRequest& request) {
    HelloReply reply;
    for (const auto& backend : m_backends) {
        std::vector<Candidate> wanted = backend->candidates();
        std::erase_if(wanted, [&](const Candidate& candidate) {
            return request.candidates &&
                   std::ranges::count(*request.candidates, candidate.name) == 0;
        });
        if (wanted.empty()) {
            continue;
        }
        m_asked.push_back(backend.get());
        const auto unavailable = backend->open(request);
        if (!unavailable) {
            m_open.push_back(backend.get());
        }
        for (Candidate& candidate : wanted) {
            candidate.unavailable = unavailable;
            if (unavailable) {
                m_unavailable[candidate.name] = *unavailable;
            } else {
                m_entries[candidate.name] = {backend.get(), candidate.ownProcess};
            }
            reply.candidates.push_back(candidate);
        }
    }
    return reply;
}

void Server::dropRunners() {
    for (auto& [name, entry] : m_entries) {
        entry.runner.reset();
    }
}

Reply Server::answer(const LoadRequest& request) {
    dropRunners();
    m_problem = {};
    m_problem = allocateProblem(request);
    for (const auto piece : writableProblemBytes(m_problem)) {
        m_channel.read(piece);
    }
    for (Backend* backend : m_open) {
        backend->load(m_problem);
    }
    return LoadReply{sha256(problemBytes(m_problem))};
}

Reply Server::answer(const NearNullRequest& request) {
    if (request.count < 1 || request.count > kMostNearNullVectors) {
        throw Error(fmt::format("count has to be from 1 to {}", kMostNearNullVectors));
    }
    dropRunners();
    m_problem.a.nearNull.resize(m_problem.b.size() * request.count);
    m_channel.read(std::as_writable_bytes(std::span(m_problem.a.nearNull)));
    for (Backend* backend : m_open) {
        backend->load(m_problem);
    }
    return EmptyReply{};
}

Reply Server::answer(const PrepareRequest& request) {
    if (m_problem.b.empty()) {
        throw Error("no problem is loaded");
    }
    Entry& entry = entryOf(request.candidate);
    entry.runner.reset();
    entry.prepared = request;
    entry.runner = entry.backend->prepare(request);
    const auto nanoseconds =
        request.scope == Scope::Prepared ? std::optional(timeSetUp(entry)) : std::nullopt;
    PrepareReply reply = entry.runner->describe();
    reply.setupNanoseconds = nanoseconds;
    return reply;
}

std::int64_t Server::timeSetUp(Entry& entry) {
    entry.backend->fence();
    const auto start = std::chrono::steady_clock::now();
    try {
        entry.runner->setUp();
    } catch (...) {
        entry.runner.reset();
        throw;
    }
    entry.backend->fence();
    return std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count();
}

Reply Server::answer(const ToleranceRequest& request) {
    runnerOf(request.candidate).setTolerances(request.rtol, request.atol);
    return EmptyReply{};
}

Reply Server::answer(const SolveRequest& request) {
    Runner& runner = runnerOf(request.candidate);
    runner.poisonOutput();
    SolveReply reply;
    reply.work = runner.call(request.history ? &reply.history : nullptr);
    m_outgoing = runner.output();
    if (const Entry& entry = entryOf(request.candidate); entry.ownProcess) {
        reply.peakBytes = peakMemoryBytes() + entry.backend->otherPeakBytes();
    }
    return reply;
}

Reply Server::answer(const TimeRequest& request) {
    using Clock = std::chrono::steady_clock;
    Runner& runner = runnerOf(request.candidate);
    Entry& entry = entryOf(request.candidate);
    if (request.phase == TimedPhase::Setup) {
        if (entry.prepared.scope != Scope::Prepared) {
            throw Error("only the prepared scope has a set-up");
        }
        TimeReply reply;
        for (int i = -request.warmups; i < request.repetitions; ++i) {
            runner.tearDown();
            const std::int64_t nanoseconds = timeSetUp(entry);
            reply.nanoseconds += i < 0 ? 0 : nanoseconds;
        }
        return reply;
    }
    Backend& backend = *entry.backend;
    for (int i = 0; i < request.warmups; ++i) {
        runner.call(nullptr);
    }
    Work work;
    backend.fence();
    const Clock::time_point start = Clock::now();
    for (int i = 0; i < request.repetitions; ++i) {
        if (request.ranges) {
            backend.pushRange(kRepetitionRange);
        }
        work = runner.call(nullptr);
        if (request.ranges) {
            backend.popRange();
        }
    }
    backend.fence();
    return TimeReply{std::chrono::nanoseconds(Clock::now() - start).count(), work};
}

Reply Server::answer(const ProbeRequest& request) {
    runnerOf(request.candidate);
    if (request.part == Probe::Solve) {
        throw Error("solves are repeated by 'time', not by 'probe'");
    }
    const Entry& entry = entryOf(request.candidate);
    Backend& backend = *entry.backend;
    const std::function<void()> step = backend.probe(entry.prepared, request.part);
    for (int i = 0; i < request.warmups; ++i) {
        step();
    }
    backend.fence();
    for (int i = 0; i < request.repetitions; ++i) {
        backend.pushRange(kRepetitionRange);
        step();
        backend.popRange();
    }
    backend.fence();
    return EmptyReply{};
}

Reply Server::answer(const UpdateRequest& request) {
    m_channel.read(std::as_writable_bytes(
        std::span(request.array == UpdatedArray::B ? m_problem.b : m_problem.a.values)));
    for (Backend* backend : m_open) {
        backend->refresh();
    }
    for (auto& [name, entry] : m_entries) {
        if (entry.runner) {
            entry.runner->refresh(request.array);
        }
    }
    return EmptyReply{};
}

Reply Server::answer(const BandwidthRequest& request) {
    return BandwidthReply{entryOf(request.candidate).backend->copyBytesPerSecond()};
}

Reply Server::answer(const GpuStatusRequest& request) {
    if (m_gpuStatus == nullptr) {
        throw Error("this worker does not watch GPUs");
    }
    return m_gpuStatus(request.uuid);
}

Reply Server::answer(const IdentifyRequest&) {
    Identity identity = programIdentity();
    identity["cpus"] = fmt::format("{}", fmt::join(allowedCpus(), ","));
    for (const Backend* backend : m_asked) {
        identity.merge(backend->identity());
    }
    return IdentifyReply{identity};
}

Server::Entry& Server::entryOf(const std::string& candidate) {
    if (const auto reason = m_unavailable.find(candidate); reason != m_unavailable.end()) {
        throw Error(reason->second);
    }
    const auto entry = m_entries.find(candidate);
    if (entry == m_entries.end()) {
        throw Error(fmt::format("this worker has no candidate '{}'", candidate));
    }
    return entry->second;
}

Runner& Server::runnerOf(const std::string& candidate) {
    const auto& runner = entryOf(candidate).runner;
    if (!runner) {
        throw Error(fmt::format("{} is not prepared", candidate));
    }
    return *runner;
}

} // namespace solverscope
