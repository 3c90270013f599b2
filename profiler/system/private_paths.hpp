#pragma once

#include <string>

namespace solverscope {

/// `text` as it may be stored in evidence, which people share. The working folder becomes ".",
/// anyone's home folder "~", and the user's name within any other path "USER".
std::string withoutPrivatePaths(std::string text);

} // namespace solverscope
