#include "profiler/model/campaign.hpp"

#include <fmt/core.h>

#include <random>

namespace solverscope {

const Configuration& Campaign::configurationOfBlock(std::size_t index) const {
    return schedule.at(paired() ? index / 2 % schedule.size() : index);
}

std::optional<Side> Campaign::sideOfBlock(std::size_t index) const {
    if (!ab) {
        return std::nullopt;
    }
    const bool baseline = paired()
                              ? std::mt19937_64(plan.seed + index / 2)() % 2 == index % 2
                              : ab->order.at(index * ab->order.size() / schedule.size()) == 'A';
    return baseline ? Side::Baseline : Side::Current;
}

std::size_t Campaign::blocksOfFirstPass() const {
    return paired() ? 2 * schedule.size() : schedule.size() / plan.passes;
}

std::string Campaign::blocksText(std::size_t finished) const {
    return paired() ? fmt::format("{} blocks", finished)
                    : fmt::format("{} of {} blocks", finished, schedule.size());
}

} // namespace solverscope
