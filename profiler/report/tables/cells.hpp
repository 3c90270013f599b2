#pragma once

#include "profiler/analysis/estimators.hpp"
#include "profiler/analysis/row_key.hpp"
#include "profiler/analysis/traces/wording.hpp"
#include "profiler/report/table.hpp"

namespace solverscope {

/// The columns that name a row, then `others`.
std::vector<Metric> afterKeyColumns(std::initializer_list<Metric> others);
std::vector<Cell> afterKeyCells(const RowKey& key, std::initializer_list<Cell> others);

/// Missing if there are none.
Cell sentences(const std::vector<std::string>& problems);
Cell spreadCell(const std::optional<Spread>& spread, double Spread::* part);
Cell megabytesCell(std::optional<std::int64_t> bytes);

using wording::counted;

} // namespace solverscope
