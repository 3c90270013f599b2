#include "app/cli/campaign_driver.hpp"
#include "profiler/campaign/tune/tuned_campaign.hpp"
#include "profiler/evidence/output_guard.hpp"
#include "profiler/evidence/writer.hpp"
#include "profiler/model/utf8.hpp"
#include "profiler/report/render/render.hpp"
#include "profiler/report/report.hpp"
#include "profiler/report/tables/break_even_table.hpp"
#include "profiler/report/tables/ranking_tables.hpp"
#include "profiler/system/cancellation.hpp"
#include "profiler/system/shell_words.hpp"

#include <fmt/core.h>

#include <csignal>

namespace solverscope {
namespace {

/// Importing PyTorch, CuPy or JAX would use up most of a short time limit.
void leaveOutFrameworks(Plan& plan, ProgressPrinter& printer) {
    std::erase_if(plan.candidates,
                  [](const std::string& name) { return findBuiltIn(name)->startsSlowly; });
    printer.show({ProgressKind::Warning,
                  "PyTorch, CuPy and JAX take seconds to start, so this --time-limit "
                  "leaves them out; --candidates can name them"});
}

/// If no variant finished, nothing was measured, and the result is in memory only.
Evidence tune(const CampaignArguments& arguments, ProgressPrinter& printer) {
    requireUnusedFolder(arguments.output);
    requireOutsideEvidence(arguments.output, false);
    Plan plan = applyArguments({.name = "tune",
                                .candidates = builtInCandidates(),
                                .scopes = {Scope::Prepared},
                                .modes = {Mode::Persistent},
                                .warmups = 1},
                               arguments.plan);
    if (plan.cases.size() != 1) {
        throw Error("tune takes one case; 'run' takes several");
    }
    double seconds = std::numeric_limits<double>::infinity();
    if (arguments.timeLimitSeconds) {
        // The rest is for stopping the workers and writing the result.
        seconds = 0.97 * *arguments.timeLimitSeconds -
                  (plan.threads > 1 || arguments.plan.programs.mpiLauncher ? 2.5 : 0.3);
        cancelAfter(seconds);
        if (*arguments.timeLimitSeconds < 30 && arguments.plan.candidates.empty()) {
            leaveOutFrameworks(plan, printer);
        }
    }
    CampaignJob job{.folder = arguments.output, .labels = parseLabels(arguments.labels)};
    job.setup =
        setUpTunedCampaign(plan, arguments.plan.programs, arguments.rules.solves.value_or(1),
                           seconds, [&](const ProgressEvent& event) { printer.show(event); });
    if (job.setup.campaign.schedule.empty()) {
        return {.state = CampaignState::Complete, .campaign = job.setup.campaign};
    }
    return measure(std::move(job), printer);
}

void printTuning(const Evidence& evidence, const std::string& folder) {
    Report report{headlines(evidence), {rankingTable(evidence)}};
    if (Table breakEven = breakEvenTable(evidence); breakEven.rows.size() > 1) {
        breakEven.notes = {fmt::format("To plot this: solverscope gui {} --export break-even "
                                       "--output break-even.png",
                                       joinWords({folder}))};
        report.tables.push_back(std::move(breakEven));
    }
    fmt::print("{}", render(report, OutputFormat::Text));
    // The recipe is printed bare, so that it can be pasted.
    const Table recipe = recipeTable(evidence);
    fmt::print("{}", recipe.rows.empty() ? "" : "\n" + recipe.title + "\n\n");
    for (const TableRow& line : recipe.rows) {
        fmt::print("{}\n", printable(std::get<std::string>(line.cells.front())));
    }
}

} // namespace

ExitCode tuneCommand(const CampaignArguments& arguments) {
    return withProgress(arguments.progress, [&](ProgressPrinter& printer) {
        Evidence evidence;
        try {
            evidence = tune(arguments, printer);
        } catch (const Cancelled&) {
            if (cancellationSignal() != SIGALRM) {
                throw;
            }
            throw Error("--time-limit ended before any solver could be measured; allow more time, "
                        "or name fewer --candidates");
        }
        if (arguments.json) {
            fmt::print("{}", tuningJson(evidence, headlines(evidence)));
        } else {
            printTuning(evidence, arguments.output);
        }
        return winnerOf(rankingOf(evidence)) != nullptr ? Good : Negative;
    });
}

} // namespace solverscope
