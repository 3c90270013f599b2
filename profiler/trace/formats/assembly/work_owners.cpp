#include "profiler/trace/formats/assembly/work_owners.hpp"

#include "profiler/trace/health/contradicted_times.hpp"
#include "profiler/trace/record/losses.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>
#include <tuple>

namespace solverscope {
namespace {

/// Each piece of work is tried against every call with its id, so those calls are limited.
constexpr std::size_t kMostCallsOfId = 256;

/// The evidence that one round uses, beside processes, flows and the kinds of calls.
struct Round {
    std::int64_t slackNs;
    bool devices;
};

/// The most reliable rounds come first, and their results show which process uses which stream.
constexpr auto kRounds = std::to_array<Round>({{kClockSkewNs, false},
                                               {kClockSkewNs, true},
                                               {kClockSkewNs, true},
                                               {0, false},
                                               {kClockSkewNs, true}});

/// Ordered by id, and then by what the events are, so that their order in the file plays no part.
std::vector<EventIndex> streamEvents(const Trace& trace) {
    const EventColumns& events = trace.events;
    const auto trackOf = [&](EventIndex i) -> const Track& {
        return trace.tracks[static_cast<std::size_t>(events.tracks[i])];
    };
    std::vector<EventIndex> work;
    for (EventIndex i = 0; i < events.size(); ++i) {
        if (trackOf(i).kind == TrackKind::Stream) {
            work.push_back(i);
        }
    }
    const auto rank = [&](EventIndex i) {
        return std::tuple(events.correlations[i], events.startsNs[i], events.durationsNs[i],
                          trackOf(i).device, trackOf(i).id, events.kinds[i], events.bytes[i],
                          std::string_view(trace.eventName(i)));
    };
    std::ranges::stable_sort(work, [&](EventIndex a, EventIndex b) { return rank(a) < rank(b); });
    return work;
}

/// Keeps the elements that pass the test, unless none does.
template <class Test>
bool preferThose(std::vector<std::size_t>& elements, const Test& test) {
    const bool any = std::ranges::any_of(elements, test);
    if (any) {
        std::erase_if(elements, [&](std::size_t element) { return !test(element); });
    }
    return any;
}

class OwnerSearch {
public:
    OwnerSearch(Trace& trace, const std::vector<DistinctCall>& calls, LaunchEvidence& evidence)
        : m_trace(trace), m_calls(calls), m_evidence(evidence), m_open(streamEvents(trace)),
          m_taken(calls.size()), m_owners(trace.events.size(), kUnknownOwner) {}

    std::vector<ProcessId> run() && {
        for (const Round& round : kRounds) {
            forEachId([&](std::span<const EventIndex> work) { settle(work, round); });
            std::erase_if(m_open, [&](EventIndex i) {
                if (m_owners[i] != kUnknownOwner) {
                    m_evidence.noteUser(i, m_owners[i]);
                }
                return m_owners[i] != kUnknownOwner;
            });
        }
        forEachId([&](std::span<const EventIndex> work) { assignRest(work); });
        return std::move(m_owners);
    }

private:
    /// Visits the open work of each id, with m_first and m_count set to its calls.
    template <class Visitor>
    void forEachId(const Visitor& visit) {
        const std::vector<std::uint32_t>& ids = m_trace.events.correlations;
        for (auto from = m_open.begin(); from != m_open.end();) {
            const std::uint32_t id = ids[*from];
            const auto to =
                std::find_if(from, m_open.end(), [&](EventIndex i) { return ids[i] != id; });
            const auto calls = std::ranges::equal_range(m_calls, id, {}, &DistinctCall::fileId);
            m_first = static_cast<std::size_t>(calls.begin() - m_calls.begin());
            m_count = calls.size();
            visit(std::span<const EventIndex>(from, to));
            from = to;
        }
    }

    [[nodiscard]] ProcessId processOf(std::size_t call) const {
        return m_trace.eventProcess(m_calls[call].event);
    }

    /// Lists the calls that match the work's id, process and flow. Returns whether a flow chose
    /// them.
    bool listNamedCalls(EventIndex work) {
        const ProcessId process = m_trace.eventProcess(work);
        m_listed.clear();
        for (std::size_t call = m_first; call < m_first + std::min(m_count, kMostCallsOfId);
             ++call) {
            if (process == kUnknownOwner || process == processOf(call)) {
                m_listed.push_back(call);
            }
        }
        return preferThose(
            m_listed, [&](std::size_t call) { return m_evidence.hasFlow(work, m_calls[call]); });
    }

    /// A kernel launch starts one kernel, a copy call mostly one copy, and a graph launch any work.
    void listPossibleCalls(EventIndex work, const Round& round) {
        if (listNamedCalls(work)) {
            return;
        }
        const auto user = round.devices ? m_evidence.soleUser(work) : std::nullopt;
        std::erase_if(m_listed, [&](std::size_t call) {
            return (m_taken[call] && m_calls[call].what == Lifecycle::Launch) ||
                   (user && user != processOf(call)) ||
                   m_evidence.kindMatch(work, m_calls[call]) == 0 ||
                   !m_evidence.timesAllow(work, m_calls[call], round.slackNs);
        });
        preferThose(m_listed, [&](std::size_t call) {
            return m_evidence.kindMatch(work, m_calls[call]) == 2;
        });
        preferThose(m_listed,
                    [&](std::size_t call) { return !m_taken[call] || startsGraph(call); });
    }

    [[nodiscard]] bool startsGraph(std::size_t call) const {
        return m_calls[call].what == Lifecycle::GraphLaunch;
    }

    void settle(std::span<const EventIndex> work, const Round& round) {
        if (m_count > kMostCallsOfId) {
            return;
        }
        // For each call, count the work that has no other possible call.
        m_claims.assign(m_count, 0);
        for (const EventIndex i : work) {
            listPossibleCalls(i, round);
            if (m_listed.size() == 1) {
                ++m_claims[m_listed[0] - m_first];
            }
        }
        const auto claims = [&](std::size_t call) { return m_claims[call - m_first]; };
        for (const EventIndex i : work) {
            listPossibleCalls(i, round);
            preferThose(m_listed,
                        [&](std::size_t call) { return claims(call) == 0 || startsGraph(call); });
            if (m_listed.size() != 1) {
                continue;
            }
            // If several pieces of work claim one call, some may belong to a call that has none.
            const std::size_t call = m_listed[0];
            if (claims(call) > 1) {
                listPossibleCalls(i, {round.slackNs, false});
                if (m_calls[call].what == Lifecycle::Launch ||
                    std::ranges::any_of(m_listed, [&](std::size_t other) {
                        return claims(other) == 0 && !m_taken[other];
                    })) {
                    continue;
                }
            }
            give(i, call);
        }
    }

    void assignRest(std::span<const EventIndex> work) {
        // It does not matter which of two equal events goes to which call.
        const bool alike = work.size() == m_count && std::ranges::all_of(work, [&](EventIndex i) {
                               return m_trace.events[i] == m_trace.events[work[0]];
                           });
        for (const EventIndex i : work) {
            const auto user = m_evidence.soleUser(i);
            listNamedCalls(i);
            if (m_listed.empty() || (user && std::ranges::none_of(m_listed, [&](std::size_t call) {
                                         return user == processOf(call);
                                     }))) {
                m_owners[i] = user.value_or(kUnknownOwner); // Its call is not in the file.
                continue;
            }
            preferThose(m_listed, [&](std::size_t call) {
                return m_evidence.kindMatch(i, m_calls[call]) > 0;
            });
            if ((m_listed.size() > 1 && !alike) || m_count > kMostCallsOfId) {
                m_trace.addLoss(loss::kAmbiguousLaunches, 1,
                                fmt::format("the lowest id is {}", m_calls[m_first].fileId));
            }
            preferThose(m_listed, [&](std::size_t call) { return !m_taken[call]; });
            preferThose(m_listed, [&](std::size_t call) {
                return m_evidence.timesAllow(i, m_calls[call], kClockSkewNs);
            });
            give(i, m_listed[0]);
        }
    }

    void give(EventIndex work, std::size_t call) {
        m_taken[call] = true;
        m_owners[work] = processOf(call);
        m_trace.events.correlations[work] = m_trace.events.correlations[m_calls[call].event];
    }

    Trace& m_trace;
    const std::vector<DistinctCall>& m_calls;
    LaunchEvidence& m_evidence;
    std::vector<EventIndex> m_open; ///< Work that has no call yet.
    std::vector<bool> m_taken;      ///< By call: whether it has work.
    std::vector<ProcessId> m_owners;

    // The calls of the current id, as positions in m_calls.
    std::size_t m_first = 0;
    std::size_t m_count = 0;
    std::vector<std::size_t> m_listed;
    std::vector<std::size_t> m_claims;
};

} // namespace

std::vector<ProcessId> findWorkOwners(Trace& trace, const std::vector<DistinctCall>& calls,
                                      LaunchEvidence& evidence) {
    return OwnerSearch(trace, calls, evidence).run();
}

} // namespace solverscope
