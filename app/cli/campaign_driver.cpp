#include "app/cli/campaign_driver.hpp"

#include "app/cli/verdicts.hpp"
#include "profiler/campaign/run/block_runner.hpp"
#include "profiler/campaign/run/campaign_runner.hpp"
#include "profiler/campaign/setup/confirmation.hpp"
#include "profiler/campaign/setup/programs.hpp"
#include "profiler/environment/host.hpp"
#include "profiler/evidence/reader.hpp"
#include "profiler/report/render/render.hpp"
#include "profiler/report/report.hpp"
#include "profiler/report/saved_reports.hpp"
#include "profiler/report/strict/strict_report.hpp"
#include "profiler/system/cancellation.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace solverscope {
namespace {

/// A user who lists a preconditioner that a library has too may expect the library to use it.
std::optional<std::string> ownPreconditionerWarning(const Plan& plan, const Candidate& candidate) {
    for (const std::string& listed : plan.preconditioners) {
        if (!candidate.variantOf && candidate.ownPreconditioner && listed != kNoPreconditioner &&
            std::ranges::count(candidate.preconditioners, listed) > 0) {
            return fmt::format("{0} keeps its own preconditioner, {1}; to add {2}, use --variant "
                               "{0}-{2}={0},preconditioner={2}",
                               candidate.name, *candidate.ownPreconditioner, listed);
        }
    }
    return std::nullopt;
}

EvidenceWriter openFolder(CampaignJob& job) {
    if (job.resumed) {
        return {job.folder, *job.resumed, timestamp()};
    }
    job.setup.campaign.labels.merge(job.labels);
    job.setup.campaign.programs = programsOf(job.setup);
    if (!job.setup.campaign.tuning) {
        measureCopyBandwidth(job.setup);
    }
    return {job.folder, job.setup.campaign, job.originalBlocks};
}

CampaignState fillFolder(const CampaignJob& job, MachineWatch& watch, EvidenceWriter& writer,
                         const ProgressSink& sink) {
    try {
        const CampaignState state = runCampaign(
            job.setup, job.resumed.value_or(Evidence{.originalBlocks = job.originalBlocks}), watch,
            writer, sink);
        if (state == CampaignState::Complete) {
            Evidence finished = readEvidence(job.folder);
            finished.state = state;
            writer.complete(savedReports(finished));
        } else {
            writer.setState(state);
        }
        return state;
    } catch (const Error& error) {
        throw resumable(error);
    }
}

} // namespace

ExitCode withProgress(const std::string& style,
                      const std::function<ExitCode(ProgressPrinter&)>& work) {
    ProgressPrinter printer(parseName<ProgressStyle>(style));
    cancelOnSignals();
    try {
        printer.show({ProgressKind::Progress, "Loading the cases and asking the workers", 0});
        return work(printer);
    } catch (const Error& error) {
        printer.show({ProgressKind::Failure, error.what()});
        if (parseName<ProgressStyle>(style) == ProgressStyle::Json) {
            return Unusable; // Every line of stderr stays JSON.
        }
        throw;
    }
}

Evidence measure(CampaignJob job, ProgressPrinter& printer) {
    const ProgressSink sink = [&](const ProgressEvent& event) { printer.show(event); };
    if (job.resumed && job.resumed->state == CampaignState::Complete) {
        sink({ProgressKind::Finished,
              fmt::format("The campaign in {} was already complete", job.folder.string()), 1});
        return *job.resumed;
    }
    for (const Candidate& candidate : job.setup.campaign.candidates) {
        if (candidate.unavailable) {
            sink({ProgressKind::Warning,
                  fmt::format("{} is left out: {}", candidate.name, *candidate.unavailable)});
        } else if (const auto warning =
                       ownPreconditionerWarning(job.setup.campaign.plan, candidate)) {
            sink({ProgressKind::Warning, *warning});
        }
    }
    MachineWatch watch(job.setup, sink);
    EvidenceWriter writer = openFolder(job);
    if (job.beforeMeasuring) {
        job.beforeMeasuring(job.setup.campaign);
    }
    const bool complete = fillFolder(job, watch, writer, sink) == CampaignState::Complete;
    const auto fraction = complete ? std::optional(1.0) : std::nullopt;
    sink(
        {ProgressKind::Saved, complete ? "Saved the reports" : "Saved the cancellation", fraction});
    sink({ProgressKind::Finished,
          fmt::format("{} {}",
                      complete ? "The evidence is in" : "Cancelled. The finished blocks are in",
                      job.folder.string()),
          fraction});
    return readEvidence(job.folder);
}

Labels parseLabels(const std::vector<std::string>& texts) {
    Labels labels;
    for (const std::string& text : texts) {
        const std::size_t equals = text.find('=');
        if (equals == 0 || equals == std::string::npos) {
            throw Error(fmt::format("--label takes KEY=VALUE, but got '{}'", text));
        }
        if (!labels.emplace(text.substr(0, equals), text.substr(equals + 1)).second) {
            throw Error(fmt::format("the label {} is given twice", text.substr(0, equals)));
        }
    }
    return labels;
}

Error resumable(const Error& error) {
    return Error(fmt::format("{}. The finished blocks are kept, and --resume continues from there",
                             error.what()));
}

std::filesystem::path confirmationFolder(const std::filesystem::path& folder,
                                         const CampaignArguments& arguments) {
    auto output = arguments.output.empty() ? insideFolder(folder, kConfirmationFolder)
                                           : std::filesystem::path(arguments.output);
    if (std::error_code error;
        !arguments.resume || !std::filesystem::exists(output / kManifestName, error)) {
        requireUnconfirmed(folder);
    }
    return output;
}

void printOutcome(const Evidence& evidence, OutputFormat format) {
    fmt::print("{}", format == OutputFormat::Json
                         ? comparisonJson(compareSides(evidence).value(), headlines(evidence),
                                          tracedDifferences(evidence))
                         : render(shortReport({&evidence, 1}), format));
}

ExitCode exitCodeOf(const Evidence& evidence) {
    if (const auto comparison = compareSides(evidence)) {
        return exitCodeOf(comparison->verdict);
    }
    return std::ranges::all_of(evidence.blocks, everythingAccepted) &&
                   std::ranges::all_of(evidence.captures, &Validation::accepted,
                                       &Capture::validation)
               ? Good
               : Negative;
}

} // namespace solverscope
