#pragma once

#include "solvers/problems/input/input_file.hpp"

#include <fast_float/fast_float.h>

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

namespace solverscope {

/// Reads the fields of one line, which spaces, commas or semicolons separate. An unreadable field
/// throws Error, naming the field. For speed, the inline functions read only the usual spelling.
class Fields {
public:
    Fields(const InputFile& file, std::string_view line)
        : m_file(file), m_at(line.data()), m_end(line.data() + line.size()) {
        skipBlanks();
        m_first = m_at;
    }

    /// Whether no field is left: nothing but separators and a comment.
    [[nodiscard]] bool atEnd() const {
        return m_at == m_end || ((*m_at < '-' || *m_at > '9') && onlyPaddingFollows());
    }

    /// The next field without any quotes around it; empty at the end of the line.
    std::string_view word();

    /// Reads a whole number as a double, because a header can declare any size.
    double count(std::string_view what);

    /// A position from 1 to `size`, returned from 0.
    std::int64_t position(std::string_view what, std::int64_t size) {
        const char* at = m_at;
        std::uint64_t value = m_end - at >= 8 ? leadingDigits(at) : 0;
        for (; at != m_end && *at >= '0' && *at <= '9' && at - m_at < 18; ++at) {
            value = value * 10 + static_cast<std::uint64_t>(*at - '0');
        }
        if (value - 1 >= static_cast<std::uint64_t>(size) || !endsField(at)) {
            return unusualPosition(what, size);
        }
        m_at = at;
        skipBlanks();
        return static_cast<std::int64_t>(value) - 1;
    }

    /// A finite number, in any spelling of parseNumber. Fortran's 3*0.5 is three such fields.
    double number() {
        double value = 0;
        const auto [at, error] = fast_float::from_chars(m_at, m_end, value);
        if (error != std::errc() || !endsField(at) || !std::isfinite(value)) {
            return unusualNumber();
        }
        m_at = at;
        skipBlanks();
        return value;
    }

    void expectEnd(std::string_view expected) {
        if (!atEnd()) {
            failOnExtra(expected);
        }
    }

private:
    /// The number that the next eight bytes begin with, without a branch for each digit.
    static std::uint64_t leadingDigits(const char*& at) {
        static_assert(std::endian::native == std::endian::little);
        constexpr std::uint64_t kEachByte = 0x0101010101010101;
        std::uint64_t bytes = 0;
        std::memcpy(&bytes, at, sizeof bytes);
        bytes ^= '0' * kEachByte;
        // A byte above 9 has its top bit set, before or after 0x76 is added.
        const int digits =
            std::countr_zero(((bytes + 0x76 * kEachByte) | bytes) & 0x80 * kEachByte) / 8;
        if (digits == 0) {
            return 0;
        }
        at += digits;
        bytes <<= 8 * (8 - digits);
        bytes = (bytes * 10 + (bytes >> 8)) & 0x00FF00FF00FF00FF;
        bytes = (bytes * 100 + (bytes >> 16)) & 0x0000FFFF0000FFFF;
        return (bytes * 10'000 + (bytes >> 32)) & 0xFFFFFFFF;
    }

    static bool isBlank(char c) { return c == ' ' || c == '\t' || c == '\r'; }
    bool endsField(const char* at) const { return at == m_end || isBlank(*at); }

    void skipBlanks() {
        while (m_at != m_end && isBlank(*m_at)) {
            ++m_at;
        }
    }

    [[nodiscard]] bool onlyPaddingFollows() const;
    bool startsSeparator(const char* at);
    double parse(std::string_view what);
    [[noreturn]] void failOnField(std::string_view what, std::string_view field) const;
    std::int64_t unusualPosition(std::string_view what, std::int64_t size);
    double unusualNumber();
    [[noreturn]] void failOnExtra(std::string_view expected);

    const InputFile& m_file;
    const char* m_at;
    const char* m_end;
    const char* m_first;
    /// Whether a comma between two digits separates fields. The first such comma decides.
    std::optional<bool> m_commaSeparated;
    std::int64_t m_repeatsLeft = 0; ///< Of the field r*c at m_at.
    double m_repeated = 0;
};

/// The next line that is neither blank nor a comment; false at the end of the file.
inline bool nextDataLine(InputFile& file, std::string_view& line) {
    while (file.nextLine(line)) {
        if (!Fields(file, line).atEnd()) {
            return true;
        }
    }
    return false;
}

bool isAscii(std::string_view text);

/// `text` from its first character that is no space of any kind, such as a no-break space.
std::string_view afterSpaces(std::string_view text);

/// Whether a line such as 1,5 or 1,234.5 could be one number as well as two.
bool mayBeOneNumber(std::string_view line);

inline constexpr const char* kNumberAdvice = "write numbers with a decimal point and no grouping";

/// Fails the file at a line for which mayBeOneNumber holds.
[[noreturn]] void failOnAmbiguousComma(const InputFile& file, std::string_view line);

/// A short, printable excerpt of a file's text for a message.
std::string excerpt(std::string_view text, std::size_t longest = 40);

} // namespace solverscope
