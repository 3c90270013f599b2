#include "profiler/campaign/commands/command_timer.hpp"

#include "profiler/capture/foreground.hpp"
#include "profiler/system/cancellation.hpp"
#include "profiler/system/files.hpp"
#include "profiler/system/installation.hpp"
#include "profiler/timer/timer_record.hpp"
#include "solverscope/error.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <fstream>

namespace solverscope {
namespace {

constexpr std::size_t kLastOutputBytes = 2000;
constexpr std::size_t kMostKeptOutputBytes = std::size_t{256} << 20;

/// Reads the output until the timer ends, and notes a failure if it does not end in time. Returns
/// the stdout, if the request keeps it.
std::string awaitRun(const ChildProcess& timer, const TimedLaunch& request, TimedRun& run,
                     const std::function<void()>& whileWaiting) {
    std::array<pollfd, 2> pipes{{{timer.output(), POLLIN}, {timer.errors(), POLLIN}}};
    std::string output;
    const std::int64_t startNs = monotonicNs();
    double nextReport = 1;
    for (;;) {
        throwIfCancelled();
        // A program's children may hold the pipes open, so their closing cannot be awaited.
        const bool ended = timer.ending().has_value();
        const bool open = pipes[0].fd >= 0 || pipes[1].fd >= 0;
        if (poll(pipes.data(), pipes.size(), ended ? 0 : open ? 100 : 1) == 0 && ended) {
            return output;
        }
        if (ended) {
            timer.signalGroup(SIGKILL);
        }
        for (pollfd& pipe : pipes) {
            const auto text = pipe.revents != 0 ? readAvailable(pipe.fd) : "";
            output += request.keepsOutput && pipe.fd == timer.output() ? text.value_or("") : "";
            run.lastOutput += text.value_or("");
            run.lastOutput.erase(0, std::max(run.lastOutput.size(), kLastOutputBytes) -
                                        kLastOutputBytes);
            pipe.fd = text ? pipe.fd : -1;
        }
        const double seconds = static_cast<double>(monotonicNs() - startNs) / 1e9;
        if (seconds > request.timeoutSeconds) {
            run.failure = fmt::format("did not end within {} s; --timeout allows more",
                                      request.timeoutSeconds);
        } else if (output.size() > kMostKeptOutputBytes) {
            run.failure = "wrote more than 256 MiB to stdout, which is too much to check";
        } else if (seconds > nextReport) {
            nextReport = seconds + 1;
            whileWaiting();
        }
        if (run.failure) {
            return {};
        }
    }
}

/// The time in which at least one of the ranges was open.
std::int64_t timeInRanges(std::vector<TimerRecord> records) {
    std::ranges::sort(records, {}, &TimerRecord::startNs);
    std::int64_t totalNs = 0;
    std::int64_t untilNs = 0;
    for (const TimerRecord& record : records) {
        if (record.kind == TimerRecord::Kind::Range && record.endNs > untilNs) {
            totalNs += record.endNs - std::max(record.startNs, untilNs);
            untilNs = record.endNs;
        }
    }
    return totalNs;
}

void takeRecords(TimedRun& run, const std::filesystem::path& file, const TimedLaunch& request) {
    std::vector<TimerRecord> records;
    std::ifstream stream(file, std::ios::binary);
    for (TimerRecord record; stream.read(reinterpret_cast<char*>(&record), sizeof record);) {
        records.push_back(record);
    }
    const auto whole = std::ranges::find_if(
        records, [](const TimerRecord& record) { return record.kind != TimerRecord::Kind::Range; });
    const int status = whole == records.end() ? 0 : static_cast<int>(whole->status);
    if (whole == records.end()) {
        run.failure = "ended, but its timer was killed or could not save the time";
    } else if (whole->kind == TimerRecord::Kind::NotStarted) {
        run.failure = fmt::format("could not be started: {}", std::strerror(status));
    } else if (status != 0) {
        run.failure = ProgramEnding{.status = WEXITSTATUS(status),
                                    .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0}
                          .text();
    } else {
        run.nanoseconds = request.range ? timeInRanges(records) : whole->endNs - whole->startNs;
        run.cpuNanoseconds = whole->cpuNs;
        run.peakBytes = whole->peakBytes;
        if (request.range && run.nanoseconds == 0) {
            run.failure = fmt::format("finished no NVTX range '{}'", *request.range);
        }
    }
}

void writeScratchFile(const std::filesystem::path& file, std::string_view bytes) {
    if (!(std::ofstream(file, std::ios::binary) << bytes << std::flush)) {
        throw Error(fmt::format("{}: cannot write it: {}", file.string(), std::strerror(errno)));
    }
}

} // namespace

CommandTimer::CommandTimer() : m_folder(makeTemporaryFolder("solverscope-command")) {}

CommandTimer::~CommandTimer() {
    std::error_code ignored;
    std::filesystem::remove_all(m_folder, ignored);
}

TimedRun CommandTimer::run(TimedLaunch request, const std::function<void()>& whileWaiting) const {
    const std::filesystem::path records = m_folder / "records";
    const std::filesystem::path output = m_folder / "output";
    writeScratchFile(records, {});
    Launch& launch = request.launch;
    launch.command.insert(launch.command.begin(), {helperPath("solverscope-run-timer"), records,
                                                   request.readsOutput ? output : "/dev/null"});
    // A command that is itself a campaign would otherwise wait for the locks that we hold for it.
    launch.environment["SOLVERSCOPE_LOCK_DIR"] = m_folder;
    if (request.range) {
        launch.environment["NVTX_INJECTION64_PATH"] = installedRangeTimer();
        launch.environment[kTimerFileVariable] = records;
        launch.environment[kTimedRangeVariable] = request.range;
    }
    TimedRun run;
    const std::string kept = awaitRun(ChildProcess(launch), request, run, whileWaiting);
    if (!run.failure) {
        takeRecords(run, records, request);
    }
    if (request.keepsOutput) {
        writeScratchFile(output, kept);
    }
    return run;
}

std::filesystem::path installedRangeTimer() {
    auto library = helperPath("libsolverscope-range-timer.so");
    if (!std::filesystem::exists(library)) {
        throw Error("this build cannot time an NVTX range: it needs the CUDA toolkit");
    }
    return library;
}

} // namespace solverscope
