#include "profiler/model/candidate.hpp"

namespace solverscope {

std::vector<SettingSpec> settingsOf(const Candidate& candidate) {
    std::vector<SettingSpec> specs{{.name = kPreconditionerSetting,
                                    .description = "The preconditioner",
                                    .defaultValue = candidate.ownPreconditioner.value_or(""),
                                    .kind = SettingKind::Choice,
                                    .choices = candidate.preconditioners}};
    specs.insert(specs.end(), candidate.settings.begin(), candidate.settings.end());
    return specs;
}

Candidate applyVariant(Candidate candidate, const Variant& variant) {
    // A solver that cannot start has not said what its settings are.
    candidate.chosen =
        candidate.unavailable
            ? variant.settings
            : checkedSettings(candidate.name, settingsOf(candidate), variant.settings);
    if (const auto chosen = candidate.chosen.find(kPreconditionerSetting);
        chosen != candidate.chosen.end()) {
        candidate.ownPreconditioner = chosen->second;
    }
    candidate.variantOf = candidate.name;
    candidate.name = variant.name;
    candidate.role = variant.role.value_or(candidate.role);
    return candidate;
}

} // namespace solverscope
