#pragma once

// Runs a campaign into an evidence folder, for every command that measures.

#include "app/cli/commands.hpp"
#include "app/cli/progress_printer.hpp"
#include "profiler/report/render/render.hpp"

#include <functional>

namespace solverscope {

/// Runs `work` with a printer that also reports any Error. From here on, a signal cancels the work.
ExitCode withProgress(const std::string& style,
                      const std::function<ExitCode(ProgressPrinter&)>& work);

struct CampaignJob {
    CampaignSetup setup;
    std::filesystem::path folder;
    std::optional<Evidence> resumed;   ///< What the folder already holds.
    std::vector<Block> originalBlocks; ///< For a new confirmation.
    Labels labels;                     ///< For a new campaign.
    /// Called once the plan is saved, before anything is measured.
    std::function<void(const Campaign&)> beforeMeasuring;
};

/// Returns the evidence as read back from disk. It is complete unless the user cancelled.
Evidence measure(CampaignJob job, ProgressPrinter& printer);

/// Throws Error unless each text is KEY=VALUE, with a key of its own.
Labels parseLabels(const std::vector<std::string>& texts);

/// Adds the advice to use --resume.
Error resumable(const Error& error);

/// Where the confirmation of `folder` goes. Throws Error if one was declared, and the arguments do
/// not resume it.
std::filesystem::path confirmationFolder(const std::filesystem::path& folder,
                                         const CampaignArguments& arguments);

/// Prints the main tables, or an A/B's verdicts as JSON.
void printOutcome(const Evidence& evidence, OutputFormat format);

/// An A/B's verdict; otherwise whether every result was accepted.
ExitCode exitCodeOf(const Evidence& evidence);

} // namespace solverscope
