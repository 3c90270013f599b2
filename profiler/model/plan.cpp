#include "profiler/model/plan.hpp"

#include "solverscope/error.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace solverscope {
namespace {

template <class T>
void requireChoices(std::string_view what, const std::vector<T>& values) {
    if (values.empty()) {
        throw Error(fmt::format("the plan lists no {}", what));
    }
    for (auto it = values.begin(); it != values.end(); ++it) {
        if (std::find(values.begin(), it, *it) != it) {
            throw Error(fmt::format("entry {} of the plan's {} repeats an earlier one",
                                    it - values.begin() + 1, what));
        }
    }
}

void requireRange(std::string_view what, double value, double low, double high) {
    if (!(value >= low && value <= high)) {
        throw Error(fmt::format("{} must be from {} to {}, but is {}", what, low, high, value));
    }
}

} // namespace

void validate(const Plan& plan) {
    requireRange("the number of cases", static_cast<double>(plan.cases.size()), 0, 10'000);
    requireChoices("cases", plan.cases);
    requireRange("the number of variants", static_cast<double>(plan.variants.size()), 0, 200);
    std::vector<std::string> names = plan.candidates;
    for (const Variant& variant : plan.variants) {
        if (variant.name.empty() || std::ranges::count(names, variant.name) > 0) {
            throw Error(fmt::format("each variant needs a name of its own, and '{:.200}' is {}",
                                    variant.name, variant.name.empty() ? "empty" : "taken"));
        }
        names.push_back(variant.name);
    }
    requireChoices("candidates", names);
    requireChoices("scopes", plan.scopes);
    requireChoices("modes", plan.modes);
    requireChoices("preconditioners", plan.preconditioners);
    requireChoices("fused settings", plan.fused);
    validateNumbers(plan);
}

void validateNumbers(const Plan& plan) {
    validate(Options{.rtol = plan.rtol,
                     .atol = plan.atol,
                     .maxIterations = plan.maxIterations,
                     .residualRefresh = plan.residualRefresh.value_or(0)});
    requireRange("passes", plan.passes, 1, 1000);
    requireRange("rounds", plan.rounds.value_or(1), 1, 100'000);
    requireRange("seconds_per_row", plan.secondsPerRow, 0, 1e6);
    requireRange("warmups", plan.warmups, 0, 100'000);
    requireRange("repetitions", plan.repetitions.value_or(1), 1, 1'000'000);
    requireRange("threads", plan.threads, 1, 1024);
    requireRange("the device", plan.device, 0, 1023);
    requireRange("the timeout in seconds", plan.timeoutSeconds, 0.01, 1e7);
    for (const int cpu : plan.cpus) {
        requireRange("a CPU number", cpu, 0, 1023);
    }
}

} // namespace solverscope
