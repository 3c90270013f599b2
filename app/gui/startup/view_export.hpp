#pragma once

#include "app/gui/startup/invocation.hpp"

namespace solverscope {

/// The figure that --export asks for. `warn` is told of damaged evidence. Throws Error.
Figure exportedFigure(const Invocation& call, const std::function<void(const std::string&)>& warn);

} // namespace solverscope
