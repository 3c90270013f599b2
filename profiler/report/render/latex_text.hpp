#pragma once

#include <string>
#include <string_view>

namespace solverscope {

/// LaTeX that prints `text` as it stands, on one line.
std::string latexText(std::string_view text);

} // namespace solverscope
