#include "tests/profiler/collector/capture.hpp"

#include "profiler/trace/health/health.hpp"
#include "tests/support/files.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <sstream>
#include <stdexcept>

#include <sys/wait.h>
#include <unistd.h>

namespace solverscope::test {

std::filesystem::path collectorLibrary() {
    return buildDir() / "lib" / "solverscope" / "libsolverscope-collector.so";
}

CapturedRun captureProgram(const std::string& program, const std::string& scenario,
                           RecordedExtras extras) {
    Recording recording(collectorLibrary(), extras);
    const std::string path = buildDir() / "bin" / "tests" / "programs" / program;
    const pid_t child = fork();
    if (child == 0) {
        for (const auto& [name, value] : recording.environment()) {
            setenv(name.c_str(), value.c_str(), 1);
        }
        alarm(60); // Survives exec, and turns a hang into a failure.
        execl(path.c_str(), path.c_str(), scenario.c_str(), nullptr);
        _exit(127);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child) {
        throw std::runtime_error("cannot run " + path);
    }
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), recording.collect()};
}

std::string listing(const Trace& trace) {
    constexpr std::array kKinds{"runtime", "driver",     "kernel",   "copy",
                                "memset",  "allocation", "release",  "range",
                                "mark",    "operation",  "function", "sample"};
    std::ostringstream text;
    text << trace.processes.size() << " processes, " << trace.events.size() << " events\n";
    for (const HealthProblem& problem : assessHealth(trace).problems) {
        text << problem.code << ": " << problem.message << '\n';
    }
    for (std::size_t i = 0; i < std::min<std::size_t>(trace.events.size(), 150); ++i) {
        const Event event = trace.events[i];
        text << event.startNs - trace.events.startsNs[0] << " +" << event.durationNs << ' '
             << kKinds.at(static_cast<std::size_t>(event.kind)) << ' ' << trace.eventName(i) << " #"
             << event.correlation << (event.failed ? " failed" : "");
        if (event.bytes != kUnknown) {
            text << ' ' << event.bytes << " B";
        }
        text << '\n';
    }
    return text.str();
}

} // namespace solverscope::test
