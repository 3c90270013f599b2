#pragma once

#include "app/gui/startup/invocation.hpp"

#include <functional>

namespace solverscope {

/// The view of evidence that --export asks for. Each damaged file is named to `warn`. Throws Error.
Figure evidenceFigure(const Invocation& call, const std::function<void(const std::string&)>& warn);

} // namespace solverscope
