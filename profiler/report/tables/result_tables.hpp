#pragma once

// The tables of what a campaign measured.

#include "profiler/analysis/ratios.hpp"
#include "profiler/model/audit.hpp"
#include "profiler/report/table.hpp"

namespace solverscope {

Table mediansTable(const Evidence& evidence, const std::vector<MedianRow>& rows);
Table ratiosTable(const Evidence& evidence, const std::vector<RatioRow>& ratios);
Table lossesTable(const Evidence& evidence, const std::vector<RatioRow>& ratios);
Table throughputTable(const Evidence& evidence);
Table rooflineTable(const Evidence& evidence);
Table lifecycleTable(const Evidence& evidence);
Table historyTable(const History& history);
Table historiesTable(const Evidence& evidence);
Table auditTable(const Campaign& campaign, const std::vector<AuditRow>& rows);

/// "70/73"; a count that was not reported is "–".
std::string workText(const Work& work);
Cell workCell(const MedianRow& row);

} // namespace solverscope
