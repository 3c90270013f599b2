#include "profiler/analysis/traces/tallies.hpp"

#include "profiler/trace/calls/spans.hpp"
#include "profiler/trace/record/api_names.hpp"
#include "profiler/trace/saturating.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <unordered_map>

namespace solverscope {
namespace {

constexpr std::array kDirectionNames{"unknown direction", "host to device", "device to host",
                                     "device to device",  "host to host",   "peer to peer"};
static_assert(kDirectionNames.size() == static_cast<std::size_t>(kLastCopyDirection) + 1);

/// Collects one list. A `slot` is a small number that stands for a name, and spares looking it up.
class TallySheet {
public:
    template <class Name>
    void add(std::size_t slot, const Name& name, const EventSummary& events) {
        if (slot >= m_rowOfSlot.size()) {
            m_rowOfSlot.resize(slot + 1, kNoRow);
        }
        if (m_rowOfSlot[slot] == kNoRow) {
            m_rowOfSlot[slot] = rowNamed(name());
        }
        addTo(m_rows[m_rowOfSlot[slot]], events);
    }

    std::vector<Tally> longestFirst() && {
        std::ranges::sort(m_rows, [](const Tally& a, const Tally& b) {
            return std::tie(b.totalNs, b.count, a.name) < std::tie(a.totalNs, a.count, b.name);
        });
        return std::move(m_rows);
    }

private:
    static constexpr std::uint32_t kNoRow = ~std::uint32_t{0};

    std::uint32_t rowNamed(std::string_view name) {
        const auto [entry, added] = m_rowOfName.try_emplace(name, m_rows.size());
        if (added) {
            m_rows.push_back({.name = std::string(name), .bytes = 0});
        }
        return entry->second;
    }

    static void addTo(Tally& row, const EventSummary& events) {
        row.count = saturatingSum(row.count, events.count);
        if (events.totalNs != kUnknown) {
            row.timed = saturatingSum(row.timed, events.count);
            row.totalNs = saturatingSum(row.totalNs.value_or(0), events.totalNs);
        }
        if (events.minNs != kUnknown) {
            row.minNs = std::min(row.minNs.value_or(events.minNs), events.minNs);
        }
        if (events.maxNs != kUnknown) {
            row.maxNs = std::max(row.maxNs.value_or(0), events.maxNs);
        }
        if (events.totalBytes == kUnknown) {
            row.bytes.reset();
        } else if (row.bytes) {
            row.bytes = saturatingSum(*row.bytes, events.totalBytes);
        }
    }

    std::vector<Tally> m_rows;
    std::vector<std::uint32_t> m_rowOfSlot;
    std::unordered_map<std::string_view, std::uint32_t> m_rowOfName;
};

struct TallySheets {
    const StringPool& strings;
    TallySheet calls;
    TallySheet kernels;
    TallySheet transfers;
    TallySheet ranges;
    TallySheet classes;

    void addToClass(const EventSummary& events, std::optional<Lifecycle> what) {
        if (what) {
            classes.add(static_cast<std::size_t>(*what), [&] { return nameOf(*what); }, events);
        }
    }

    /// A total has no direction, so that copies keep the name that their source gave them.
    void add(const EventSummary& events, std::optional<CopyDirection> direction) {
        const auto slot = static_cast<std::size_t>(events.name);
        const auto name = [&] { return std::string_view(strings[events.name]); };
        if (isHostCall(events.kind)) {
            calls.add(slot, [&] { return normaliseApiName(name()); }, events);
        } else if (events.kind == EventKind::Kernel) {
            kernels.add(slot, name, events);
        } else if (events.kind == EventKind::Range) {
            ranges.add(slot, [&] { return rangeGroupName(name()); }, events);
        } else if (events.kind == EventKind::Memset) {
            transfers.add(kDirectionNames.size(), [] { return kMemsetTally; }, events);
        } else if (events.kind == EventKind::Copy && direction) {
            const auto way = static_cast<std::size_t>(*direction);
            transfers.add(way, [&] { return kDirectionNames[way]; }, events);
        } else if (events.kind == EventKind::Copy) {
            transfers.add(kDirectionNames.size() + 1 + slot, name, events);
        }
    }
};

} // namespace

double summedNs(const std::vector<Tally>& tallies) {
    double ns = 0;
    for (const Tally& tally : tallies) {
        ns += static_cast<double>(tally.totalNs.value_or(0));
    }
    return ns;
}

const char* directionText(CopyDirection direction) {
    return kDirectionNames.at(static_cast<std::size_t>(direction));
}

Tallies tallyEvents(const LinkedTrace& linked, const SelectedEvents& selected) {
    const EventColumns& events = linked.events();
    TallySheets sheets{linked.trace().strings};
    for (EventIndex i = 0; i < events.size(); ++i) {
        if (selected.chosen[i] && (!isHostCall(events.kinds[i]) || linked.owners()[i] == i)) {
            const std::int64_t ns = events.durationsNs[i];
            const EventSummary one{events.kinds[i], events.names[i], 1, ns, ns, ns,
                                   events.bytes[i]};
            sheets.add(one, events.directions[i]);
            sheets.addToClass(one, linked.callClass(i));
        }
    }
    if (selected.whole()) {
        for (const EventSummary& summary : linked.trace().summaries) {
            sheets.add(summary, std::nullopt);
            if (isHostCall(summary.kind)) {
                sheets.addToClass(summary, classifyApi(sheets.strings[summary.name]));
            }
        }
    }
    return {std::move(sheets.calls).longestFirst(), std::move(sheets.kernels).longestFirst(),
            std::move(sheets.transfers).longestFirst(), std::move(sheets.ranges).longestFirst(),
            std::move(sheets.classes).longestFirst()};
}

} // namespace solverscope
