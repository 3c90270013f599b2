#pragma once

#include "solverscope/names.hpp"

#include <array>
#include <cstdint>
#include <string>

namespace solverscope {

enum class TimeUse { Kernel, Transfer, Allocation, Wait, Idle };

/// A share of a traced run's time. The parts of a run, with their later idle time, add up to it.
struct TimePart {
    TimeUse use = TimeUse::Idle;
    std::string name;
    std::int64_t count = 0; ///< Of its kernels, copies or calls.
    double ns = 0;
    /// Time in which the GPU was idle after these calls had kept the host from launching more work.
    double laterIdleNs = 0;
};

/// The names of the two parts whose use is Idle.
inline constexpr const char* kIdlePart = "the GPU waiting for the host";
inline constexpr const char* kOutsideCudaPart = "before and after the CUDA work";

template <>
struct EnumNames<TimeUse> {
    static constexpr auto kKind = "use of time";
    static constexpr std::array kNames{"kernel", "transfer", "allocation", "wait", "idle"};
};

} // namespace solverscope
