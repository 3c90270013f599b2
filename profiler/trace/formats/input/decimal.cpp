#include "profiler/trace/formats/input/decimal.hpp"

#include "profiler/trace/record/event.hpp"

#include <charconv>

namespace solverscope {
namespace {

/// Below this, another digit still fits into 64 bits.
constexpr std::uint64_t kRoomForDigit = 1'000'000'000'000'000'000;
constexpr auto kDecimalLimit = static_cast<std::uint64_t>(kTimeLimitNs);

std::optional<std::int16_t> writtenExponent(std::string_view text) {
    if (text.size() < 2 || (text[0] != 'e' && text[0] != 'E')) {
        return std::nullopt;
    }
    const char* last = text.data() + text.size();
    std::int16_t exponent = 0;
    const auto [stop, error] = std::from_chars(&text[1] + (text[1] == '+' ? 1 : 0), last, exponent);
    return error == std::errc() && stop == last ? std::optional(exponent) : std::nullopt;
}

/// A result of kDecimalLimit or more means that the value is too large.
std::uint64_t timesPowerOfTen(std::uint64_t value, int exponent) {
    for (; exponent > 0 && value != 0; --exponent) {
        if (value >= kRoomForDigit) {
            return kDecimalLimit;
        }
        value *= 10;
    }
    for (; exponent < 0 && value != 0; ++exponent) {
        value = (value + (exponent == -1 ? 5 : 0)) / 10;
    }
    return value;
}

} // namespace

std::optional<std::int64_t> scaledDecimal(std::string_view text, int exponent) {
    const bool negative = text.starts_with('-');
    std::size_t at = negative ? 1 : 0;
    std::uint64_t digits = 0;
    const auto atDigit = [&] { return at < text.size() && text[at] >= '0' && text[at] <= '9'; };
    const auto keepDigits = [&] {
        const std::size_t first = at;
        for (; atDigit() && digits < kRoomForDigit; ++at) {
            digits = 10 * digits + static_cast<unsigned>(text[at] - '0');
        }
        return static_cast<int>(at - first);
    };
    bool anyDigit = keepDigits() > 0;
    for (; atDigit(); ++at) {
        ++exponent;
    }
    if (at < text.size() && text[at] == '.') {
        ++at;
        anyDigit = anyDigit || atDigit();
        exponent -= keepDigits();
        while (atDigit()) {
            ++at;
        }
    }
    if (at < text.size()) {
        const auto written = writtenExponent(text.substr(at));
        if (!written) {
            return std::nullopt;
        }
        exponent += *written;
    }
    const std::uint64_t magnitude = timesPowerOfTen(digits, exponent);
    if (!anyDigit || magnitude >= kDecimalLimit) {
        return std::nullopt;
    }
    return static_cast<std::int64_t>(magnitude) * (negative ? -1 : 1);
}

std::optional<std::int64_t> wholeNumber(std::string_view text) {
    std::int64_t value = 0;
    const char* last = text.data() + text.size();
    const auto [stop, error] = std::from_chars(std::to_address(text.begin()), last, value);
    return error == std::errc() && stop == last ? std::optional(value) : scaledDecimal(text);
}

} // namespace solverscope
