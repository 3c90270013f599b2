#pragma once

#include "profiler/trace/formats/input/import_source.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace solverscope {

/// The lines of a CSV file, split into cells. A record is one line, so that a stray quote spoils
/// no other: neither Nsight nor our export puts a line break into a cell.
class CsvLines {
public:
    explicit CsvLines(ImportSource& source) : m_source(source) {}

    bool next();

    /// Until this is called, each line is split at whichever of , ; and tab it has most of.
    void keepSeparator() { m_separatorKept = true; }

    [[nodiscard]] const std::vector<std::string>& cells() const { return m_cells; }
    [[nodiscard]] bool blank() const;
    [[nodiscard]] bool quoteLeftOpen() const { return m_quoteLeftOpen; }

    /// The file stops here without a line ending, so a part of the line may be missing.
    [[nodiscard]] bool unterminated() const { return m_unterminated; }

    /// Empty for a column that the line or the file lacks.
    [[nodiscard]] std::string_view cell(std::optional<std::size_t> column) const;

    /// The cell's number times 10^`exponent`, with a decimal point or comma and with or without
    /// separators of thousands. `whole` says that the column has no fractions.
    [[nodiscard]] std::optional<std::int64_t> peekNumber(std::optional<std::size_t> column,
                                                         int exponent = 0, bool whole = true) const;

    /// The same, but a cell that holds something else, or has lost digits, is noted as a fault.
    std::optional<std::int64_t> number(std::optional<std::size_t> column, int exponent = 0,
                                       bool whole = true);

    void reject(std::size_t column) { m_unreadable = m_unreadable.value_or(column); }

    /// Records the faults that were noted in this line as losses.
    void reportFaults(Trace& trace) const;

    /// Records this line as a loss: the file is cut short if it stops here, and otherwise broken.
    void reportUnreadable(Trace& trace) const;

    /// Records the loss if the file's compression was cut short or damaged.
    void reportDamage(Trace& trace) const;

    /// Throws Error as "FILE: line N: cause".
    [[noreturn]] void fail(std::string_view cause) const;

private:
    void split(std::string_view line);

    /// The cell with a decimal point and no other mark; empty if its marks are not those of a
    /// number.
    [[nodiscard]] std::string plainNumber(std::string_view written, bool whole) const;

    ImportSource& m_source;
    std::vector<std::string> m_cells;
    std::int64_t m_lineNumber = 0;
    char m_separator = ',';
    bool m_separatorKept = false;
    bool m_quoteLeftOpen = false;
    bool m_unterminated = false;
    bool m_afterCarriageReturn = false;
    std::optional<std::size_t> m_unreadable; ///< The first such column of this line.
    std::optional<std::size_t> m_rounded;
};

} // namespace solverscope
