#pragma once

#include "solverscope/files.hpp"

#include <fmt/ranges.h>

#include <chrono>
#include <functional>

namespace solverscope::test {

/// Sets up and solves three times, and prints the times and the iterations as JSON.
inline void printPlainTimes(const std::function<void()>& setUp, const std::function<int()>& solve,
                            const std::function<void()>& tearDown) {
    const auto milliseconds = [](const auto& work) {
        const auto start = std::chrono::steady_clock::now();
        work();
        return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
            .count();
    };
    std::vector<double> setups;
    std::vector<double> solves;
    int iterations = 0;
    for (int i = 0; i < 3; ++i) {
        setups.push_back(milliseconds(setUp));
        solves.push_back(milliseconds([&] { iterations = solve(); }));
        tearDown();
    }
    fmt::print(R"({{"setup_ms": {}, "solve_ms": {}, "iterations": {}}})", setups, solves,
               iterations);
}

} // namespace solverscope::test
