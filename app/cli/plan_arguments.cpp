#include "app/cli/plan_arguments.hpp"

#include "profiler/evidence/reader.hpp"
#include "profiler/model/published_cases.hpp"

#include <fmt/core.h>

#include <strings.h>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <sstream>

namespace solverscope {
namespace {

template <class T, class Parse>
void replaceList(std::vector<T>& values, const std::vector<std::string>& lists, Parse parse) {
    if (!lists.empty()) {
        values.clear();
        for (const std::string& item : listItems(lists)) {
            values.push_back(parse(item));
        }
    }
}

template <class T, class Given>
void replaceIfGiven(T& value, const std::optional<Given>& given) {
    if (given) {
        if constexpr (std::is_same_v<T, Given>) {
            value = *given;
        } else {
            value = given;
        }
    }
}

bool parseFused(const std::string& text) {
    static constexpr std::array kNames{"false", "true"};
    return findName("--fused value", kNames, text) == 1;
}

template <class Integer>
Integer parseWhole(std::string_view text, std::string_view expected) {
    Integer value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size()) {
        throw Error(fmt::format("{}, but got '{}'", expected, text));
    }
    return value;
}

std::vector<int> parseCpus(const std::string& list) {
    constexpr const char* kExpected = "--cpu takes a list such as 2,4-7";
    std::vector<int> cpus;
    for (const std::string& item : listItems({list})) {
        const auto dash = item.find('-');
        const int first = parseWhole<std::uint16_t>(item.substr(0, dash), kExpected);
        const int last = parseWhole<std::uint16_t>(item.substr(dash + 1), kExpected);
        if (last < first) {
            throw Error(fmt::format("{}, but got '{}'", kExpected, item));
        }
        for (int cpu = first; cpu <= last; ++cpu) {
            cpus.push_back(cpu);
        }
    }
    return cpus;
}

void replaceFiles(std::vector<CaseSource>& cases, std::optional<std::string> CaseSource::* file,
                  const char* option, const std::vector<std::string>& lists) {
    const std::vector<std::string> given = listItems(lists);
    if (given.size() > 1 && given.size() != cases.size()) {
        throw Error(
            fmt::format("{} takes one file for all cases or one for each, in their order, "
                        "but there are {} files for {} cases; '{}' stands for a case's default",
                        option, given.size(), cases.size(), kDefaultFile));
    }
    for (std::size_t i = 0; i < cases.size() && !given.empty(); ++i) {
        const std::string& name = given[i % given.size()];
        cases[i].*file = name == kDefaultFile ? std::nullopt : std::optional(name);
    }
}

/// Letter case is the worker's for any other preconditioner, and is settled once that has answered.
std::string parsePreconditioner(const std::string& text) {
    for (const char* known : {kNoPreconditioner, kJacobi}) {
        if (strcasecmp(text.c_str(), known) == 0) {
            return known;
        }
    }
    return text;
}

void requireOnePreconditioner(const Plan& plan) {
    for (const Variant& variant : plan.variants) {
        if (variant.settings.contains(kPreconditionerSetting) && plan.preconditioners.size() > 1) {
            throw Error(fmt::format("the variant {} sets its preconditioner, so the plan may list "
                                    "only one; make a variant for each of the others too",
                                    variant.name));
        }
    }
}

/// Moves --set and --preconditioner into a variant under the candidate's own name.
void makeSoleVariant(Plan& plan, const PlanArguments& arguments) {
    Variant variant{plan.candidates.front(), plan.candidates.front()};
    const auto set = [&](const std::string& name, const std::string& value) {
        if (!variant.settings.emplace(name, value).second) {
            throw Error(fmt::format("the setting {} is given twice", name));
        }
    };
    for (const std::string& setting : arguments.settings) {
        const std::size_t equals = setting.find('=');
        if (equals == std::string::npos) {
            throw Error(fmt::format("--set takes SETTING=VALUE, but got '{}'", setting));
        }
        set(setting.substr(0, equals), setting.substr(equals + 1));
    }
    if (!arguments.preconditioners.empty()) {
        set(kPreconditionerSetting, plan.preconditioners.front());
    }
    if (!variant.settings.empty()) {
        plan.candidates.clear();
        plan.variants = {variant};
        if (plan.preconditioners.front() != kJacobi) {
            plan.preconditioners = {kNoPreconditioner};
        }
    }
}

Plan withLimitsOf(Plan plan, const Plan& other) {
    plan.atol = other.atol;
    plan.maxIterations = other.maxIterations;
    plan.residualRefresh = other.residualRefresh;
    return plan;
}

Plan basePlan(const PlanArguments& arguments) {
    if (arguments.planFile) {
        return readPlan(*arguments.planFile);
    }
    if (!arguments.preset && !arguments.cases.empty()) {
        // Variants say what to measure, as --candidates does.
        return arguments.variants.empty() ? Plan{} : Plan{.candidates = {}};
    }
    const Plan preset = presetPlan(arguments.preset.value_or("quick"));
    return std::ranges::all_of(applyArguments(preset, arguments).cases, isPublishedCase)
               ? preset
               : withLimitsOf(preset, {});
}

} // namespace

std::vector<std::string> listItems(const std::vector<std::string>& lists) {
    std::vector<std::string> items;
    for (const std::string& list : lists) {
        if (std::error_code ignored; std::filesystem::is_regular_file(list, ignored)) {
            items.push_back(list);
            continue;
        }
        std::istringstream stream(list);
        for (std::string item; std::getline(stream >> std::ws, item, ',');) {
            item.erase(item.find_last_not_of(' ') + 1);
            if (!item.empty()) {
                items.push_back(item);
            }
        }
    }
    return items;
}

std::vector<Variant> givenVariants(const PlanArguments& arguments) {
    std::vector<Variant> variants(arguments.variants.size());
    std::ranges::transform(arguments.variants, variants.begin(), parseVariant);
    return variants;
}

Plan applyArguments(Plan base, const PlanArguments& arguments) {
    Plan plan = std::move(base);
    replaceList(plan.cases, arguments.cases, [](const auto& item) { return CaseSource{item}; });
    if (!arguments.cases.empty()) {
        plan.captureCases.clear();
    }
    replaceFiles(plan.cases, &CaseSource::rhs, "--rhs", arguments.rhs);
    replaceFiles(plan.cases, &CaseSource::x0, "--x0", arguments.x0);
    replaceFiles(plan.cases, &CaseSource::nearNull, "--near-null", arguments.nearNull);
    replaceList(plan.candidates, arguments.candidates, std::identity());
    if (!arguments.variants.empty()) {
        plan.variants = givenVariants(arguments);
    }
    replaceList(plan.scopes, arguments.scopes, parseName<Scope>);
    replaceList(plan.modes, arguments.modes, parseName<Mode>);
    replaceList(plan.preconditioners, arguments.preconditioners, parsePreconditioner);
    replaceList(plan.fused, arguments.fused, parseFused);
    if (arguments.algorithm) {
        plan.algorithm = parseName<Algorithm>(*arguments.algorithm);
    }
    if (arguments.seed) {
        plan.seed =
            parseWhole<std::uint64_t>(*arguments.seed, "--seed takes a whole number from 0");
    }
    if (arguments.cpus) {
        plan.cpus = parseCpus(*arguments.cpus);
    }
    replaceIfGiven(plan.rtol, arguments.rtol);
    replaceIfGiven(plan.atol, arguments.atol);
    replaceIfGiven(plan.maxIterations, arguments.maxIterations);
    replaceIfGiven(plan.residualRefresh, arguments.residualRefresh);
    replaceIfGiven(plan.passes, arguments.passes);
    if (arguments.rounds == "fitted") {
        plan.rounds.reset();
    } else if (arguments.rounds) {
        plan.rounds =
            parseWhole<int>(*arguments.rounds, "--rounds takes a whole number or 'fitted'");
    }
    replaceIfGiven(plan.warmups, arguments.warmups);
    replaceIfGiven(plan.repetitions, arguments.repetitions);
    replaceIfGiven(plan.threads, arguments.threads);
    replaceIfGiven(plan.device, arguments.device);
    replaceIfGiven(plan.timeoutSeconds, arguments.timeoutSeconds);
    replaceIfGiven(plan.capture, arguments.capture);
    plan.history = plan.history || arguments.history;
    plan.copyInputs = plan.copyInputs && !arguments.noInputs;
    return plan;
}

bool namesPlan(const PlanArguments& arguments) {
    return arguments.preset || arguments.planFile || !arguments.cases.empty();
}

Plan campaignPlan(const PlanArguments& arguments) {
    Plan plan = applyArguments(basePlan(arguments), arguments);
    requireOnePreconditioner(plan);
    return plan;
}

Plan resumedPlan(const PlanArguments& arguments, const Plan& stored) {
    const Plan base = basePlan(arguments);
    Plan plan = withLimitsOf(base, stored);
    if (!arguments.planFile || base.candidates == Plan{}.candidates) {
        plan.candidates = stored.candidates;
    }
    // An earlier release always stored its rounds.
    plan.rounds = base.rounds ? base.rounds : stored.rounds;
    if (arguments.planFile) {
        plan.atol = base.atol != Plan{}.atol ? base.atol : plan.atol;
        replaceIfGiven(plan.maxIterations, base.maxIterations);
        replaceIfGiven(plan.residualRefresh, base.residualRefresh);
    }
    return applyArguments(plan, arguments);
}

CampaignSetup singleRowSetup(const SingleRowArguments& arguments,
                             const std::string& defaultCandidate) {
    const Programs& programs = arguments.plan.programs;
    const std::vector<std::string> solvers =
        externalCandidates({.python = programs.python, .solvers = programs.solvers});
    Plan plan =
        applyArguments({.cases = {{arguments.matrix}},
                        .candidates = solvers.empty() ? std::vector{defaultCandidate} : solvers,
                        .scopes = {Scope::Api},
                        .passes = 1,
                        // One solve is watched by its user, who can interrupt it.
                        .timeoutSeconds = 1e7},
                       arguments.plan);
    if (plan.candidates.size() != 1 || (!solvers.empty() && plan.candidates != solvers) ||
        plan.scopes.size() > 1 || plan.modes.size() > 1 || plan.preconditioners.size() != 1 ||
        plan.fused.size() > 1) {
        throw Error("this command takes one candidate in one configuration; 'run' takes lists");
    }
    makeSoleVariant(plan, arguments.plan);
    CampaignSetup setup = setUpCampaign(plan, programs);
    requireNonzeroDefaultRhs(plan, setup.cases);
    if (!arguments.plan.modes.empty() && !setup.campaign.schedule.front().mode) {
        fmt::print(stderr, "solverscope: note: {} has no CUDA modes, so --mode changes nothing\n",
                   setup.campaign.candidates.front().name);
    }
    return setup;
}

} // namespace solverscope
