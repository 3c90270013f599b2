#include "app/cli/commands.hpp"

#include "app/cli/outputs.hpp"
#include "app/cli/progress_printer.hpp"
#include "profiler/campaign/checks/audit.hpp"
#include "profiler/report/tables/result_tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>
#include <set>

namespace solverscope {

ExitCode auditCommand(const InspectionArguments& arguments) {
    const PlanArguments& given = arguments.plan;
    // --worker without --candidates audits only the user's own candidates.
    const bool theirs = given.candidates.empty() && !given.programs.workers.empty();
    Plan plan = applyArguments(
        {.cases = {{"dense-96"}, {"poisson-40"}},
         .candidates = theirs ? externalCandidates(given.programs) : builtInCandidates(),
         .modes = allValues<Mode>(),
         .fused = {true, false},
         .seed = std::random_device()(),
         .passes = 1},
        given);
    if (given.preconditioners.empty()) {
        validate(plan);
        std::set<Preconditioner> offered;
        for (const Candidate& candidate :
             registerCandidates(plan, given.programs, false).candidates) {
            offered.insert(candidate.preconditioners.begin(), candidate.preconditioners.end());
        }
        plan.preconditioners.assign(offered.begin(), offered.end());
    }
    const CampaignSetup setup = setUpCampaign(plan, given.programs);
    requireNonzeroDefaultRhs(plan, setup.cases);
    ProgressPrinter printer(arguments.json ? ProgressStyle::None : ProgressStyle::Auto);
    const std::vector<AuditRow> rows =
        runAudit(setup, plan.seed, [&](const ProgressEvent& event) { printer.show(event); });
    const auto failed = std::ranges::count_if(rows, [](const auto& row) { return !!row.failure; });
    printer.show({ProgressKind::Finished, fmt::format("{} of {} rows passed the audit.",
                                                      std::ssize(rows) - failed, rows.size())});
    printTable(auditTable(setup.campaign, rows), arguments.json);
    return failed == 0 ? Good : Negative;
}

} // namespace solverscope
