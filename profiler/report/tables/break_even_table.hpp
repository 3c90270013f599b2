#pragma once

#include "profiler/analysis/break_even.hpp"
#include "profiler/report/table.hpp"

namespace solverscope {

Table breakEvenTable(const Evidence& evidence);

std::string breakEvenCaption(const Evidence& evidence);

/// Such as "native wins for up to 2 solves, and amg wins from the third solve".
std::string breakEvenText(const BreakEven& lines);

/// One for each case, if the campaign compares solvers whose set-ups differ in kind.
std::vector<std::string> breakEvenHeadlines(const Evidence& evidence,
                                            const std::vector<MedianRow>& rows);

} // namespace solverscope
