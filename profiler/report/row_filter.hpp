#pragma once

// Hiding rows, and saying what was hidden.

#include "profiler/report/report.hpp"
#include "profiler/report/row_name.hpp"

#include <set>
#include <span>
#include <string>
#include <utility>

namespace solverscope {

struct RowFilter {
    /// A row's name must contain each word, in any letter case. A word with a leading "-" excludes.
    std::string words;
    std::set<std::pair<Facet, std::string>> hidden;
    /// Keeps losses and failures, and the references that the losses are against.
    bool flaggedOnly = false;

    bool operator==(const RowFilter&) const = default;
};

/// The rows that lost or failed, for views without such a column.
struct FlaggedRows {
    RowSet losses;
    RowSet winners; ///< The references that won.
    RowSet failures;
};

FlaggedRows flaggedRowsOf(std::span<const Evidence> folders, const ReportOptions& options);

/// Takes the rows of one view through a filter, and counts what it hides.
class CountingFilter {
public:
    /// Set `judges` if each row has its own ratio. Losses then come from the row's mark.
    CountingFilter(const RowFilter& filter, const FlaggedRows& flagged, bool judges);

    /// The words are looked for in `text` as well as in the name.
    bool admit(const RowName& name, RowMark mark, const std::string& text = {});

    /// Such as "Filtered: 12 of 54 rows are hidden, with 3 losses."; empty if none is.
    [[nodiscard]] std::string note() const;

private:
    [[nodiscard]] bool matches(const RowName& name, std::string text) const;

    const RowFilter* m_filter;
    const FlaggedRows* m_flagged;
    bool m_judges;
    std::vector<std::string> m_words;
    int m_rows = 0;
    int m_hidden = 0;
    std::multiset<RowName> m_hiddenLosses;
    RowSet m_hiddenFailures;
};

/// The rows that pass. The caption, and the text for an empty table, say what is hidden.
Table filtered(const Table& table, const RowFilter& filter, const FlaggedRows& flagged);

} // namespace solverscope
