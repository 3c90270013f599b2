#pragma once

// How each row's time has developed over many evidence folders.

#include "profiler/analysis/strict/comparison.hpp"

namespace solverscope {

/// What an A/B of two builds or commands adds to its point, whose time is that of side B.
struct TrendBaseline {
    double timeMs = 0;
    double ratio = 1;    ///< B/A.
    bool proven = false; ///< Whether the interval on B/A leaves out 1.
    std::string aHash;   ///< Of the two programs.
    std::string bHash;
};

struct TrendPoint {
    std::size_t run = 0;
    Spread timeMs;
    std::optional<TrendBaseline> baseline;
    /// Set at the first point after a change: the new level over the old.
    std::optional<double> change;
};

struct TrendFailure {
    std::size_t run = 0;
    std::vector<std::string> problems;
};

/// One row with one input, on one kind of hardware.
struct TrendSeries {
    RowKey key;
    Role role = Role::Native;
    Device device = Device::Cpu;
    std::string hardware;
    std::string input; ///< The system and its tolerances, or a command's timed range.
    std::vector<TrendPoint> points;
    std::vector<TrendFailure> failures;
};

inline constexpr double kUsualSmallestChange = 0.05;

struct Trend {
    std::vector<const Evidence*> runs; ///< In order. A point's `run` is an index into these.
    std::vector<TrendSeries> series;
    double smallestChange = kUsualSmallestChange; ///< As a fraction.
};

enum class RunOrder { ByStart, AsGiven };

/// The folders must outlive the result.
Trend trendOf(std::span<const Evidence> folders, double smallestChange = kUsualSmallestChange,
              RunOrder order = RunOrder::ByStart);

} // namespace solverscope
