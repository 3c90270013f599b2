#pragma once

#include "profiler/model/campaign.hpp"

namespace solverscope {

/// The name of a library or package that is another build on the two sides, or that has been
/// exchanged for another. Code that only one side needed is no difference.
std::optional<std::string> differingCode(const CodeHashes& a, const CodeHashes& b);

/// What differs between two builds of a worker, such as "its libm.so.6"; empty if nothing does.
std::optional<std::string> buildDifference(const Program& a, const Program& b);

} // namespace solverscope
