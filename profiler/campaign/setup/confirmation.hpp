#pragma once

#include "profiler/campaign/setup/rerun.hpp"

#include <filesystem>

namespace solverscope {

/// The configuration to confirm: of those that `wanted` allows, the one with the worst deciding
/// row. Throws Error if the evidence cannot be confirmed, or nothing matches.
Configuration configurationToConfirm(const Evidence& original, const Plan& wanted);

/// Sets up that configuration alone, with the original's programs, and in pairs if the original
/// was. `plan` is the original's with its inputs located. Throws Error.
CampaignSetup setUpConfirmation(const Evidence& original, Plan plan,
                                const Configuration& configuration, const RerunPrograms& given,
                                std::optional<double> timeLimitSeconds);

/// Throws Error if a confirmation of this folder has been declared.
void requireUnconfirmed(const std::filesystem::path& folder);

/// Records the confirmation in the original's folder, beside its evidence, before anything is
/// measured. Throws Error if there already is one.
void declareConfirmation(const std::filesystem::path& folder, const Campaign& confirming);

} // namespace solverscope
