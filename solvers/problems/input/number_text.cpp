#include "solvers/problems/input/number_text.hpp"

#include <fast_float/fast_float.h>

#include <string>

namespace solverscope {

std::optional<double> parseNumber(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    std::string usual(text);
    const auto exponent = text.find_first_not_of("0123456789.", text.starts_with('-') ? 1 : 0);
    if (exponent != std::string_view::npos) {
        if (std::string_view("dDqQfF").find(text[exponent]) != std::string_view::npos) {
            usual[exponent] = 'e';
        } else if ((text[exponent] == '+' || text[exponent] == '-') && text.find('.') < exponent) {
            usual.insert(exponent, 1, 'e');
        }
    }
    double value = 0;
    const char* end = usual.data() + usual.size();
    // For a number out of range, fast_float still gives zero or infinity.
    const auto [at, error] = fast_float::from_chars(usual.data(), end, value);
    return error != std::errc::invalid_argument && at == end ? std::optional(value) : std::nullopt;
}

} // namespace solverscope
