#pragma once

#include "app/gui/startup/invocation.hpp"
#include "widgets/figure_export.hpp"

namespace solverscope {

/// Whether --export is to read its paths as traces. Throws Error if it mixes traces and evidence,
/// or their options.
bool exportsTraces(const Invocation& call);

/// The view `timeline`, `diff`, `lifecycle` or `table:NAME` of the traces. Throws Error.
Figure traceFigure(const Invocation& call);

} // namespace solverscope
