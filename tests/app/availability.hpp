#pragma once

#include "profiler/campaign/workers/candidate_registry.hpp"

#include <gtest/gtest.h>

namespace solverscope::test {

/// Why one of these candidates cannot run here; empty if all can.
inline std::optional<std::string> whyUnavailable(const std::vector<std::string>& candidates) {
    for (const std::string& name : candidates) {
        // One at a time, so that a missing GPU is found before PyTorch is imported.
        const CandidateRegistry registry = registerCandidates({.candidates = {name}}, {}, false);
        if (const auto& reason = registry.candidates.front().unavailable) {
            return name + ": " + *reason;
        }
    }
    return std::nullopt;
}

} // namespace solverscope::test

#define SKIP_UNLESS_AVAILABLE(...)                                                                 \
    if (const auto reason = ::solverscope::test::whyUnavailable({__VA_ARGS__}))                    \
    GTEST_SKIP() << *reason
