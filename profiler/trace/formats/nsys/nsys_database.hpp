#pragma once

#include "profiler/trace/formats/assembly/trace_assembler.hpp"
#include "profiler/trace/formats/input/sqlite_file.hpp"

#include <unordered_map>

namespace solverscope {

inline constexpr std::string_view kNsysStringTable = "StringIds";

/// A global id is machine, pid and tid, the last two of 24 bits each.
inline constexpr int kNsysIdBits = 24;
inline constexpr std::int64_t kNsysIdMask = (1 << kNsysIdBits) - 1;

/// An event that has a time if both ends are usable.
Event nsysSpan(EventKind kind, std::optional<std::int64_t> startNs,
               std::optional<std::int64_t> endNs);

class NsysDatabase {
public:
    explicit NsysDatabase(SqliteFile& opened);

    /// A column that holds a text or the id of one.
    [[nodiscard]] std::optional<std::string_view> textAt(const SqliteRow& row, int column) const;

    ProcessId processOf(std::int64_t globalId);
    TrackId threadOf(std::optional<std::int64_t> globalTid);

    /// An event without a name is kept, and noted as broken.
    void add(Event event, std::optional<std::string_view> name, std::string_view table);

    SqliteFile& file;
    TraceAssembler assembler{"nsys_sqlite"};

private:
    std::unordered_map<std::int64_t, std::string> m_strings;
};

} // namespace solverscope
