#pragma once

// Numbers and names as they stand in a sentence.

#include <concepts>
#include <string>
#include <string_view>
#include <vector>

namespace solverscope::wording {

/// "1.25 ms", with three significant digits.
std::string duration(double ns);

/// "1.25 MiB".
std::string size(double bytes);

/// "3", or "2.5" for an average.
std::string amount(double value);

/// "1 copy", "2.5 copies". The plural is `one` with an s unless it is given.
std::string counted(double value, std::string_view one, std::string_view many = {});
std::string counted(std::integral auto value, std::string_view one, std::string_view many = {}) {
    return counted(static_cast<double>(value), one, many);
}

/// "a, b and c".
std::string listed(const std::vector<std::string>& items);

/// At most `width` columns of a name. A longer name first loses its signature and namespaces.
std::string shortName(std::string_view name, std::size_t width);

} // namespace solverscope::wording
