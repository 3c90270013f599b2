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
    double size = 1; ///< Steps that share a key take time in proportion to this.
};

/// Turns steps of very unequal length into a fraction and a time left.
class ProgressTracker {
public:
    ProgressTracker(std::vector<Step> steps, ProgressSink sink);

    void nextStep();
    void insertSteps(std::vector<Step> steps);
    /// Says what the running step is doing, and how long it should still take. This is reported a
    /// few times a second at most.
    void describe(std::string activity, std::optional<double> secondsLeft = {});
    /// Reports the running step again, with the time left brought up to date.
    void repeat();
    void announce(ProgressKind kind, std::string text);

private:
    using Clock = std::chrono::steady_clock;

    struct Average {
        double seconds = 0;
        double size = 0;
    };

    [[nodiscard]] std::optional<double> expectedSeconds(const Step& step) const;

    std::vector<Step> m_steps;
    ProgressSink m_sink;
    std::map<std::string, Average> m_averages;
    std::size_t m_begun = 0;
    Clock::time_point m_start = Clock::now();
    Clock::time_point m_stepStart;
    Clock::time_point m_lastReport;
    std::string m_activity;
    std::optional<double> m_stepSeconds; ///< The running step's own estimate of its whole time.
    ProgressEvent m_latest{.fraction = 0};
};

} // namespace solverscope
