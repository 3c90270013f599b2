#include "profiler/trace/formats/nsys/nsys_database.hpp"

#include "profiler/trace/memory_bound.hpp"
#include "profiler/trace/record/losses.hpp"

#include <fmt/core.h>

namespace solverscope {

Event nsysSpan(EventKind kind, std::optional<std::int64_t> startNs,
               std::optional<std::int64_t> endNs) {
    const auto usable = [](auto ns) { return ns > -kTimeLimitNs && ns < kTimeLimitNs; };
    Event event{kind};
    if (usable(startNs) && usable(endNs)) {
        setEventTime(event, startNs, *endNs - *startNs);
    }
    return event;
}

NsysDatabase::NsysDatabase(SqliteFile& opened) : file(opened) {
    file.scan(kNsysStringTable, {"id", "value"}, [&](const SqliteRow& row) {
        if (row.number(0) && row.text(1)) {
            requireTraceMemory(sizeof(std::string) + row.text(1)->size());
            m_strings[*row.number(0)] = *row.text(1);
        }
    });
}

std::optional<std::string_view> NsysDatabase::textAt(const SqliteRow& row, int column) const {
    const auto id = row.number(column);
    const auto found = id ? m_strings.find(*id) : m_strings.end();
    return found == m_strings.end() ? row.text(column) : found->second;
}

ProcessId NsysDatabase::processOf(std::int64_t globalId) {
    return assembler.process(globalId >> kNsysIdBits, (globalId >> kNsysIdBits) & kNsysIdMask);
}

TrackId NsysDatabase::threadOf(std::optional<std::int64_t> globalTid) {
    return assembler.thread(processOf(globalTid.value_or(0)), globalTid.value_or(0) & kNsysIdMask);
}

void NsysDatabase::add(Event event, std::optional<std::string_view> name, std::string_view table) {
    if (!name) {
        assembler.trace.addLoss(loss::kBrokenEvents, 1, fmt::format("no name in {}", table));
    }
    event.name = assembler.name(event.kind, name.value_or("(unnamed)"));
    assembler.trace.events.add(event);
}

} // namespace solverscope
