#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace solverscope {

/// The number in `text` times 10^`exponent`, rounded to a whole number. It never passes through a
/// double, which cannot hold an epoch time to the nanosecond. Empty if the text is no decimal
/// number or the magnitude reaches kTimeLimitNs.
std::optional<std::int64_t> scaledDecimal(std::string_view text, int exponent = 0);

/// The same without scaling, and plain digits may fill all 64 bits, as an id or a size can.
std::optional<std::int64_t> wholeNumber(std::string_view text);

} // namespace solverscope
