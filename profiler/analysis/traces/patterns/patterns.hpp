#pragma once

// Patterns that only the order of the calls reveals.

#include "profiler/analysis/traces/selection.hpp"

#include <array>
#include <span>
#include <string_view>
#include <vector>

namespace solverscope {

/// The host launches kernels, then waits: in a synchronisation, or in a copy that blocks.
struct RoundTrips {
    std::vector<EventIndex> waits;   ///< One call for each trip, ascending.
    std::vector<EventIndex> resumes; ///< The first kernels launched after them, ascending.

    /// The GPU's idle time from the work before each wait to the next kernel, unless the host
    /// allocates or frees in between.
    std::int64_t stalledNs = 0;
};

RoundTrips findRoundTrips(const LinkedTrace& linked, const SelectedEvents& selected);

inline constexpr auto kObjectCreations = std::to_array<std::string_view>(
    {"cudaStreamCreate", "cudaStreamCreateWithFlags", "cudaStreamCreateWithPriority",
     "cuStreamCreate", "cuStreamCreateWithPriority", "cudaGraphInstantiate",
     "cudaGraphInstantiateWithFlags", "cuGraphInstantiateWithFlags", "cuCtxCreate"});

/// The chosen calls and ranges that have one of these names, whatever their NVTX domain. One that
/// lies inside another is left out.
std::vector<EventIndex> eventsNamed(const LinkedTrace& linked, const SelectedEvents& selected,
                                    std::span<const std::string_view> names);

/// The handles of libraries, whose own calls are not recorded. A range may name them, as
/// "cublasCreate" does. Otherwise a cuBLAS handle is inferred from what it leaves: a free and two
/// or three allocations in a row, and later as many frees between device syncs, with no work.
struct HandleLifetimes {
    std::int64_t created = 0;
    std::int64_t inferred = 0;      ///< Those among them that no range names.
    std::int64_t mostDestroyed = 0; ///< By one thread.
    std::vector<EventIndex> calls;  ///< The lifecycle calls that they make, ascending.
    std::vector<EventIndex> events; ///< The naming ranges and the inferred calls, ascending.
};

HandleLifetimes findHandles(const LinkedTrace& linked, const SelectedEvents& selected);

} // namespace solverscope
