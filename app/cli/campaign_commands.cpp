// The commands that measure into an evidence folder.

#include "app/cli/campaign_driver.hpp"

#include "app/cli/ab_arguments.hpp"
#include "app/cli/outputs.hpp"
#include "profiler/analysis/strict/sides.hpp"
#include "profiler/campaign/setup/confirmation.hpp"
#include "profiler/campaign/setup/programs.hpp"
#include "profiler/evidence/inputs.hpp"
#include "profiler/evidence/output_guard.hpp"
#include "profiler/evidence/reader.hpp"
#include "profiler/evidence/writer.hpp"
#include "profiler/report/render/render.hpp"
#include "profiler/report/report.hpp"
#include "profiler/report/tables/cross_tables.hpp"
#include "profiler/system/files.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace solverscope {
namespace {

/// A rerun's --variant only supplies the text settings of a stored variant.
Plan applyToStored(Plan stored, PlanArguments arguments) {
    arguments.variants.clear();
    return applyArguments(std::move(stored), arguments);
}

CampaignSetup storedSetup(const Campaign& stored, const std::filesystem::path& folder,
                          const CampaignArguments& arguments) {
    const Plan plan =
        applyToStored(withInputsLocated(stored.plan, folder, arguments.inputs), arguments.plan);
    return setUpRerun(stored, plan, givenPrograms(arguments));
}

/// Resuming a folder without a manifest starts the campaign afresh.
CampaignJob jobIn(const std::filesystem::path& folder, const CampaignArguments& arguments,
                  bool confirms = false) {
    CampaignJob job;
    job.folder = folder;
    job.labels = parseLabels(arguments.labels);
    if (std::error_code error;
        arguments.resume && std::filesystem::exists(folder / kManifestName, error)) {
        job.resumed = readEvidence(folder);
        requireUndamaged(*job.resumed);
    } else {
        requireUnusedFolder(folder);
        requireOutsideEvidence(folder, confirms);
    }
    return job;
}

/// Checks that the setup matches the stored campaign, and adopts that campaign.
void continueStored(CampaignSetup& setup, const Evidence& found,
                    const CampaignArguments& arguments) {
    const Campaign& stored = found.campaign;
    adoptCampaign(setup, stored);
    if (stored.ab && designFrom(*stored.ab, arguments) != *stored.ab) {
        throw Error("the order and the rules of an A/B are fixed before it starts; 'compare' "
                    "judges its samples by other rules");
    }
    requireSameSetUp(setup, found);
    setup.campaign = stored;
}

ExitCode measureOrResume(const CampaignArguments& arguments, bool ab, ProgressPrinter& printer) {
    const OutputFormat format = outputFormat(arguments.format, arguments.json);
    CampaignJob job = jobIn(arguments.output, arguments);
    if (job.resumed && job.resumed->campaign.ab.has_value() != ab) {
        throw Error(
            fmt::format("{}: 'solverscope {}' began this campaign; resume it with that command",
                        arguments.output, ab ? "run" : "ab"));
    }
    if (job.resumed && !namesWorkload(arguments)) {
        job.setup = storedSetup(job.resumed->campaign, job.folder, arguments);
    } else if (arguments.resume && !namesWorkload(arguments)) {
        throw Error(
            fmt::format("{}: it holds no plan to resume; repeat the whole command with --resume",
                        arguments.output));
    } else if (ab) {
        job.setup = abSetup(arguments, job.resumed ? &job.resumed->campaign : nullptr);
    } else {
        const Plan plan = job.resumed ? resumedPlan(arguments.plan, job.resumed->campaign.plan)
                                      : campaignPlan(arguments.plan);
        job.setup = setUpCampaign(plan, arguments.plan.programs, arguments.plan.candidates.empty());
    }
    if (job.resumed) {
        continueStored(job.setup, *job.resumed, arguments);
    } else {
        requireNonzeroDefaultRhs(job.setup.campaign.plan, job.setup.cases);
    }
    const Evidence evidence = measure(std::move(job), printer);
    printOutcome(evidence, format);
    return exitCodeOf(evidence);
}

ExitCode confirm(const CampaignArguments& arguments, ProgressPrinter& printer) {
    const OutputFormat format = outputFormat(arguments.format, arguments.json);
    const std::filesystem::path folder = evidenceFolder(arguments.original);
    const Evidence original = readEvidence(folder);
    const std::optional<Declaration> declaration = readDeclaration(folder);
    const std::filesystem::path output = confirmationFolder(folder, arguments);
    CampaignJob job = jobIn(output, arguments, true);
    const Plan plan = withInputsLocated(original.campaign.plan, folder, arguments.inputs);
    if (job.resumed) {
        const Campaign& stored = job.resumed->campaign;
        if (!stored.ab || stored.ab->confirms != original.hash ||
            (declaration ? declaration->declared != stored.started
                         : !job.resumed->blocks.empty())) {
            throw Error(fmt::format("{}: not the declared confirmation of {}", output.string(),
                                    folder.string()));
        }
        job.setup = setUpConfirmation(original, plan, stored.schedule.at(0),
                                      givenPrograms(arguments), stored.ab->timeLimitSeconds);
        adoptCampaign(job.setup, stored);
        job.setup.campaign = stored;
    } else {
        const Configuration configuration =
            configurationToConfirm(original, applyArguments(plan, arguments.plan));
        job.setup = setUpConfirmation(original, plan, configuration, givenPrograms(arguments),
                                      arguments.timeLimitSeconds);
        job.originalBlocks = original.blocks;
    }
    if (!declaration) {
        requireWritable(folder / kDeclarationName);
        job.beforeMeasuring = [&](const Campaign& campaign) {
            declareConfirmation(folder, campaign);
            printer.show(
                {ProgressKind::Saved, "Declared the one confirmation, of " +
                                          (campaign.commands ? campaign.commands->name
                                                             : label(campaign.schedule.front()))});
        };
    }
    const Evidence evidence = measure(std::move(job), printer);
    printOutcome(evidence, format);
    return exitCodeOf(evidence);
}

Report replayReport(Evidence original, Evidence replay) {
    original.name = "Original";
    replay.name = "Replay";
    const std::array both{std::move(original), std::move(replay)};
    Report report = shortReport(both);
    std::erase_if(report.tables, [](const Table& table) { return table.name == "medians"; });
    const std::vector<Evidence> sides = sidesApart(both);
    for (std::size_t i = sides.size() / 2; i-- > 0;) {
        Table table = replayTable(sides[i], sides[i + sides.size() / 2]);
        table.title +=
            sides.size() > 2 ? fmt::format(", side {}", letterOf(static_cast<Side>(i))) : "";
        report.tables.insert(report.tables.begin(), std::move(table));
    }
    report.headlines.insert(report.headlines.begin(),
                            "The replay had the original's schedule and input hashes.");
    for (const Program& program : both[1].campaign.programs) {
        if (const auto difference = differenceFromAll(program, both[0].campaign.programs)) {
            report.headlines.insert(
                report.headlines.begin() + 1,
                fmt::format("The {}worker '{}' is not the original's: {} differs.",
                            program.side ? fmt::format("{} ", nameOf(*program.side)) : "",
                            program.name, *difference));
        }
    }
    return report;
}

ExitCode replay(const CampaignArguments& arguments, ProgressPrinter& printer) {
    const std::filesystem::path folder = evidenceFolder(arguments.original);
    const Evidence original = readEvidence(folder);
    requireUndamaged(original);
    CampaignJob job = jobIn(arguments.output, arguments);
    if (job.resumed && job.resumed->hash == original.hash) {
        throw Error(fmt::format("{}: this is the evidence to replay; --output takes another folder",
                                arguments.output));
    }
    job.setup = storedSetup(original.campaign, folder, arguments);
    Campaign expected = original.campaign;
    // CPU and GPU numbers belong to a machine.
    expected.plan.cpus = job.setup.campaign.plan.cpus;
    expected.plan.device = job.setup.campaign.plan.device;
    adoptCampaign(job.setup, expected);
    if (job.resumed) {
        continueStored(job.setup, *job.resumed, arguments);
    }
    const Evidence evidence = measure(std::move(job), printer);
    fmt::print("{}", render(replayReport(original, evidence), OutputFormat::Text));
    return exitCodeOf(evidence);
}

} // namespace

ExitCode runCommand(const CampaignArguments& arguments) {
    return withProgress(arguments.progress, std::bind_front(measureOrResume, arguments, false));
}

ExitCode abCommand(const CampaignArguments& arguments) {
    return withProgress(arguments.progress, [&](ProgressPrinter& printer) {
        if (arguments.plan.passes) {
            printer.show(
                {ProgressKind::Warning,
                 "--passes changes nothing here: an A/B adds pairs of blocks, or follows --order"});
        }
        return measureOrResume(arguments, true, printer);
    });
}

ExitCode confirmCommand(const CampaignArguments& arguments) {
    return withProgress(arguments.progress, std::bind_front(confirm, arguments));
}

ExitCode replayCommand(const CampaignArguments& arguments) {
    return withProgress(arguments.progress, std::bind_front(replay, arguments));
}

} // namespace solverscope
