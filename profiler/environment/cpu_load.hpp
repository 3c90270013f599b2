#pragma once

#include <map>

namespace solverscope {

/// By CPU number, the seconds in which it has not been idle. They include what a hypervisor took.
using BusySeconds = std::map<int, double>;

/// Counts from the machine's start. A sandbox that keeps no such account gives an empty map.
BusySeconds readBusySeconds();

/// The kernel counts in steps of this length.
inline constexpr double kLoadTickSeconds = 0.01;

} // namespace solverscope
