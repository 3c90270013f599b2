#pragma once

// Finds where JSON values end, in text that may be cut short or damaged. Parsing is simdjson's job.

#include <cstdint>
#include <string_view>

namespace solverscope {

inline constexpr std::string_view kJsonBlanks = " \t\r\n";
inline constexpr std::size_t kMaxJsonDepth = 64;

struct JsonExtent {
    enum State : std::uint8_t { Complete, Unfinished, Malformed, TooDeep };

    State state = Unfinished;
    std::size_t size = 0; ///< Of a complete value.
};

/// The value at the start of `text`. Only quotes, brackets and the commas of objects are checked.
JsonExtent scanJsonValue(std::string_view text);

/// The length of `text` up to the last `}` that is followed by a comma and `{`, or 0. That is the
/// end of an element in an array of objects, unless it lies in a string or a nested array.
std::size_t guessLastObjectEnd(std::string_view text);

} // namespace solverscope
