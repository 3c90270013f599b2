#pragma once

// Each command takes its parsed arguments, writes results to stdout and messages to stderr, and
// returns the exit code. Unusable input throws Error.

#include "app/cli/plan_arguments.hpp"
#include "profiler/campaign/setup/ab_setup.hpp"

#include <optional>
#include <string>
#include <vector>

namespace solverscope {

enum ExitCode : int {
    Good = 0,
    Negative = 1, ///< Not converged, a failed gate, a regression, failed verification and the like.
    Unusable = 2, ///< Input, usage or environment.
    Inconclusive = 3,
};

struct SolveArguments {
    SingleRowArguments row;
    std::optional<std::string> output;
    bool json = false;
};

/// An empty member means that its option was not given.
struct RuleArguments {
    std::optional<double> maxRegression;
    std::vector<std::string> gateOn;
    std::optional<bool> simultaneous;
    std::optional<std::string> basis;
    std::optional<std::string> phase;
    std::optional<int> solves;
};

/// run, tune, ab, confirm and replay each take some of these.
struct CampaignArguments {
    std::string original; ///< The evidence to confirm or replay.
    PlanArguments plan;
    SideCommands sides;
    std::optional<std::string> baselineVariant;
    std::optional<std::string> currentVariant;
    std::optional<std::string> baselineCommand;
    std::optional<std::string> currentCommand;
    std::optional<std::string> checkCommand;
    std::optional<std::string> range;
    std::optional<std::string> name;
    std::optional<double> timeLimitSeconds;
    std::optional<int> tracedRuns;
    std::vector<std::string> labels; ///< Each is KEY=VALUE.
    bool selfTest = false;
    std::optional<std::string> order;
    RuleArguments rules;
    std::vector<std::string> inputs;
    std::string output;
    bool resume = false;
    std::string progress = "auto";
    std::string format = "text";
    bool json = false;
};

struct CompareArguments {
    std::vector<std::string> baseline;
    std::vector<std::string> current;
    RuleArguments rules;
    std::string format = "text";
    bool json = false;
};

struct TrendArguments {
    std::vector<std::string> folders;
    std::optional<std::string> orderBy;
    std::optional<double> smallestChange;
    std::string format = "text";
    bool json = false;
};

struct VerifyArguments {
    std::string folder;
    bool json = false;
};

struct ReportArguments {
    std::vector<std::string> folders;
    std::optional<std::string> table;
    std::optional<std::string> reference;
    std::string format = "text";
};

/// For audit, candidates and doctor.
struct InspectionArguments {
    PlanArguments plan;
    bool json = false;
};

ExitCode solveCommand(const SolveArguments& arguments);
ExitCode runCommand(const CampaignArguments& arguments);
ExitCode tuneCommand(const CampaignArguments& arguments);
ExitCode abCommand(const CampaignArguments& arguments);
ExitCode confirmCommand(const CampaignArguments& arguments);
ExitCode replayCommand(const CampaignArguments& arguments);
ExitCode compareCommand(const CompareArguments& arguments);
ExitCode trendCommand(const TrendArguments& arguments);
ExitCode verifyCommand(const VerifyArguments& arguments);
ExitCode doctorCommand(const InspectionArguments& arguments);
ExitCode reportCommand(const ReportArguments& arguments);
ExitCode candidatesCommand(const InspectionArguments& arguments);
ExitCode auditCommand(const InspectionArguments& arguments);

/// Replaces this process with solverscope-gui, or throws Error.
[[noreturn]] void guiCommand(const std::vector<std::string>& arguments);

} // namespace solverscope
