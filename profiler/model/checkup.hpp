#pragma once

#include "solverscope/names.hpp"

#include <optional>
#include <string>

namespace solverscope {

enum class CheckState { Measured, NotAvailable, NotTested };

enum class CheckGroup { Host, Gpu, Candidate };

/// One line of `doctor`.
struct Check {
    std::string id; ///< Stays the same if `name` is reworded. A candidate's id is its name.
    std::string name;
    CheckState state = CheckState::NotTested;
    std::string finding;
    std::optional<std::string> remedy;
    bool broken = false; ///< Set if something is installed but does not work.
    CheckGroup group = CheckGroup::Host;
};

template <>
struct EnumNames<CheckState> {
    static constexpr auto kKind = "check state";
    static constexpr std::array kNames{"measured", "not available", "not tested"};
};

template <>
struct EnumNames<CheckGroup> {
    static constexpr auto kKind = "check group";
    static constexpr std::array kNames{"host", "gpu", "candidate"};
};

} // namespace solverscope
