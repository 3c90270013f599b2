#include "profiler/trace/formats/input/csv_lines.hpp"

#include "profiler/trace/formats/input/decimal.hpp"
#include "profiler/trace/record/losses.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

namespace solverscope {
namespace {

constexpr std::size_t kMaxCsvCells = 1024;

char likeliestSeparator(std::string_view line) {
    return std::ranges::max({',', ';', '\t'}, {},
                            [&](char c) { return std::count(line.begin(), line.end(), c); });
}

/// Appends the quoted text that starts at `at`; returns the position behind it, or npos.
std::size_t readQuotedCell(std::string_view line, std::size_t at, std::string& cell) {
    for (;;) {
        const std::size_t quote = line.find('"', ++at);
        cell += line.substr(at, quote - at);
        if (quote == std::string_view::npos) {
            return quote;
        }
        at = quote + 1;
        if (!line.substr(at).starts_with('"')) {
            return at;
        }
        cell += '"';
    }
}

bool isPlainInteger(std::string_view text) {
    return text.find_first_not_of("-0123456789") == std::string_view::npos;
}

/// Spreadsheets also group digits with no-break spaces, in UTF-8 or Latin-1, and curly apostrophes.
std::string withPlainBlanks(std::string_view text) {
    constexpr auto kBlanks = std::to_array<std::string_view>(
        {"\xc2\xa0", "\xe2\x80\xaf", "\xe2\x80\x89", "\xe2\x80\x99", "\xa0"});
    std::string plain;
    while (!text.empty()) {
        const auto* blank =
            std::ranges::find_if(kBlanks, [&](auto bytes) { return text.starts_with(bytes); });
        plain += blank == kBlanks.end() ? text.front() : ' ';
        text.remove_prefix(blank == kBlanks.end() ? 1 : blank->size());
    }
    plain.erase(plain.find_last_not_of(' ') + 1);
    return plain.erase(0, plain.find_first_not_of("' "));
}

std::size_t digitsAfter(std::string_view text, std::size_t at) {
    return std::min(text.find_first_not_of("0123456789", at + 1), text.size()) - at - 1;
}

/// Tells separators of thousands from those of a date. In India, all groups but the last have two
/// digits.
bool separatesThousands(std::string_view text, std::size_t at) {
    const std::size_t digits = digitsAfter(text, at);
    return digits == 3 || (digits == 2 && text[at] == ',' && text.substr(at + 3).starts_with(','));
}

/// Detects a number such as 2.00514E+11, whose last six digits are lost.
bool lacksWholeDigits(std::string_view plain) {
    const std::size_t letter = plain.find_first_of("eE");
    if (letter == std::string_view::npos) {
        return false;
    }
    const std::size_t point = plain.find('.');
    const std::size_t decimals = point < letter ? digitsAfter(plain, point) : 0;
    const std::string_view exponent = plain.substr(letter + 1);
    return scaledDecimal(exponent.substr(exponent.starts_with('+') ? 1 : 0)) >
               static_cast<std::int64_t>(decimals) &&
           scaledDecimal(plain) != 0;
}

} // namespace

bool CsvLines::next() {
    if (m_afterCarriageReturn && (!m_source.window().empty() || m_source.extend()) &&
        m_source.window().starts_with('\n')) {
        m_source.consume(1);
    }
    const auto lineSize = [&] {
        const std::string_view text = m_source.window();
        const auto isEnding = [](char c) { return c == '\n' || c == '\r'; };
        return static_cast<std::size_t>(std::ranges::find_if(text, isEnding) - text.begin());
    };
    std::size_t size = lineSize();
    while (size == m_source.window().size() && m_source.extend()) {
        size = lineSize();
    }
    const std::string_view text = m_source.window();
    if (text.empty()) {
        return false;
    }
    m_unterminated = size == text.size();
    m_afterCarriageReturn = !m_unterminated && text[size] == '\r';
    ++m_lineNumber;
    m_source.checkEventCount(static_cast<std::size_t>(m_lineNumber));
    split(text.substr(0, size));
    m_source.consume(std::min(size + 1, text.size()));
    return true;
}

void CsvLines::split(std::string_view line) {
    m_separator = m_separatorKept ? m_separator : likeliestSeparator(line);
    m_quoteLeftOpen = false;
    m_unreadable = m_rounded = std::nullopt;
    std::size_t count = 0;
    for (std::size_t at = 0; at <= line.size() && count < kMaxCsvCells; ++at) {
        std::string& cell = count < m_cells.size() ? m_cells[count] : m_cells.emplace_back();
        ++count;
        cell.clear();
        at = std::min(line.find_first_not_of(' ', at), line.size());
        if (line.substr(at).starts_with('"')) {
            at = readQuotedCell(line, at, cell);
            m_quoteLeftOpen = at == std::string_view::npos;
            at = std::min(at, line.size());
        }
        const std::size_t end = std::min(line.find(m_separator, at), line.size());
        const std::string_view bare = line.substr(at, end - at);
        cell += bare.substr(0, bare.find_last_not_of(" \t") + 1);
        at = end;
    }
    m_cells.resize(count);
}

bool CsvLines::blank() const {
    return std::ranges::all_of(m_cells, &std::string::empty);
}

std::string_view CsvLines::cell(std::optional<std::size_t> column) const {
    return column && *column < m_cells.size() ? m_cells[*column] : std::string_view();
}

std::string CsvLines::plainNumber(std::string_view written, bool whole) const {
    const std::string text = withPlainBlanks(written);
    // The last mark is the decimal one, unless it recurs or stands where no fraction can.
    const std::size_t last = text.find_last_of(".,");
    const bool groups =
        last != std::string::npos && digitsAfter(text, last) == 3 && last + 4 == text.size() &&
        !text.starts_with('0') &&
        (text.find(text[last]) != last ||
         (text.find_first_of(".,") == last &&
          (text[last] == ',' ? whole || m_separator == ',' : whole && m_separator == ';')));
    std::string plain;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (i == last && !groups) {
            plain += '.';
        } else if (std::string_view(".,' ").find(text[i]) == std::string_view::npos) {
            plain += text[i];
        } else if (!separatesThousands(text, i)) {
            return {};
        }
    }
    return plain;
}

std::optional<std::int64_t> CsvLines::peekNumber(std::optional<std::size_t> column, int exponent,
                                                 bool whole) const {
    const std::string_view written = cell(column);
    return isPlainInteger(written) ? scaledDecimal(written, exponent)
                                   : scaledDecimal(plainNumber(written, whole), exponent);
}

std::optional<std::int64_t> CsvLines::number(std::optional<std::size_t> column, int exponent,
                                             bool whole) {
    const std::string_view written = cell(column);
    const auto value = peekNumber(column, exponent, whole);
    if (!written.empty() && !value) {
        reject(*column);
    } else if (!isPlainInteger(written) && lacksWholeDigits(plainNumber(written, whole))) {
        m_rounded = m_rounded.value_or(*column);
    }
    return value;
}

void CsvLines::reportFaults(Trace& trace) const {
    for (const auto& [counter, column] : {std::pair(loss::kBrokenEvents, m_unreadable),
                                          std::pair(loss::kRoundedNumbers, m_rounded)}) {
        if (column) {
            trace.addLoss(counter, 1,
                          fmt::format("the first in line {}, where column {} is \"{:.40}\"",
                                      m_lineNumber, *column + 1, cell(column)));
        }
    }
}

void CsvLines::reportUnreadable(Trace& trace) const {
    if (m_unterminated) {
        trace.addLoss(loss::kCutShort, 1, fmt::format("it ends within line {}", m_lineNumber));
    } else {
        trace.addLoss(loss::kBrokenEvents, 1, fmt::format("the first in line {}", m_lineNumber));
    }
}

void CsvLines::reportDamage(Trace& trace) const {
    if (!m_source.damage().empty() && !trace.losses.contains(loss::kCutShort)) {
        trace.addLoss(loss::kCutShort, 1, m_source.damage());
    }
}

void CsvLines::fail(std::string_view cause) const {
    m_source.fail(fmt::format("line {}: {}", m_lineNumber, cause));
}

} // namespace solverscope
