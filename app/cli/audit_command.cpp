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
    // Without --candidates, only what the user has brought is audited.
    const bool theirs = !given.programs.workers.empty() || !given.programs.solvers.empty() ||
                        !given.variants.empty();
    Plan plan = applyArguments({.cases = {{"dense-96"}, {"poisson-40"}},
                                .candidates = !given.candidates.empty() ? std::vector<std::string>{}
                                              : theirs ? externalCandidates(given.programs)
                                                       : builtInCandidates(),
                                .modes = allValues<Mode>(),
                                .fused = {true, false},
                                .seed = std::random_device()(),
                                .passes = 1},
                               given);
    if (given.preconditioners.empty()) {
        validate(plan);
        std::set<std::string> offered;
        for (const Candidate& candidate :
             registerCandidates(plan, given.programs, false).candidates) {
            if (!candidate.ownPreconditioner) {
                offered.insert(candidate.preconditioners.begin(), candidate.preconditioners.end());
            }
        }
        if (!offered.empty()) {
            plan.preconditioners.assign(offered.rbegin(), offered.rend());
        }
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
