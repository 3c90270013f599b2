#include "profiler/campaign/setup/confirmation.hpp"

#include "profiler/analysis/strict/comparison.hpp"
#include "profiler/campaign/setup/programs.hpp"
#include "profiler/evidence/reader.hpp"
#include "profiler/system/file_lock.hpp"
#include "profiler/system/files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

namespace solverscope {
namespace {

void requireConfirmable(const Evidence& original) {
    requireUndamaged(original);
    const char* reason = !original.campaign.ab ? "it is not an A/B; 'solverscope ab' records one"
                         : original.campaign.ab->confirms
                             ? "it is itself a confirmation, and only one is allowed"
                         : original.state != CampaignState::Complete
                             ? "it is not complete; finish it with 'ab --resume'"
                             : nullptr;
    if (reason != nullptr) {
        throw Error(fmt::format("{} cannot be confirmed: {}", original.name, reason));
    }
}

bool allows(const Plan& wanted, const Configuration& c) {
    return std::ranges::count(wanted.scopes, c.scope) > 0 &&
           std::ranges::count(wanted.preconditioners, c.preconditioner) > 0 &&
           (!c.mode || std::ranges::count(wanted.modes, *c.mode) > 0) &&
           (!c.fused || std::ranges::count(wanted.fused, *c.fused) > 0);
}

} // namespace

Configuration configurationToConfirm(const Evidence& original, const Plan& wanted) {
    requireConfirmable(original);
    const Comparison comparison = *compareSides(original);
    std::map<RowKey, std::tuple<bool, Verdict, double>> severities;
    for (const StrictRow& row : comparison.rows) {
        severities[row.key] = {row.decides, row.verdict, row.interval ? row.interval->high : 0};
    }
    std::optional<std::pair<std::tuple<bool, Verdict, double>, Configuration>> worst;
    for (const Block& block : original.blocks) {
        for (const CaseRun& run : block.cases) {
            for (const Measurement& measurement : run.measurements) {
                const auto severity = severities[keyOf(original.campaign, block, run, measurement)];
                if (allows(wanted, block.configuration) && (!worst || severity > worst->first)) {
                    worst = {severity, block.configuration};
                }
            }
        }
    }
    if (!worst) {
        throw Error(fmt::format("{} has no configuration with these settings", original.name));
    }
    return worst->second;
}

CampaignSetup setUpConfirmation(const Evidence& original, Plan plan,
                                const Configuration& configuration, const RerunPrograms& given,
                                std::optional<double> timeLimitSeconds) {
    Campaign stored = original.campaign;
    stored.ab->order = stored.paired() ? "" : kConfirmationOrder;
    stored.ab->timeLimitSeconds = timeLimitSeconds ? timeLimitSeconds : stored.ab->timeLimitSeconds;
    plan.capture = false;
    CampaignSetup setup = setUpRerun(stored, plan, given);
    Campaign& campaign = setup.campaign;
    // The plan is not narrowed, since it says which candidates share a block.
    campaign.schedule.assign(campaign.plan.passes, configuration);
    campaign.labels = stored.labels;
    campaign.ineligible = stored.ineligible;
    campaign.ab->confirms = original.hash;
    requireSameSetUp(setup, original);
    return setup;
}

void requireUnconfirmed(const std::filesystem::path& folder) {
    if (const auto declaration = readDeclaration(folder)) {
        throw Error(
            fmt::format("{}: a confirmation of {} was declared at {}, and only one is allowed: "
                        "repeating until green proves nothing. If it was interrupted, repeat its "
                        "command, with the same --output if it had one, and add --resume",
                        folder.string(), label(declaration->configuration), declaration->declared));
    }
}

void declareConfirmation(const std::filesystem::path& folder, const Campaign& confirming) {
    FileLock lock(folder);
    if (!lock.tryTake()) {
        throw Error(fmt::format("{}: another confirmation is being declared", folder.string()));
    }
    requireUnconfirmed(folder);
    writeFileAtomically(folder / kDeclarationName,
                        encode(Declaration{confirming.started, *confirming.ab->confirms,
                                           confirming.schedule.front()}));
}

} // namespace solverscope
