#include "app/cli/commands.hpp"

#include "app/cli/progress_printer.hpp"
#include "profiler/campaign/checks/audit.hpp"
#include "profiler/report/render/render.hpp"
#include "profiler/report/tables/result_tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>

namespace solverscope {

ExitCode auditCommand(const InspectionArguments& arguments) {
    const PlanArguments& given = arguments.plan;
    // With workers of the user's and no list of candidates, the audit is of theirs.
    const bool theirs = given.candidates.empty() && !given.programs.workers.empty();
    Plan plan = applyArguments(
        {.cases = {{"dense-96"}, {"poisson-40"}},
         .candidates = theirs ? externalCandidates(given.programs) : builtInCandidates(),
         .modes = allValues<Mode>(),
         .preconditioners = allValues<Preconditioner>(),
         .fused = {true, false},
         .seed = std::random_device()(),
         .passes = 1},
        given);
    const CampaignSetup setup = setUpCampaign(plan, given.programs);
    requireNonzeroDefaultRhs(plan, setup.cases);
    ProgressPrinter printer(arguments.json ? ProgressStyle::None : ProgressStyle::Auto);
    const std::vector<AuditRow> rows =
        runAudit(setup, plan.seed, [&](const ProgressEvent& event) { printer.show(event); });
    const auto failed = std::ranges::count_if(rows, [](const auto& row) { return !!row.failure; });
    printer.show({ProgressKind::Finished, fmt::format("{} of {} rows passed the audit.",
                                                      std::ssize(rows) - failed, rows.size())});
    fmt::print("{}", render(auditTable(setup.campaign, rows),
                            arguments.json ? OutputFormat::Json : OutputFormat::Text));
    return failed == 0 ? Good : Negative;
}

} // namespace solverscope
