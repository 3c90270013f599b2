#pragma once

#include "profiler/analysis/strict/comparison.hpp"
#include "profiler/report/table.hpp"

namespace solverscope {

/// The estimator, the hardware and the caveat in one line.
std::string strictCaption(const Comparison& comparison);

/// Such as "the set-up and 10 solves".
std::string judgedTimeText(const VerdictRules& rules);

/// Such as "1.021 [0.9843, 1.062]"; "–" without a ratio.
std::string ratioText(const StrictRow& row);

/// Every row with its verdict, and how its controls moved.
Table strictTable(const Comparison& comparison);

Table controlsTable(const Comparison& comparison);

/// Takes a confirmation together with the original.
Table pooledTable(const Comparison& comparison);

/// Takes a self-test.
Table noiseTable(const Comparison& comparison);

} // namespace solverscope
