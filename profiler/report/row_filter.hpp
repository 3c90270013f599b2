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
    /// Each has to occur in a row's name, in any letter case, or must not if it starts with "-".
    std::string words;
    std::set<std::pair<Facet, std::string>> hidden;
    /// Keeps losses and failures, and the references that the losses are against.
    bool flaggedOnly = false;

    bool operator==(const RowFilter&) const = default;
};

/// The rows that went badly, for views that do not show it themselves.
struct FlaggedRows {
    RowSet losses;
    RowSet winners; ///< The references of those.
    RowSet failures;
};

FlaggedRows flaggedRowsOf(std::span<const Evidence> folders, const ReportOptions& options);

/// Takes the rows of one view through a filter, and counts what it holds back.
class CountingFilter {
public:
    /// A view that `judges` has a ratio in each row, and so its own idea of which are losses.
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
