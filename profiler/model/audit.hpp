#pragma once

#include "profiler/model/configuration.hpp"

#include <optional>
#include <string>

namespace solverscope {

/// The questions of an audit, in order.
enum class AuditStep {
    First,     ///< The case as it is.
    NewB,      ///< b overwritten in place.
    NewMatrix, ///< A's values overwritten in place.
    FreshSeed, ///< Another system of the same shape, in the same process.
    Clock,     ///< The times that it reports, against the coordinator's clock.
};

struct AuditFailure {
    AuditStep step = AuditStep::First;
    std::string reason;
};

struct AuditRow {
    std::string caseName;
    std::string candidate;
    Configuration configuration;
    std::optional<AuditFailure> failure;
};

template <>
struct EnumNames<AuditStep> {
    static constexpr auto kKind = "audit step";
    static constexpr std::array kNames{"first", "new_b", "new_matrix", "fresh_seed", "clock"};
};

} // namespace solverscope
