#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace solverscope::test {

/// The name and the bytes of each file in an archive.
using Members = std::vector<std::pair<std::string, std::string>>;

std::string zipOf(const Members& members);
std::string tarOf(const Members& members);
std::string gzipOf(std::string_view bytes);

} // namespace solverscope::test
