#include "profiler/campaign/commands/command_setup.hpp"

#include "profiler/campaign/commands/command_timer.hpp"
#include "profiler/campaign/setup/ab_setup.hpp"
#include "profiler/campaign/setup/programs.hpp"
#include "profiler/campaign/workers/worker_specs.hpp"
#include "profiler/capture/collector_library.hpp"
#include "profiler/environment/host.hpp"
#include "profiler/system/shell_words.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace solverscope {
namespace {

/// Without a shell, these would reach the program as arguments, and something else would be timed.
void refuseShellOperators(const std::vector<std::string>& words, const std::string& text,
                          const char* option) {
    for (const std::string word :
         {"|", "||", "&&", ";", ">", ">>", "<", "2>", "2>&1", ">/dev/null", "2>/dev/null"}) {
        if (std::ranges::count(words, word) > 0 &&
            (text + " ").find(" " + word + " ") != std::string::npos) {
            throw Error(fmt::format("{} has '{}', but no shell reads it. Name one, as in \"sh -c "
                                    "'...'\", or put that word in quotes to pass it on",
                                    option, word));
        }
    }
}

std::vector<std::string> runnableWords(const std::string& text, const char* option) {
    std::vector<std::string> words = commandWords(text);
    if (words.empty()) {
        throw Error(fmt::format("{} is empty", option));
    }
    if (!findProgram(words.front())) {
        throw Error(fmt::format("{}: '{}' is no program that can be run{}", option, words.front(),
                                words.front().find('=') != std::string::npos
                                    ? "; to set a variable, start the command with 'env'"
                                : words.front().find('/') == std::string::npos ? " from the PATH"
                                                                               : ""));
    }
    refuseShellOperators(words, text, option);
    return words;
}

} // namespace

Plan commandPlan() {
    return {.name = "commands",
            .candidates = {kCommandCandidate},
            .scopes = {Scope::Api},
            .warmups = 1,
            .threads = static_cast<int>(allowedCpus().size())};
}

CampaignSetup setUpCommandAb(Plan plan, const CommandTexts& texts, CommandDesign described,
                             AbDesign design) {
    validate(design);
    if (design.rules.phase != JudgedPhase::Solve || !design.rules.gateOn.empty()) {
        throw Error("two commands make one row, with no set-up");
    }
    fitToDesign(plan, design);
    plan.threads = plan.cpus.empty() ? plan.threads : static_cast<int>(plan.cpus.size());
    validateNumbers(plan);
    workerCpus(plan); // Refuses impossible CPUs.
    if (described.range) {
        installedRangeTimer();
    }
    if (plan.capture) {
        installedCollector();
    }
    CommandWords words{runnableWords(texts.baseline, "--baseline-command"),
                       runnableWords(texts.current, "--current-command")};
    if (texts.check) {
        words.check = runnableWords(*texts.check, "--check-command");
    }
    described.checked = texts.check.has_value();
    if (described.name.empty()) {
        described.name =
            described.range.value_or(std::filesystem::path(words.current.front()).filename());
    }
    design.selfTest = words.baseline == words.current;

    CampaignSetup setup{.commands = std::move(words)};
    Campaign& campaign = setup.campaign;
    campaign.started = timestamp();
    campaign.candidates = {{.name = kCommandCandidate, .scopes = plan.scopes}};
    campaign.schedule.assign(plan.passes, {.scope = plan.scopes.front()});
    campaign.environment = machineIdentity();
    campaign.environment.merge(programIdentity());
    campaign.plan = std::move(plan);
    campaign.ab = std::move(design);
    campaign.commands = std::move(described);
    return setup;
}

} // namespace solverscope
