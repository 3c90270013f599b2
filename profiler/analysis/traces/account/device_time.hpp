#pragma once

#include "profiler/analysis/traces/selection.hpp"

#include <map>
#include <vector>

namespace solverscope {

/// How one GPU spent the time that a selection lasts. The first three parts add up to that time.
struct DeviceTime {
    std::int64_t device = kUnknown;
    std::int64_t busyNs = 0;  ///< Some kernel, copy or memset of the selection was running.
    std::int64_t otherNs = 0; ///< Only work that was launched outside the range was running.
    std::int64_t idleNs = 0;  ///< Nothing was running.

    // The busy time again. It is compute + communication - overlap + transfers.
    std::int64_t computeNs = 0;       ///< A kernel other than a collective was running.
    std::int64_t communicationNs = 0; ///< A collective was running.
    std::int64_t overlapNs = 0;       ///< Both were.
    std::int64_t transferNs = 0;      ///< Only copies or memsets were.

    // The parts of the transfers that are copies between host and device: see causeOfCopy().
    std::int64_t pageableNs = 0;
    std::int64_t tinyNs = 0;
    std::int64_t otherHostCopyNs = 0;

    bool operator==(const DeviceTime&) const = default;
};

/// One entry for each device with timed work anywhere in the trace, in order of their numbers.
std::vector<DeviceTime> deviceTimes(const LinkedTrace& linked, const SelectedEvents& selected);

/// The same for the work of each process alone.
std::map<ProcessId, std::vector<DeviceTime>> deviceTimesByProcess(const LinkedTrace& linked,
                                                                  const SelectedEvents& selected);

/// By StringId: whether a kernel of that name is a collective.
std::vector<bool> collectiveNames(const Trace& trace);

} // namespace solverscope
