#pragma once

#include <optional>
#include <string_view>

namespace solverscope {

/// A number as C, Fortran, MATLAB or Julia writes it. The exponent may follow E, D, Q or F, or
/// after a decimal point only its sign, as in 1.0+100. What is too small for FP64 becomes zero, and
/// what is too large infinity. Empty if `text` is no number.
std::optional<double> parseNumber(std::string_view text);

} // namespace solverscope
