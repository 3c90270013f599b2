#pragma once

// BoomerAMG's settings, for the solver and for the recipe alike.

#include "profiler/protocol/messages.hpp"

#include <HYPRE_parcsr_ls.h>

#include <functional>

namespace solverscope {

std::vector<SettingSpec> boomerAmgSettings(Device device);

/// One call that configures BoomerAMG.
struct AmgCall {
    std::function<HYPRE_Int(HYPRE_Solver)> apply;
    std::string code;
};

std::vector<AmgCall> boomerAmgCalls(const PrepareRequest& request, Device device);

} // namespace solverscope
