#pragma once

#include "profiler/model/plan.hpp"

#include <filesystem>

namespace solverscope {

/// Every path in the plan.
std::vector<std::string*> inputFiles(Plan& plan);

/// The plan of an evidence folder with paths that can be opened: the copies in the folder, or for
/// a file too large to copy, the one of that hash below `searched`. Throws Error.
Plan withInputsLocated(Plan stored, const std::filesystem::path& folder,
                       const std::vector<std::string>& searched);

} // namespace solverscope
