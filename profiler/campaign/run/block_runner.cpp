#include "profiler/campaign/run/block_runner.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace solverscope {

std::string blockTitle(const Campaign& campaign, int index) {
    const std::optional<Side> side = campaign.sideOfBlock(index);
    return (campaign.paired()
                ? fmt::format("Pair {}", index / 2 + 1)
                : fmt::format("Block {} of {}", index + 1, campaign.schedule.size())) +
           (side ? fmt::format(", side {}", letterOf(*side)) : "") +
           (campaign.commands ? "" : ", " + label(campaign.configurationOfBlock(index)));
}

bool everythingAccepted(const Block& block) {
    return std::ranges::all_of(block.cases, [](const CaseRun& run) {
        return std::ranges::all_of(run.measurements, &Validation::accepted,
                                   &Measurement::validation);
    });
}

} // namespace solverscope
