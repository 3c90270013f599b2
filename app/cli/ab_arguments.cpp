#include "app/cli/ab_arguments.hpp"

#include "app/cli/verdicts.hpp"

#include <algorithm>

namespace solverscope {
namespace {

/// None, or the baseline and the current variant, with distinct names.
std::vector<Variant> sideVariants(const CampaignArguments& arguments) {
    if (!arguments.baselineVariant) {
        return {};
    }
    Variant baseline = parseVariant(*arguments.baselineVariant);
    Variant current = parseVariant(*arguments.currentVariant);
    if (baseline.name == current.name) {
        baseline.name += "-a";
        current.name += "-b";
    }
    return {baseline, current};
}

/// Unless the options say more, two variants are measured alone, and in the prepared scope.
Plan withSideVariants(Plan plan, const CampaignArguments& arguments) {
    const PlanArguments& given = arguments.plan;
    if (!given.preset && !given.planFile) {
        plan.candidates = given.candidates.empty() ? std::vector<std::string>{} : plan.candidates;
        plan.scopes = given.scopes.empty() ? std::vector{Scope::Prepared} : plan.scopes;
    }
    for (const Variant& variant : sideVariants(arguments)) {
        std::erase(plan.candidates, variant.name);
        plan.variants.push_back(variant);
    }
    return plan;
}

CampaignSetup solverAbSetup(Plan plan, const CampaignArguments& arguments, AbDesign design) {
    if (const std::vector<Variant> sides = sideVariants(arguments); !sides.empty()) {
        plan = withSideVariants(plan, arguments);
        design.variants = {sides[0].name, sides[1].name};
        design.rules.basis = Basis::EqualTolerance;
    } else if (!arguments.selfTest && !(arguments.sides.baseline && arguments.sides.current)) {
        throw Error("ab needs --baseline-command and --current-command, or --baseline and "
                    "--current, or --baseline-variant and --current-variant, or --self-test");
    }
    plan.capture = arguments.plan.capture.value_or(arguments.plan.planFile && plan.capture);
    const RerunPrograms given = givenPrograms(arguments);
    return setUpAbCampaign(plan, given.programs, given.sides, designFrom(design, arguments),
                           arguments.plan.candidates.empty());
}

} // namespace

RerunPrograms givenPrograms(const CampaignArguments& arguments) {
    RerunPrograms given{arguments.plan.programs, arguments.sides, givenVariants(arguments.plan)};
    if (arguments.selfTest) {
        given.sides.current = given.sides.baseline;
    }
    std::ranges::copy(sideVariants(arguments), std::back_inserter(given.variants));
    if (arguments.baselineCommand) {
        if (!arguments.currentCommand && !arguments.selfTest) {
            throw Error("--baseline-command needs --current-command, or else --self-test");
        }
        given.commands = {*arguments.baselineCommand,
                          arguments.currentCommand.value_or(*arguments.baselineCommand),
                          arguments.checkCommand};
    }
    return given;
}

AbDesign designFrom(AbDesign base, const CampaignArguments& arguments) {
    base.order = arguments.order.value_or(base.order);
    std::erase(base.order, ' ');
    if (arguments.order && base.order.empty()) {
        throw Error("the order is empty; it needs as many A as B, such as ABBA");
    }
    std::ranges::transform(base.order, base.order.begin(),
                           [](unsigned char c) { return static_cast<char>(std::toupper(c)); });
    base.rules = applyArguments(base.rules, arguments.rules);
    base.timeLimitSeconds =
        arguments.timeLimitSeconds ? arguments.timeLimitSeconds : base.timeLimitSeconds;
    base.tracedRuns = arguments.tracedRuns.value_or(base.tracedRuns);
    return base;
}

bool namesWorkload(const CampaignArguments& arguments) {
    return namesPlan(arguments.plan) || arguments.baselineCommand;
}

CampaignSetup abSetup(const CampaignArguments& arguments, const Campaign* resumed) {
    const AbDesign design{.order = resumed != nullptr ? resumed->ab->order : "",
                          .tracedRuns = kUsualTracedRuns};
    const std::optional<CommandTexts> commands = givenPrograms(arguments).commands;
    if (resumed != nullptr && (commands || resumed->commands)) {
        if (resumed->commands &&
            ((arguments.range && arguments.range != resumed->commands->range) ||
             (arguments.name && arguments.name != resumed->commands->name))) {
            throw Error("this is not the --range or the --name of the evidence");
        }
        return setUpRerun(*resumed, applyArguments(resumed->plan, arguments.plan),
                          givenPrograms(arguments));
    }
    if (commands) {
        return setUpCommandAb(applyArguments(commandPlan(), arguments.plan), *commands,
                              {arguments.name.value_or(""), arguments.range},
                              designFrom(design, arguments));
    }
    return solverAbSetup(resumed != nullptr ? resumedPlan(arguments.plan, resumed->plan)
                                            : campaignPlan(arguments.plan),
                         arguments, design);
}

} // namespace solverscope
