#pragma once

#include "app/gui/traces/trace_stack.hpp"

namespace solverscope {

Activity activityOfKernel(std::string_view name);

/// By the kernels' classes.
KernelColours classColours(const Trace& trace);

/// Gives the kernels with the most time a colour each, which is the same in all the traces.
void colourByName(TraceStack& stack);

} // namespace solverscope
