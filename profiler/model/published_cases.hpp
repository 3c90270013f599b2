#pragma once

#include "profiler/model/plan.hpp"

namespace solverscope {

/// Whether this is one of the eight standard cases, with its own b and x0. Only for these does a
/// preset ask for the protocol of the published tables.
bool isPublishedCase(const CaseSource& source);

} // namespace solverscope
