#include "profiler/analysis/strict/sides.hpp"

namespace solverscope {

Evidence oneSide(const Evidence& evidence, Side side) {
    Evidence part = evidence;
    if (evidence.campaign.ab) {
        const auto ofOtherSide = [side](const auto& item) {
            return item.side.value_or(side) != side;
        };
        std::erase_if(part.blocks, ofOtherSide);
        std::erase_if(part.captures, ofOtherSide);
        std::erase_if(part.campaign.programs, ofOtherSide);
        part.originalBlocks.clear();
        part.campaign.ab.reset();
    }
    return part;
}

std::vector<Evidence> sidesApart(std::span<const Evidence> folders) {
    std::vector<Evidence> parts;
    for (const Evidence& evidence : folders) {
        if (!evidence.campaign.ab || evidence.campaign.ab->variants) {
            parts.push_back(evidence);
            parts.back().campaign.ab.reset();
            parts.back().originalBlocks.clear();
            continue;
        }
        for (const Side side : allValues<Side>()) {
            parts.push_back(oneSide(evidence, side));
            parts.back().name = (folders.size() > 1 ? evidence.name + " " : "") + letterOf(side);
        }
    }
    return parts;
}

} // namespace solverscope
