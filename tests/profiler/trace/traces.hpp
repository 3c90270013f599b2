#pragma once

#include "profiler/model/lifecycle.hpp"
#include "profiler/trace/trace.hpp"

#include <map>
#include <span>
#include <string>
#include <vector>

namespace solverscope::test {

/// Builds a synthetic trace of two processes, each with two threads and a stream.
class TraceBuilder {
public:
    TraceBuilder();

    /// Later events belong to this process and thread, each 0 or 1.
    TraceBuilder& on(unsigned process, unsigned thread = 0);
    TraceBuilder& add(EventKind kind, std::string_view name, std::int64_t startNs,
                      std::int64_t durationNs, std::uint32_t correlation = 0);

    Trace trace;

private:
    unsigned m_process = 0;
    unsigned m_thread = 0;
};

template <class T, T kUnset>
void setLast(SparseColumn<T, kUnset>& column, std::type_identity_t<T> value) {
    column.resize(column.size() - 1);
    column.append(value);
}

template <class T, T kUnset>
std::vector<T> valuesOf(const SparseColumn<T, kUnset>& column) {
    std::vector<T> values(column.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] = column[i];
    }
    return values;
}

/// Gives most events attributes or a stack, made of these texts, and adds samples of counters.
void addRandomExtras(Trace& trace, unsigned seed, std::span<const char* const> texts);

using NamedCounts = std::map<std::string, std::int64_t>;

/// The counts that are not zero; an empty one shows as -1.
NamedCounts nonZero(const LifecycleCounts& counts);

std::vector<std::string> healthCodes(const Trace& trace);

/// The events of one kind, in the trace's order.
std::vector<Event> eventsOf(const Trace& trace, EventKind kind);

} // namespace solverscope::test
