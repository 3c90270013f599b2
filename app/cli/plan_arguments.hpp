#pragma once

#include "profiler/campaign/setup/campaign_setup.hpp"

#include <optional>
#include <string>
#include <vector>

namespace solverscope {

/// The options that make or change a plan, as they were typed. An empty member was not given. Each
/// list entry may itself be a list with commas.
struct PlanArguments {
    std::optional<std::string> preset;
    std::optional<std::string> planFile;
    std::vector<std::string> cases;
    std::vector<std::string> candidates;
    std::vector<std::string> variants; ///< Each is one variant, commas and all.
    std::vector<std::string> settings; ///< SETTING=VALUE, for the one candidate of a single row.
    std::vector<std::string> scopes;
    std::vector<std::string> modes;
    std::vector<std::string> preconditioners;
    std::vector<std::string> fused;
    std::optional<std::string> algorithm;
    std::vector<std::string> rhs; ///< One file for all cases, or one for each.
    std::vector<std::string> x0;
    std::vector<std::string> nearNull;
    std::optional<double> rtol;
    std::optional<double> atol;
    std::optional<int> maxIterations;
    std::optional<int> residualRefresh;
    std::optional<std::string> seed;
    std::optional<int> passes;
    std::optional<std::string> rounds;
    std::optional<int> warmups;
    std::optional<int> repetitions;
    std::optional<int> threads;
    std::optional<std::string> cpus;
    std::optional<int> device;
    std::optional<double> timeoutSeconds;
    std::optional<bool> capture;
    bool history = false;
    bool noInputs = false;
    Programs programs;
};

/// The items of comma-separated lists. The name of an existing file is one item, commas and all.
std::vector<std::string> listItems(const std::vector<std::string>& lists);

/// In a list of files for each case, this stands for the case's default.
inline constexpr const char* kDefaultFile = "default";

std::vector<Variant> givenVariants(const PlanArguments& arguments);

/// `base` with every given option applied. Throws Error.
Plan applyArguments(Plan base, const PlanArguments& arguments);

/// Whether the options say what to measure, so that a stored plan is not needed.
bool namesPlan(const PlanArguments& arguments);

/// The plan of `run`: a preset, a file, the defaults around --cases, or else `quick`. A preset's
/// atol, maxiter and refresh hold only while all cases are published ones.
Plan campaignPlan(const PlanArguments& arguments);

/// The plan for resuming a stored campaign. Its atol, maxiter and refresh replace
/// the defaults and the preset's, which may have changed since it began.
Plan resumedPlan(const PlanArguments& arguments, const Plan& stored);

/// The options of a command that works on one case, one candidate and one configuration.
struct SingleRowArguments {
    std::string matrix;
    PlanArguments plan;
};

/// A setup with exactly one case, one candidate and one block. Throws Error if that cannot run.
CampaignSetup singleRowSetup(const SingleRowArguments& arguments,
                             const std::string& defaultCandidate);

} // namespace solverscope
