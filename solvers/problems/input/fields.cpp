#include "solvers/problems/input/fields.hpp"

#include "solvers/problems/input/number_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace solverscope {
namespace {

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

bool isPunctuation(char c) {
    return c == ',' || c == ';';
}

/// The bytes of the space that `text` starts with; 0 if it starts with none.
std::size_t spaceBytes(std::string_view text) {
    if (text.empty() || static_cast<unsigned char>(text[0]) < 0x80) {
        return text.starts_with(' ') || text.starts_with('\t') || text.starts_with('\r') ? 1 : 0;
    }
    // No-break (UTF-8 and Latin-1), narrow no-break, figure, thin, en, em and ideographic spaces.
    constexpr std::array<std::string_view, 8> kSpaces{"\u00A0", "\xA0",   "\u202F", "\u2007",
                                                      "\u2009", "\u2002", "\u2003", "\u3000"};
    const auto* space =
        std::ranges::find_if(kSpaces, [&](std::string_view one) { return text.starts_with(one); });
    return space == kSpaces.end() ? 0 : space->size();
}

/// Whether commas are all that separates the fields of `line`, which starts with a field.
bool hasOnlyCommas(std::string_view line) {
    line = line.substr(0, line.find_first_of("%#"));
    for (std::size_t i = 1; i < line.size(); ++i) {
        const std::string_view rest = afterSpaces(line.substr(i));
        const std::size_t next = line.size() - rest.size();
        if (rest.starts_with(';') ||
            (next > i && !rest.empty() && rest[0] != ',' && line[i - 1] != ',')) {
            return false;
        }
        i = next;
    }
    return true;
}

/// In Fortran's fixed-width output, a negative number can touch the one before it: 12-.5E+01.
bool startsNegativeNumber(std::string_view text) {
    return text.starts_with("-.") ||
           (text.size() > 2 && text[0] == '-' && isDigit(text[1]) && text[2] == '.');
}

} // namespace

bool isAscii(std::string_view text) {
    return std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
}

std::string_view afterSpaces(std::string_view text) {
    while (const std::size_t bytes = spaceBytes(text)) {
        text.remove_prefix(bytes);
    }
    return text;
}

bool mayBeOneNumber(std::string_view line) {
    const auto comma = line.find(',');
    return comma != std::string_view::npos && comma == line.rfind(',') && comma > 0 &&
           comma + 1 < line.size() && isDigit(line[comma - 1]) && isDigit(line[comma + 1]) &&
           line.find('.') == line.rfind('.') && comma < line.find_first_of("%#");
}

void failOnAmbiguousComma(const InputFile& file, std::string_view line) {
    file.fail(fmt::format("{} could be one number or two; {}, one on each line", excerpt(line),
                          kNumberAdvice));
}

std::string excerpt(std::string_view text, std::size_t longest) {
    std::string shown;
    for (const char c : text.substr(0, longest)) {
        shown += c >= ' ' && c <= '~' ? std::string(1, c)
                                      : fmt::format("\\x{:02x}", static_cast<unsigned char>(c));
    }
    return fmt::format("'{}{}'", shown, text.size() > longest ? "..." : "");
}

bool Fields::onlyPaddingFollows() const {
    std::string_view rest = afterSpaces({m_at, m_end});
    while (!rest.empty() && isPunctuation(rest[0])) {
        rest = afterSpaces(rest.substr(1));
    }
    return rest.empty() || rest[0] == '%' || rest[0] == '#';
}

bool Fields::startsSeparator(const char* at) {
    const bool afterDigit = at != m_first && isDigit(at[-1]);
    if (*at == ',' && afterDigit && at + 1 != m_end && isDigit(at[1])) {
        if (!m_commaSeparated) {
            m_commaSeparated = hasOnlyCommas({m_first, m_end});
        }
        return *m_commaSeparated;
    }
    return isPunctuation(*at) || spaceBytes({at, m_end}) > 0 ||
           (afterDigit && at != m_at && startsNegativeNumber({at, m_end}));
}

std::string_view Fields::word() {
    const bool first = m_at == m_first;
    m_at = afterSpaces({m_at, m_end}).data();
    if (!first && m_at != m_end && isPunctuation(*m_at)) {
        m_at = afterSpaces({m_at + 1, m_end}).data();
    }
    const char* end = m_at;
    while (end != m_end && !startsSeparator(end)) {
        ++end;
    }
    const std::string_view field(m_at, end);
    m_at = end;
    skipBlanks();
    const bool quoted = field.size() > 1 && field.front() == '"' && field.back() == '"';
    return quoted ? field.substr(1, field.size() - 2) : field;
}

double Fields::parse(std::string_view what) {
    if (m_repeatsLeft > 0) {
        if (--m_repeatsLeft == 0) {
            word();
        }
        return m_repeated;
    }
    if (atEnd()) {
        m_file.fail(fmt::format("truncated: the line ends where {} should be", what));
    }
    const char* start = m_at;
    const std::string_view field = word();
    std::int64_t repeats = 1;
    const auto star = field.find('*');
    if (star != std::string_view::npos) {
        const auto [at, error] = std::from_chars(&field.front(), &field[star], repeats);
        if (error != std::errc() || at != &field[star] || repeats < 1) {
            failOnField(what, field);
        }
    }
    const std::optional<double> value = parseNumber(field.substr(star + 1));
    if (!value) {
        failOnField(what, field);
    }
    if (!std::isfinite(*value)) {
        m_file.fail(fmt::format("{} is {}; every number must be finite in FP64", excerpt(field),
                                std::isnan(*value) ? "NaN" : "infinity"));
    }
    if (repeats > 1) {
        m_at = start;
        m_repeatsLeft = repeats - 1;
        m_repeated = *value;
    }
    return *value;
}

void Fields::failOnField(std::string_view what, std::string_view field) const {
    const char* advice = field.find_first_of(",\"") != std::string_view::npos ? kNumberAdvice
                         : field.starts_with("**")
                             ? "Fortran writes asterisks for a number that its format cannot hold"
                         : !isAscii(field) ? "it has a character that is not ASCII, such as a "
                                             "typographic minus or an invisible one"
                                           : "";
    m_file.fail(fmt::format("expected {}, but found {}{}{}", what,
                            field.empty() ? "an empty field" : excerpt(field),
                            *advice == 0 ? "" : "; ", advice));
}

double Fields::count(std::string_view what) {
    const double value = parse(what);
    if (value < 0 || value != std::floor(value)) {
        m_file.fail(fmt::format("{} must be a whole number from 0 up, but is {}", what, value));
    }
    return value;
}

std::int64_t Fields::unusualPosition(std::string_view what, std::int64_t size) {
    const double value = parse(what == "row" ? "a row index" : "a column index");
    if (value != std::floor(value)) {
        m_file.fail(fmt::format("the {} index {} is not a whole number", what, value));
    }
    if (value < 1) {
        m_file.fail(fmt::format("{} {} is out of range: Matrix Market counts from 1", what, value));
    }
    if (value > static_cast<double>(size)) {
        m_file.fail(fmt::format("{} {} exceeds the declared size {}: index out of range", what,
                                value, size));
    }
    return static_cast<std::int64_t>(value) - 1;
}

double Fields::unusualNumber() {
    return parse("a number");
}

void Fields::failOnExtra(std::string_view expected) {
    const std::string_view line(m_first, m_end);
    const bool splitNumber = !isAscii(line) || line.find(',') != std::string_view::npos;
    m_file.fail(fmt::format("expected only {} on the line, but {} follows{}{}", expected,
                            excerpt({m_at, m_end}),
                            splitNumber ? "; a comma or a no-break space ends a number, so " : "",
                            splitNumber ? kNumberAdvice : ""));
}

} // namespace solverscope
