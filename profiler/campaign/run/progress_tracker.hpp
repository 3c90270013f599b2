#pragma once

#include "profiler/protocol/progress.hpp"

#include <chrono>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace solverscope {

using ProgressSink = std::function<void(const ProgressEvent&)>;

/// One part of a campaign. Its keys go from the most specific to the most general. Its time is
/// estimated from the finished steps that share the first key that any of them has.
struct Step {
    std::string text;
    std::vector<std::string> keys;
};

/// Turns steps of very unequal length into a fraction and a time left.
class ProgressTracker {
public:
    ProgressTracker(std::vector<Step> steps, ProgressSink sink);

    void nextStep();
    void insertSteps(std::vector<Step> steps);
    /// How far the running step has come, from 0 to 1. Reported a few times a second at most.
    void within(double fraction);
    void announce(ProgressKind kind, std::string text);

private:
    using Clock = std::chrono::steady_clock;

    struct Average {
        double total = 0;
        int count = 0;
    };

    [[nodiscard]] std::optional<double> expectedSeconds(const Step& step) const;
    void report(double fraction);

    std::vector<Step> m_steps;
    ProgressSink m_sink;
    std::map<std::string, Average> m_averages;
    std::size_t m_begun = 0;
    Clock::time_point m_start = Clock::now();
    Clock::time_point m_stepStart;
    Clock::time_point m_lastReport;
    ProgressEvent m_latest{.fraction = 0};
};

} // namespace solverscope
