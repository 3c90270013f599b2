#pragma once

// The behaviour that every back end shares. A test program instantiates it with its variants.

#include "tests/support/systems.hpp"

#include <gtest/gtest.h>

#include <functional>
#include <optional>
#include <string>

namespace solverscope::test {

struct SolverUnderTest {
    std::string name;
    std::function<Solution(const Problem&, const Options&, bool record)> solve;
    std::vector<Format> formats = allValues<Format>();
    /// Gives a reason if this machine cannot run the variant.
    std::function<std::optional<std::string>()> unavailable = [] { return std::nullopt; };

    friend std::ostream& operator<<(std::ostream& out, const SolverUnderTest& variant) {
        return out << variant.name;
    }
};

/// What the Python controls do as well.
class CgPolicy : public testing::TestWithParam<SolverUnderTest> {
protected:
    void SetUp() override {
        if (const auto reason = GetParam().unavailable()) {
            GTEST_SKIP() << *reason;
        }
    }

    static Solution solve(const Problem& problem, const Options& options = {}) {
        return GetParam().solve(problem, options, false);
    }

    static const std::vector<Format>& formats() { return GetParam().formats; }
    static bool takes(Format format);
};

/// What only our own solvers do.
class Safeguards : public CgPolicy {};

/// Their multigrid, in the prepared scope or another.
class Multigrid : public CgPolicy {
protected:
    /// Solves with multigrid, and expects a passed gate.
    static Solution solveAndCheck(const Problem& problem, Options options = {});
};

inline std::string solverName(const testing::TestParamInfo<SolverUnderTest>& info) {
    return info.param.name;
}

/// Expects the work and the answer of referenceCg, and a passed gate.
void expectMatchesReference(const Problem& problem, const Options& options, const Solution& found);

} // namespace solverscope::test
