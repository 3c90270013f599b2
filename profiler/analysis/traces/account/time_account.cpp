#include "profiler/analysis/traces/account/time_account.hpp"

#include "profiler/analysis/traces/account/gap_causes.hpp"
#include "profiler/analysis/traces/account/steady_state.hpp"
#include "profiler/analysis/traces/ranks/rank_comparison.hpp"
#include "profiler/trace/saturating.hpp"

#include <algorithm>
#include <map>
#include <ranges>

namespace solverscope {
namespace {

class TimeAccountant {
public:
    TimeAccountant(const LinkedTrace& linked, const SelectedEvents& selected,
                   const HostContexts& contexts, const HandleLifetimes& handles)
        : m_linked(linked), m_events(linked.events()), m_selected(selected), m_contexts(contexts),
          m_calls(callsOfThreads(linked, selected, handles)),
          m_steady(steadyState(linked, selected)), m_collective(collectiveNames(linked.trace())) {}

    TimeAccount account(const std::vector<DeviceTime>& times) && {
        const std::int64_t mostNs = std::ranges::max(times, {}, &DeviceTime::busyNs).busyNs;
        const auto counts = [&](const DeviceTime& time) {
            return time.busyNs > 0 && time.busyNs >= mostNs / 10;
        };
        m_account.devices = std::ranges::count_if(times, counts);
        m_share = 1 / static_cast<double>(m_account.devices);
        std::map<std::int64_t, Device> devices;
        for (const DeviceTime& time : times) {
            devices.emplace(time.device,
                            Device{time.device, counts(time), {m_linked, m_contexts, m_calls}});
            if (counts(time)) {
                addBusyTime(time);
            }
        }
        for (EventIndex i = 0; i < m_events.size(); ++i) {
            if (isDeviceWork(m_events.kinds[i]) && m_events.timed(i)) {
                addWork(devices.at(m_linked.track(i).device), i);
            }
        }
        for (auto& [number, device] : devices) {
            addGapsBefore(device, kNoCall);
        }
        finish();
        return std::move(m_account);
    }

private:
    struct Device {
        std::int64_t number;
        bool counts;
        GapDivider divider;
        EventIndex lastToEnd = kNoCall;
        std::size_t stretch = 0;
    };

    using PlaceKey = std::pair<ContextId, StringId>;

    void addBusyTime(const DeviceTime& time) {
        const auto share = [&](std::int64_t ns) { return m_share * static_cast<double>(ns); };
        m_account.computeNs += share(time.computeNs);
        m_account.otherWorkNs += share(time.otherNs + time.transferNs - time.pageableNs -
                                       time.tinyNs - time.otherHostCopyNs);
        m_account[LossCause::Communication].ns += share(time.communicationNs - time.overlapNs);
        m_account[LossCause::PageableCopies].ns += share(time.pageableNs);
        m_account[LossCause::TinyCopies].ns += share(time.tinyNs);
        m_account[LossCause::ExposedCopies].ns += share(time.otherHostCopyNs);
    }

    void addWork(Device& device, EventIndex i) {
        addGapsBefore(device, i);
        if (device.lastToEnd == kNoCall || m_events.endNs(i) > m_events.endNs(device.lastToEnd)) {
            device.lastToEnd = i;
        }
        const bool collective =
            m_events.kinds[i] == EventKind::Kernel && m_collective[m_linked.nameIndex(i)];
        const auto cause = collective ? LossCause::Communication : causeOfCopy(m_events, i);
        if (cause && device.counts && m_selected.chosen[i]) {
            const EventIndex call = m_linked.owners()[i];
            const ContextId context = call == kNoCall ? 0 : m_contexts.ofCall(call);
            m_workPlaces[static_cast<std::size_t>(*cause)][{context, callName(call)}] +=
                static_cast<double>(m_events.durationsNs[i]);
            m_account[*cause].events.push_back(i);
        }
    }

    void addGapsBefore(Device& device, EventIndex work) {
        const std::int64_t fromNs =
            device.lastToEnd == kNoCall ? -kTimeLimitNs : m_events.endNs(device.lastToEnd);
        const std::int64_t toNs =
            work == kNoCall ? std::numeric_limits<std::int64_t>::max() : m_events.startsNs[work];
        for (; fromNs < toNs && device.stretch < m_selected.stretches.size(); ++device.stretch) {
            const TimeWindow& stretch = m_selected.stretches[device.stretch];
            const TimeWindow gap{std::max(fromNs, stretch.startNs), std::min(toNs, stretch.endNs)};
            if (gap.startNs < gap.endNs) {
                addGap(device, gap, device.divider.divide(gap, device.lastToEnd, work));
            }
            if (stretch.endNs > toNs) {
                return;
            }
        }
    }

    void addGap(const Device& device, TimeWindow gap, const std::vector<GapPart>& parts) {
        const bool once = gap.startNs < m_steady.startNs || gap.startNs >= m_steady.endNs;
        std::array<std::int64_t, kLossCauses> byCause{};
        for (const GapPart& part : parts) {
            const auto cause = static_cast<std::size_t>(once ? LossCause::StartUp : part.cause);
            LostTime& loss = m_account.losses[cause];
            if (device.counts && part.ns > 0) {
                loss.idleNs += m_share * static_cast<double>(part.ns);
                loss.gaps += byCause[cause] == 0 ? 1 : 0;
                m_idlePlaces[cause][{part.context, callName(part.event)}] +=
                    m_share * static_cast<double>(part.ns);
                if (part.event != kNoCall &&
                    (loss.events.empty() || loss.events.back() != part.event)) {
                    loss.events.push_back(part.event);
                }
            }
            byCause[cause] = saturatingSum(byCause[cause], part.ns);
        }
        const std::int64_t ns = spanNs(gap.startNs, gap.endNs);
        if (ns > m_shortestListedNs) {
            const auto cause =
                static_cast<LossCause>(std::ranges::max_element(byCause) - byCause.begin());
            const GapPart& largest = *std::ranges::max_element(parts, {}, [&](const GapPart& part) {
                return std::pair(once || part.cause == cause, part.ns);
            });
            const std::string place =
                placeTime({largest.context, callName(largest.event)}).text(largest.cause);
            m_account.longestGaps.push_back(
                {device.number, gap.startNs, ns, cause, place, largest.event});
            if (m_account.longestGaps.size() == 2 * kMostListedGaps) {
                keepLongestGaps();
                m_shortestListedNs = m_account.longestGaps.back().durationNs;
            }
        }
    }

    void keepLongestGaps() {
        std::vector<DeviceGap>& gaps = m_account.longestGaps;
        std::ranges::stable_sort(gaps, std::greater(), &DeviceGap::durationNs);
        gaps.resize(std::min(gaps.size(), kMostListedGaps));
    }

    [[nodiscard]] StringId callName(EventIndex i) const {
        return i == kNoCall || isDeviceWork(m_events.kinds[i]) ? StringId{} : m_events.names[i];
    }

    [[nodiscard]] PlaceTime placeTime(PlaceKey key) const {
        return {m_contexts.placeOf(key.first), m_linked.trace().strings[key.second]};
    }

    /// The time of copies and collectives goes to their places in proportion to their durations.
    std::vector<PlaceTime> placesOf(std::size_t cause) {
        double workNs = 0;
        for (const auto& [key, ns] : m_workPlaces[cause]) {
            workNs += ns;
        }
        for (const auto& [key, ns] : m_workPlaces[cause]) {
            m_idlePlaces[cause][key] += ns / std::max(workNs, 1.0) * m_account.losses[cause].ns;
        }
        std::map<std::string, PlaceTime> byText;
        for (const auto& [key, ns] : m_idlePlaces[cause]) {
            const PlaceTime place = placeTime(key);
            byText.try_emplace(place.text(static_cast<LossCause>(cause)), place).first->second.ns +=
                ns;
        }
        const auto values = std::views::values(byText);
        std::vector<PlaceTime> places(values.begin(), values.end());
        std::ranges::stable_sort(places, std::greater(), &PlaceTime::ns);
        return places;
    }

    void finish() {
        keepLongestGaps();
        for (std::size_t cause = 0; cause < kLossCauses; ++cause) {
            LostTime& loss = m_account.losses[cause];
            loss.places = placesOf(cause);
            loss.ns += loss.idleNs;
            if (!std::ranges::is_sorted(loss.events)) {
                std::ranges::stable_sort(loss.events);
            }
            loss.events.erase(std::unique(loss.events.begin(), loss.events.end()),
                              loss.events.end());
        }
    }

    const LinkedTrace& m_linked;
    const EventColumns& m_events;
    const SelectedEvents& m_selected;
    const HostContexts& m_contexts;
    std::vector<std::vector<ThreadCall>> m_calls;
    TimeWindow m_steady;
    std::vector<bool> m_collective;
    double m_share = 1;
    std::int64_t m_shortestListedNs = 0;
    std::array<std::map<PlaceKey, double>, kLossCauses> m_idlePlaces;
    std::array<std::map<PlaceKey, double>, kLossCauses> m_workPlaces;
    TimeAccount m_account;
};

/// The part of the communication that is only a wait for the slowest rank.
void separateStragglerTime(TimeAccount& account, const RankComparison& ranks) {
    if (!ranks.straggler) {
        return;
    }
    LostTime& communication = account[LossCause::Communication];
    LostTime& waits = account[LossCause::Straggler];
    // A straggler with a GPU of its own does not wait, which lowers the mean over the devices.
    const auto devices = static_cast<double>(account.devices);
    waits.ns = std::min(communication.ns, ranks.extraWaitNs * std::max(devices - 1, 1.0) / devices);
    waits.events = communication.events;
    waits.places = communication.places;
    for (std::size_t i = 0; i < waits.places.size(); ++i) {
        waits.places[i].ns *= waits.ns / communication.ns;
        communication.places[i].ns -= waits.places[i].ns;
    }
    communication.ns -= waits.ns;
    account.straggler = "rank " + std::to_string(*ranks.ranks[*ranks.straggler].summary.rank);
}

} // namespace

std::string PlaceTime::text(LossCause cause) const {
    std::string named = place.text();
    if (cause == LossCause::SlowCalls && !named.empty()) {
        return call + (place.operation.empty() && !place.source.empty() ? " at " : " in ") + named;
    }
    if (!named.empty() || call.empty()) {
        return named;
    }
    return cause == LossCause::HostWork ? "the code before " + call : call;
}

std::optional<TimeAccount> accountForTime(const LinkedTrace& linked, const SelectedEvents& selected,
                                          const HostContexts& contexts,
                                          const HandleLifetimes& handles,
                                          const std::vector<DeviceTime>& times) {
    if (std::ranges::none_of(times, [](const DeviceTime& time) { return time.busyNs > 0; })) {
        return std::nullopt;
    }
    TimeAccount account = TimeAccountant(linked, selected, contexts, handles).account(times);
    if (account[LossCause::Communication].ns > 0 && linked.trace().processes.size() > 1) {
        separateStragglerTime(account, compareRanks(summariseRanks(linked, selected, {})));
    }
    return account;
}

} // namespace solverscope
