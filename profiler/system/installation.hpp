#pragma once

#include <filesystem>
#include <string_view>

namespace solverscope {

std::filesystem::path installationRoot();

/// One of SolverScope's programs, such as "solverscope-worker". It may not have been built.
std::filesystem::path programPath(std::string_view name);

/// A file below lib/solverscope/. It may not have been built.
std::filesystem::path helperPath(std::string_view name);

/// A file below share/solverscope/, such as "samples".
std::filesystem::path dataPath(std::string_view name);

} // namespace solverscope
