#include "profiler/trace/recording/context_blocks.hpp"

#include <algorithm>

namespace solverscope {

void ContextBlocks::noteBlock(const Event& block, EventIndex position, std::uint32_t context) {
    m_moments.push_back({block.startNs, false, position, context});
}

void ContextBlocks::noteContextEnd(std::uint32_t context, std::int64_t timeNs) {
    m_moments.push_back({timeNs, true, 0, context});
    m_anyEnd = true;
}

void ContextBlocks::addReleases(Trace& trace) {
    if (!m_anyEnd) {
        return;
    }
    std::ranges::sort(m_moments);
    std::map<std::uint32_t, std::map<std::uint64_t, EventIndex>> liveInContext;
    std::map<std::uint64_t, std::uint32_t> contextOfAddress;
    for (const Moment& moment : m_moments) {
        if (moment.endsContext) {
            for (const auto& [address, block] : liveInContext[moment.context]) {
                Event release = trace.events[block];
                release.kind = EventKind::Release;
                release.name = trace.strings.intern("release");
                release.startNs = moment.timeNs;
                release.correlation = 0;
                trace.events.add(release);
            }
            liveInContext.erase(moment.context);
            continue;
        }
        const std::uint64_t address = trace.events.addresses[moment.block];
        liveInContext[contextOfAddress[address]].erase(address);
        if (trace.events.kinds[moment.block] == EventKind::Allocation) {
            contextOfAddress[address] = moment.context;
            liveInContext[moment.context][address] = moment.block;
        }
    }
}

} // namespace solverscope
