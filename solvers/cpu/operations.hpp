#pragma once

#include "solvers/cpu/operator.hpp"

namespace solverscope::cpu {

Result iterate(const Operator& a, const Settings& settings, const Workspace& workspace,
               const Buffers& buffers, const Limits& limits);

} // namespace solverscope::cpu
