#include "profiler/campaign/run/progress_tracker.hpp"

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
    for (Step& step : steps) {
        step.keys.emplace_back(); // The last key is empty, and matches every step.
    }
    m_steps.insert(m_steps.begin() + static_cast<std::ptrdiff_t>(m_begun), steps.begin(),
                   steps.end());
}

void ProgressTracker::nextStep() {
    if (m_begun > 0) {
        for (const std::string& key : m_steps.at(m_begun - 1).keys) {
            m_averages[key].total += secondsSince(m_stepStart);
            m_averages[key].count += 1;
        }
    }
    m_latest.text = m_steps.at(m_begun++).text;
    m_stepStart = Clock::now();
    report(0);
}

void ProgressTracker::within(double fraction) {
    if (secondsSince(m_lastReport) >= 0.25) {
        report(fraction);
    }
}

void ProgressTracker::announce(ProgressKind kind, std::string text) {
    m_sink({kind, std::move(text), m_latest.fraction, m_latest.secondsLeft});
}

std::optional<double> ProgressTracker::expectedSeconds(const Step& step) const {
    for (const std::string& key : step.keys) {
        if (const auto known = m_averages.find(key); known != m_averages.end()) {
            return known->second.total / known->second.count;
        }
    }
    return std::nullopt;
}

void ProgressTracker::report(double fraction) {
    m_lastReport = Clock::now();
    if (const auto expected = expectedSeconds(m_steps[m_begun - 1])) {
        const double spent = secondsSince(m_stepStart);
        const double current = fraction > 0.1 ? spent / fraction : std::max(*expected, spent);
        double left = current - spent;
        for (std::size_t i = m_begun; i < m_steps.size(); ++i) {
            left += *expectedSeconds(m_steps[i]);
        }
        const double elapsed = secondsSince(m_start);
        m_latest.secondsLeft = left;
        m_latest.fraction = std::max(*m_latest.fraction, elapsed / (elapsed + left));
    }
    m_sink(m_latest);
}

} // namespace solverscope
