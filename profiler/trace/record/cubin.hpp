#pragma once

#include <set>
#include <string>
#include <string_view>

namespace solverscope {

/// The functions of a compiled CUDA module that can launch a kernel or a graph from the device, by
/// their mangled names. Bytes that are no such module give none.
std::set<std::string> functionsThatLaunch(std::string_view cubin);

} // namespace solverscope
