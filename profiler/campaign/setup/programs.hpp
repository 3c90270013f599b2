#pragma once

#include "profiler/campaign/setup/campaign_setup.hpp"

namespace solverscope {

/// Finds a program as execvp does. Empty if there is none that can be run.
std::optional<std::string> findProgram(const std::string& name);

/// The programs that the campaign will run. Throws Error if one cannot be read.
std::vector<Program> programsOf(const CampaignSetup& setup);

/// Empty if one of `others` is the same build on the same side. Otherwise it says what differs.
std::optional<std::string> differenceFromAll(const Program& program,
                                             const std::vector<Program>& others);

/// Throws Error if a worker of the block has loaded other code than it had in an earlier block that
/// this one is pooled with. This covers what workers load only once they solve.
void requireSameCode(const Block& block, const std::vector<Block>& earlier);

/// Throws Error unless the set-up has the CPU, the GPU and the programs of `stored`, so that their
/// samples may be pooled. It may use fewer programs.
void requireSameSetUp(const CampaignSetup& setup, const Evidence& stored);

} // namespace solverscope
