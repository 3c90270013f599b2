#pragma once

#include "profiler/campaign/run/block_runner.hpp"
#include "profiler/evidence/writer.hpp"

namespace solverscope {

/// Without a time limit, the pairs go on for two minutes, or for kUsualPairs of each configuration
/// if those take longer.
inline constexpr double kUsualTimeLimitSeconds = 120;
inline constexpr int kUsualPairs = 20;

/// Whatever the time limit, an A/B ends after this many pairs.
inline constexpr int kMostPairs = 10'000;

/// Adds pairs of blocks to `done` until its verdict is clear or its time is up, and saves them
/// about once a second. Returns whether all their results were accepted. Throws Cancelled, after
/// saving the finished pairs, or Error.
bool runPairs(const Campaign& campaign, const Evidence& done, BlockRunner& runner,
              EvidenceWriter& writer, const ProgressSink& sink);

} // namespace solverscope
