#include "profiler/report/row_filter.hpp"

#include "profiler/report/table_choice.hpp"
#include "profiler/report/tables/cells.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <sstream>

namespace solverscope {
namespace {

std::string inLowerCase(std::string text) {
    std::ranges::transform(text, text.begin(), [](unsigned char c) { return std::tolower(c); });
    return text;
}

std::string wordsOfRow(const Table& table, const TableRow& row) {
    std::string text;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
        text += displayText(row.cells[column], table.columns[column].notation) + ' ';
    }
    return text;
}

} // namespace

FlaggedRows flaggedRowsOf(std::span<const Evidence> folders, const ReportOptions& options) {
    FlaggedRows flagged;
    const Table losses = buildTable("losses", folders, options);
    const std::size_t reference = *findColumn(losses, metric::kReference.key);
    std::size_t row = 0;
    for (RowName& name : rowNames(losses)) {
        flagged.losses.insert(name);
        name[Facet::Candidate] = std::get<std::string>(losses.rows[row++].cells[reference]);
        flagged.winners.insert(name);
    }
    const Table medians = buildTable("medians", folders, options);
    row = 0;
    for (const RowName& name : rowNames(medians)) {
        if (medians.rows[row++].mark == RowMark::Failed) {
            flagged.failures.insert(name);
        }
    }
    return flagged;
}

CountingFilter::CountingFilter(const RowFilter& filter, const FlaggedRows& flagged, bool judges)
    : m_filter(&filter), m_flagged(&flagged), m_judges(judges) {
    std::istringstream words(inLowerCase(filter.words));
    for (std::string word; words >> word;) {
        m_words.push_back(word);
    }
}

bool CountingFilter::admit(const RowName& name, RowMark mark, const std::string& text) {
    const bool loss = m_judges ? mark == RowMark::Loss : m_flagged->losses.contains(name);
    const bool failure = mark == RowMark::Failed || m_flagged->failures.contains(name);
    const bool winner = !m_judges && m_flagged->winners.contains(name);
    const bool unflagged = name.measured() && !loss && !failure && !winner;
    ++m_rows;
    if (!(m_filter->flaggedOnly && unflagged) && matches(name, text)) {
        return true;
    }
    ++m_hidden;
    // A measurement loses once for each reference, however many rows of a history it fills.
    if (loss && (m_judges || !m_hiddenLosses.contains(name))) {
        m_hiddenLosses.insert(name);
    }
    if (failure) {
        m_hiddenFailures.insert(name);
    }
    return false;
}

std::string CountingFilter::note() const {
    if (m_hidden == 0) {
        return {};
    }
    return fmt::format(
        "Filtered: {} of {} rows {} hidden, with {}{}.", m_hidden, m_rows,
        m_hidden == 1 ? "is" : "are", counted(m_hiddenLosses.size(), "loss", "losses"),
        m_hiddenFailures.empty() ? "" : " and " + counted(m_hiddenFailures.size(), "failure"));
}

bool CountingFilter::matches(const RowName& name, std::string text) const {
    for (const auto& [facet, value] : m_filter->hidden) {
        if (name[facet] == value) {
            return false;
        }
    }
    for (const Facet facet : allValues<Facet>()) {
        const std::string& part = name[facet];
        text += ' ';
        text += facet != Facet::Fused || part.empty() ? part : part == "yes" ? "fused" : "unfused";
    }
    text = inLowerCase(std::move(text));
    return std::ranges::all_of(m_words, [&](const std::string& word) {
        const bool unwanted = word.front() == '-';
        return word == "-" ||
               unwanted == (text.find(word.substr(unwanted ? 1 : 0)) == std::string::npos);
    });
}

Table filtered(const Table& table, const RowFilter& filter, const FlaggedRows& flagged) {
    if (filter == RowFilter()) {
        return table;
    }
    Table shown = table;
    shown.rows.clear();
    CountingFilter counting(filter, flagged, findColumn(table, metric::kRatio.key).has_value());
    auto row = table.rows.begin();
    for (const RowName& name : rowNames(table)) {
        if (counting.admit(name, row->mark, name.measured() ? "" : wordsOfRow(table, *row))) {
            shown.rows.push_back(*row);
        }
        ++row;
    }
    if (const std::string note = counting.note(); !note.empty()) {
        shown.caption = note + " " + shown.caption;
        shown.whenEmpty = note;
    }
    return shown;
}

} // namespace solverscope
