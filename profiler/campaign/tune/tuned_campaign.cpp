#include "profiler/campaign/tune/tuned_campaign.hpp"

#include "profiler/campaign/machine/machine_watch.hpp"
#include "profiler/campaign/setup/schedule.hpp"
#include "profiler/campaign/tune/screening.hpp"

#include <algorithm>

namespace solverscope {
namespace {

constexpr double kCloseToBest = 1.3;
constexpr std::size_t kMostCloseFinalists = 4;
constexpr double kScreeningShare = 0.6;

/// `offers` has the candidates that the variants are made from.
void measureOnly(CampaignSetup& setup, const CandidateRegistry& offers,
                 const std::vector<Variant>& variants) {
    setup.registry = withVariants(offers, variants);
    setup.campaign.plan.variants = variants;
    describeCampaign(setup);
}

/// Roughly what one block costs for this variant: two gates, a warm-up, three samples, two set-ups
/// and the start of its worker.
double blockSeconds(const Screening& finalist) {
    return 0.5 + (6 * *finalist.solveMs + 2 * finalist.setupMs.value_or(0)) / 1e3;
}

/// Drops passes, and then finalists, until the campaign should end in time.
void fitIntoTime(Plan& plan, std::vector<const Screening*>& finalists, double seconds) {
    constexpr double kCheapSeconds = 5;
    plan.passes = 3;
    plan.secondsPerRow = 0.15;
    const auto expectedSeconds = [&] {
        double total = 0;
        for (const Screening* finalist : finalists) {
            total += plan.passes * blockSeconds(*finalist);
        }
        return total;
    };
    if (expectedSeconds() > kCheapSeconds) {
        plan.passes = 2;
    }
    while (expectedSeconds() > seconds && (plan.passes > 1 || finalists.size() > 1)) {
        if (plan.passes > 1) {
            --plan.passes;
        } else {
            finalists.pop_back();
        }
    }
}

} // namespace

std::vector<const Screening*> finalistsOf(const Tuning& tuning) {
    std::vector<const Screening*> finished;
    for (const Screening& screening : tuning.screened) {
        if (screening.finished()) {
            finished.push_back(&screening);
        }
    }
    const auto total = [&](const Screening* s) { return s->totalMs(tuning.solves); };
    std::ranges::stable_sort(finished, {}, total);
    const auto quickestSolve =
        std::ranges::min_element(finished, {}, [](const Screening* s) { return s->solveMs; });
    std::vector<const Screening*> finalists;
    for (const Screening* screening : finished) {
        const bool close = total(screening) <= kCloseToBest * total(finished.front()) &&
                           finalists.size() < kMostCloseFinalists;
        if (close || finalists.size() < 2 || screening == *quickestSolve) {
            finalists.push_back(screening);
        }
    }
    return finalists;
}

CampaignSetup setUpTunedCampaign(const Plan& plan, const Programs& programs, int solves,
                                 double seconds, const ProgressSink& sink) {
    const auto start = std::chrono::steady_clock::now();
    const auto secondsLeft = [&] {
        return seconds -
               std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    };
    Plan offered = plan;
    offered.variants.clear();
    for (const Variant& variant : plan.variants) {
        if (std::ranges::count(offered.candidates, variant.candidate) == 0) {
            offered.candidates.push_back(variant.candidate);
        }
    }
    CampaignSetup setup = setUpCampaign(offered, programs, true);
    requireNonzeroDefaultRhs(plan, setup.cases);
    const CandidateRegistry offers = setup.registry;
    const std::vector<Ineligible> ineligible = setup.campaign.ineligible;

    std::vector<Candidate> usable;
    for (const Candidate* candidate :
         participants(setup.campaign, setup.cases.front().info, setup.campaign.schedule.front())) {
        // A candidate that was added only for the user's variants of it is not tried by itself.
        if (std::ranges::count(plan.candidates, candidate->name) > 0 ||
            std::ranges::count(plan.variants, candidate->name, &Variant::candidate) == 0) {
            usable.push_back(*candidate);
        }
    }
    std::vector<Variant> variants = plan.variants;
    std::ranges::copy_if(
        suggestedVariants(usable), std::back_inserter(variants), [&](const Variant& variant) {
            return std::ranges::count(plan.variants, variant.name, &Variant::name) == 0;
        });
    measureOnly(setup, offers, variants);

    Tuning tuning{solves};
    {
        const MachineWatch watch(setup, sink);
        tuning.screened = screenVariants(setup, solves, kScreeningShare * secondsLeft(), sink);
    }
    std::vector<const Screening*> finalists = finalistsOf(tuning);
    if (finalists.empty()) {
        setup.campaign.schedule.clear();
    } else {
        fitIntoTime(setup.campaign.plan, finalists, secondsLeft());
        std::erase_if(variants, [&](const Variant& variant) {
            return std::ranges::none_of(finalists, [&](const Screening* finalist) {
                return finalist->variant.name == variant.name;
            });
        });
        measureOnly(setup, offers, variants);
    }
    setup.campaign.ineligible = ineligible;
    setup.campaign.tuning = std::move(tuning);
    return setup;
}

} // namespace solverscope
