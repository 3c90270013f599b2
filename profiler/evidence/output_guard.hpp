#pragma once

// Checks that keep a command from overwriting data. Each throws Error, and resolves links and "..".

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace solverscope {

/// Refuses a place that an evidence folder keeps for its own files. Other names in such a folder
/// are free, and with `confirms`, so is the folder of its confirmation.
void requireOutsideEvidence(const std::filesystem::path& output, bool confirms = false);

/// Does the same, and also refuses a file that is one of `inputs`.
void requireSafeOutput(const std::filesystem::path& output, const std::vector<std::string>& inputs,
                       std::string_view remedy = "give --output another name");

/// Every path that a command line may mean: its program as PATH finds it, each word, and the parts
/// of a word such as --data=a.bin or the script of a shell.
std::vector<std::string> pathsNamedBy(const std::vector<std::string>& command);

} // namespace solverscope
