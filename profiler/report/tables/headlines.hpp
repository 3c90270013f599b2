#pragma once

// Sentences computed from the data, so that no loss, failure or gap can be left out.

#include "profiler/analysis/ratios.hpp"

namespace solverscope {

/// A ratio of times as "2.9× faster" or "1.5× slower".
std::string speedText(double ratio);

/// Missing, damaged and contended blocks, and interruptions.
std::vector<std::string> conditionHeadlines(const Evidence& evidence);

/// The gate, and each candidate against each reference.
std::vector<std::string> resultHeadlines(const Evidence& evidence,
                                         const std::vector<RatioRow>& ratios);

/// One for each pair of candidates with ratios in which only one of them restarted.
std::vector<std::string> restartSentences(const std::vector<RatioRow>& ratios);

} // namespace solverscope
