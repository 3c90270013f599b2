#pragma once

#include "profiler/json/codec.hpp"

#include <span>

namespace solverscope {

/// parseJson refuses any key that an object has twice. This refuses only those of `keysRead`, for
/// the files of a tool that repeats others.
JsonValue parseForeignJson(std::string_view text, std::span<const std::string_view> keysRead);

} // namespace solverscope
