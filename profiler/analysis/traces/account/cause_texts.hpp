#pragma once

#include "profiler/analysis/traces/account/loss_cause.hpp"

namespace solverscope {

struct CauseText {
    const char* title;
    const char* what; ///< A sentence.
    const char* remedy;
};

const CauseText& textOf(LossCause cause);

} // namespace solverscope
