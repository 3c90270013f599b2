#pragma once

// The reports that are kept in an evidence folder.

#include "profiler/model/campaign.hpp"

#include <map>

namespace solverscope {

/// Their text by file name. It depends neither on the folder's name nor on its manifest's hash.
std::map<std::string, std::string> savedReports(const Evidence& evidence);

/// The first figure, flag or verdict in which the two JSON reports differ, if any. Wording, row
/// order and added columns may differ, as they do between releases.
std::optional<std::string> figureDifference(std::string_view saved, std::string_view recomputed);

} // namespace solverscope
