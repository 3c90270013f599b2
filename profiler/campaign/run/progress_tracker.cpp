#include "profiler/campaign/run/progress_tracker.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace solverscope {
namespace {

double secondsSince(std::chrono::steady_clock::time_point then) {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - then).count();
}

} // namespace

ProgressTracker::ProgressTracker(std::vector<Step> steps, ProgressSink sink)
    : m_sink(std::move(sink)) {
    insertSteps(std::move(steps));
}

void ProgressTracker::insertSteps(std::vector<Step> steps) {
    m_steps.insert(m_steps.begin() + static_cast<std::ptrdiff_t>(m_begun), steps.begin(),
                   steps.end());
}

void ProgressTracker::nextStep() {
    if (m_begun > 0) {
        const Step& finished = m_steps.at(m_begun - 1);
        for (const std::string& key : finished.keys) {
            m_averages[key].seconds += secondsSince(m_stepStart);
            m_averages[key].size += finished.size;
        }
    }
    ++m_begun;
    m_stepStart = Clock::now();
    m_activity.clear();
    m_stepSeconds.reset();
    repeat();
}

void ProgressTracker::describe(std::string activity, std::optional<double> secondsLeft) {
    m_activity = std::move(activity);
    if (secondsLeft) {
        m_stepSeconds = secondsSince(m_stepStart) + *secondsLeft;
    }
    if (secondsSince(m_lastReport) >= 0.25) {
        repeat();
    }
}

void ProgressTracker::announce(ProgressKind kind, std::string text) {
    m_sink({kind, std::move(text), m_latest.fraction, m_latest.secondsLeft});
}

std::optional<double> ProgressTracker::expectedSeconds(const Step& step) const {
    for (const std::string& key : step.keys) {
        if (const auto known = m_averages.find(key); known != m_averages.end()) {
            return step.size * known->second.seconds / known->second.size;
        }
    }
    const Step& running = m_steps.at(m_begun - 1);
    if (m_stepSeconds && step.keys.back() == running.keys.back()) {
        return step.size * *m_stepSeconds / running.size;
    }
    return std::nullopt;
}

void ProgressTracker::repeat() {
    m_lastReport = Clock::now();
    const Step& running = m_steps.at(m_begun - 1);
    m_latest.text = running.text + (m_activity.empty() ? "" : ", " + m_activity);
    if (const auto whole = m_stepSeconds ? m_stepSeconds : expectedSeconds(running)) {
        // A step that is far beyond its estimate is taken to need half as long again.
        const double spent = secondsSince(m_stepStart);
        double left = spent > 1.5 * *whole ? spent / 2 : std::max(*whole - spent, 0.0);
        if (m_stepSeconds && left >= 1) {
            m_latest.text += fmt::format("; {} left in this case", durationText(left));
        }
        for (std::size_t i = m_begun; i < m_steps.size(); ++i) {
            left += expectedSeconds(m_steps[i]).value_or(*whole);
        }
        const double elapsed = secondsSince(m_start);
        m_latest.secondsLeft = left;
        m_latest.fraction = std::clamp(elapsed / (elapsed + left), *m_latest.fraction, 0.99);
    }
    m_sink(m_latest);
}

} // namespace solverscope
