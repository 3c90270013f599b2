#include "profiler/campaign/setup/schedule.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace solverscope {
namespace {

std::optional<Ineligible> unlessOffered(const Candidate& candidate, std::string_view kind,
                                        const std::vector<std::string>& offered,
                                        const std::string& wanted) {
    if (std::ranges::count(offered, wanted) > 0) {
        return std::nullopt;
    }
    return Ineligible{.candidate = candidate.name,
                      .setting = fmt::format("{} {}", kind, wanted),
                      .reason = fmt::format("it offers only {}", fmt::join(offered, ", "))};
}

template <NamedEnum E>
std::optional<Ineligible> unlessOffered(const Candidate& candidate, const std::vector<E>& offered,
                                        E wanted) {
    std::vector<std::string> names(offered.size());
    std::ranges::transform(offered, names.begin(), nameOf<E>);
    return unlessOffered(candidate, EnumNames<E>::kKind, names, nameOf(wanted));
}

/// Modes concern GPU candidates and `fused` concerns CPU ones, so the two are not crossed: the
/// first mode shares its blocks with the first fused setting, the second with the second, and so
/// on. A candidate sits out the blocks that have no setting of its kind.
struct Pairing {
    std::vector<std::optional<Mode>> modes{std::nullopt};
    std::vector<std::optional<bool>> fused{std::nullopt};

    explicit Pairing(const Campaign& campaign) {
        for (const Candidate& candidate : campaign.candidates) {
            if (candidate.unavailable) {
                continue;
            }
            if (candidate.device == Device::Gpu && !candidate.modes.empty()) {
                modes.assign(campaign.plan.modes.begin(), campaign.plan.modes.end());
            } else if (candidate.device == Device::Cpu && candidate.fusable) {
                fused.assign(campaign.plan.fused.begin(), campaign.plan.fused.end());
            }
        }
    }

    [[nodiscard]] std::size_t size() const { return std::max(modes.size(), fused.size()); }

    [[nodiscard]] Configuration nth(std::size_t i, Configuration configuration) const {
        configuration.mode = i < modes.size() ? modes[i] : std::nullopt;
        configuration.fused = i < fused.size() ? fused[i] : std::nullopt;
        return configuration;
    }

    [[nodiscard]] bool includes(Device device, const Configuration& configuration) const {
        const bool first = configuration.mode == modes[0] && configuration.fused == fused[0];
        return first || (device == Device::Gpu ? configuration.mode.has_value()
                                               : configuration.fused.has_value());
    }
};

std::vector<Configuration> allConfigurations(const Campaign& campaign) {
    const Pairing pairing(campaign);
    std::vector<Configuration> configurations;
    for (const std::string& preconditioner : campaign.plan.preconditioners) {
        for (const Scope scope : campaign.plan.scopes) {
            for (std::size_t i = 0; i < pairing.size(); ++i) {
                configurations.push_back(
                    pairing.nth(i, {scope, preconditioner, campaign.plan.algorithm}));
            }
        }
    }
    return configurations;
}

} // namespace

std::optional<Ineligible> whyIneligible(const Candidate& candidate, const CaseInfo& info,
                                        const Configuration& configuration) {
    if (candidate.unavailable) {
        return Ineligible{.candidate = candidate.name, .reason = *candidate.unavailable};
    }
    const std::string preconditioner = configurationFor(candidate, configuration).preconditioner;
    if (configuration.algorithm == Algorithm::Explicit && preconditioner != kNoPreconditioner) {
        return Ineligible{candidate.name, std::nullopt, "preconditioner " + preconditioner,
                          "the explicit algorithm takes no preconditioner"};
    }
    const bool choosesMode = configuration.mode && !candidate.modes.empty();
    for (const auto& refusal :
         {unlessOffered(candidate, candidate.scopes, configuration.scope),
          unlessOffered(candidate, kPreconditionerSetting, candidate.preconditioners,
                        preconditioner),
          unlessOffered(candidate, candidate.algorithms, configuration.algorithm),
          choosesMode ? unlessOffered(candidate, candidate.modes, *configuration.mode)
                      : std::nullopt}) {
        if (refusal) {
            return refusal;
        }
    }
    auto refusal = unlessOffered(candidate, candidate.formats, info.format);
    if (refusal) {
        refusal->caseName = info.name;
    }
    return refusal;
}

std::vector<const Candidate*> participants(const Campaign& campaign, const CaseInfo& info,
                                           const Configuration& configuration,
                                           std::optional<Side> side) {
    const Pairing pairing(campaign);
    std::vector<const Candidate*> chosen;
    for (const Candidate& candidate : campaign.candidates) {
        if (pairing.includes(candidate.device, configuration) &&
            campaign.runsOn(candidate.name, side) &&
            !whyIneligible(candidate, info, configuration)) {
            chosen.push_back(&candidate);
        }
    }
    return chosen;
}

void scheduleCampaign(Campaign& campaign) {
    std::vector<Configuration> pass = allConfigurations(campaign);
    for (const Candidate& candidate : campaign.candidates) {
        for (const Configuration& configuration : pass) {
            for (const CaseInfo& info : campaign.cases) {
                const auto entry = whyIneligible(candidate, info, configuration);
                if (entry && std::ranges::count(campaign.ineligible, *entry) == 0) {
                    campaign.ineligible.push_back(*entry);
                }
            }
        }
    }
    std::erase_if(pass, [&](const Configuration& configuration) {
        return std::ranges::all_of(campaign.cases, [&](const CaseInfo& info) {
            return participants(campaign, info, configuration).empty();
        });
    });
    for (int i = 0; i < campaign.plan.passes; ++i) {
        campaign.schedule.insert(campaign.schedule.end(), pass.begin(), pass.end());
        std::ranges::reverse(pass);
    }
}

} // namespace solverscope
