#pragma once

#include "profiler/model/campaign.hpp"

#include <span>
#include <vector>

namespace solverscope {

/// One side of an A/B, as if it were a campaign of its own. Other evidence is returned whole.
Evidence oneSide(const Evidence& evidence, Side side);

/// The folders with each A/B replaced by its two sides, named "A" and "B", or "NAME A" and
/// "NAME B" among several. Descriptive estimates start here: they must not pool two builds.
/// An A/B of two variants stays whole, since its sides differ only in their rows.
std::vector<Evidence> sidesApart(std::span<const Evidence> folders);

} // namespace solverscope
