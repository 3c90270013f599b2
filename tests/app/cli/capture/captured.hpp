#pragma once

#include "profiler/campaign/workers/worker_specs.hpp"
#include "profiler/trace/calls/counts.hpp"
#include "profiler/trace/file/trace_file.hpp"
#include "profiler/trace/health/health.hpp"
#include "tests/app/cli/cli.hpp"

#include <iostream>
#include <map>

namespace solverscope::test {

using CountsByName = std::map<std::string, std::int64_t>;

/// Runs `trace capture`, and tells all about it if the test fails.
class Captured {
public:
    explicit Captured(const Words& arguments)
        : outcome(cli(Words{"trace", "capture", "--output", file} + arguments)),
          trace(std::filesystem::exists(file) ? readTrace(file) : Trace()) {}

    ~Captured() {
        if (testing::Test::HasFailure()) {
            std::map<std::string, int> names;
            for (std::size_t i = 0; i < trace.events.size(); ++i) {
                ++names[trace.eventName(i).substr(0, 60)];
            }
            std::cout << "Exit code " << outcome.exitCode << '\n' << outcome.out << outcome.err;
            for (const auto& [name, count] : names) {
                std::cout << count << ' ' << name << '\n';
            }
        }
    }

    /// Those that are not zero, in a range or else in the whole trace; a missing one is -1.
    [[nodiscard]] CountsByName counts(const std::string& range = {}) const {
        const LifecycleCounts all =
            range.empty() ? countLifecycle(trace) : countInRange(trace, range).counts;
        CountsByName named;
        for (const Lifecycle what : allValues<Lifecycle>()) {
            if (all[what] != 0) {
                named[nameOf(what)] = all[what].value_or(-1);
            }
        }
        return named;
    }

    [[nodiscard]] Words problems() const {
        Words codes;
        for (const HealthProblem& problem : assessHealth(trace).problems) {
            codes.push_back(problem.code);
        }
        return codes;
    }

    TempDir dir;
    std::string file = dir / "t.sstrace";
    Outcome outcome;
    Trace trace;
};

inline std::string testProgram(const char* name) {
    return buildDir() / "bin/tests/programs" / name;
}

inline std::filesystem::path torchScript() {
    return sourceDir() / "tests/app/cli/capture/torch_program.py";
}

/// It exits with 77 where PyTorch has no GPU.
inline Words torchProgram(const std::string& scenario) {
    return {pythonWorker({}, std::nullopt).launch.command.front(), torchScript(), scenario};
}

} // namespace solverscope::test
