#pragma once

#include "profiler/analysis/traces/account/loss_cause.hpp"
#include "profiler/analysis/traces/patterns/patterns.hpp"

#include <vector>

namespace solverscope {

/// A call, with the cause that the GPU's idle time during it is put down to.
struct [[gnu::packed]] ThreadCall {
    EventIndex event = 0;
    LossCause cause = LossCause::Launches;
};

/// Whether such a call keeps the host from running ahead of the GPU.
constexpr bool blocksHost(LossCause cause) {
    using enum LossCause;
    return cause == RoundTrips || cause == DeviceSyncs || cause == PageableCopies ||
           cause == TinyCopies;
}

/// By TrackId: the lifecycle calls, the other calls that start work or take long, and the ranges
/// that create and destroy handles. They are in order, and none overlaps another.
std::vector<std::vector<ThreadCall>> callsOfThreads(const LinkedTrace& linked,
                                                    const SelectedEvents& selected,
                                                    const HandleLifetimes& handles);

} // namespace solverscope
