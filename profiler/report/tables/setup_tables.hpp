#pragma once

// The tables of what a campaign was asked to do, and where.

#include "profiler/model/campaign.hpp"
#include "profiler/model/checkup.hpp"
#include "profiler/report/table.hpp"

namespace solverscope {

Table environmentTable(const Evidence& evidence);
Table identitiesTable(const Evidence& evidence);
Table settingsTable(const std::vector<Candidate>& candidates);
Table checkupTable(const std::vector<Check>& checks);
Table casesTable(const Evidence& evidence);
Table ineligibleTable(const Evidence& evidence);
Table candidatesTable(const std::vector<Candidate>& candidates);

} // namespace solverscope
