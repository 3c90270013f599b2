#include "profiler/report/render/page_layout.hpp"

#include "profiler/model/utf8.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <span>
#include <utility>

namespace solverscope {
namespace {

constexpr std::size_t kWidestCell = 44;
constexpr std::size_t kColumnGap = 2;
/// A panel's rules and the space below it.
constexpr std::size_t kPanelFrameLines = 2;
/// On a one-column page, where captions and notes wrap instead of shrinking. A caption's type is
/// larger too.
constexpr std::size_t kCaptionCharacters = 56;
constexpr std::size_t kNoteCharacters = 84;
constexpr std::size_t kMostNoteLines = 10;
constexpr Metric kRowNumber{"row", "Row", "", Notation::Count, "Joins the panels of a wide table."};

using Widths = std::span<const std::size_t>;

std::string shownText(const Table& table, const TableRow& row, std::size_t column) {
    return displayText(row.cells[column], table.columns[column].notation);
}

/// That of the cells, or what the heading needs to take two lines.
std::vector<std::size_t> columnWidths(const Table& table) {
    std::vector<std::size_t> widths;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        std::size_t width = 1;
        for (const TableRow& row : table.rows) {
            width = std::max(width, textWidth(shownText(table, row, column)));
        }
        const std::string title = heading(table.columns[column]);
        std::size_t halved = textWidth(title);
        for (auto at = title.find(' '); at != std::string::npos; at = title.find(' ', at + 1)) {
            halved = std::min(
                halved, std::max(textWidth(title.substr(0, at)), textWidth(title.substr(at + 1))));
        }
        widths.push_back(std::min(std::max(width, halved), kWidestCell));
    }
    return widths;
}

std::size_t widthAcross(Widths widths) {
    return std::accumulate(widths.begin(), widths.end(), widths.size() * kColumnGap);
}

/// How many leading columns tell the rows apart, or 0 if they would take over half of the page.
std::size_t namingColumnCount(const Table& table, Widths widths) {
    std::vector<std::string> names(table.rows.size());
    for (std::size_t count = 1;
         count <= widths.size() && widthAcross(widths.first(count)) <= kPageCharacters / 2;
         ++count) {
        for (std::size_t row = 0; row < names.size(); ++row) {
            names[row] += shownText(table, table.rows[row], count - 1) + '\n';
        }
        if (std::set<std::string_view>(names.begin(), names.end()).size() == names.size()) {
            return count;
        }
    }
    return 0;
}

void numberRows(Table& table) {
    table.columns.insert(table.columns.begin(), kRowNumber);
    std::int64_t number = 0;
    for (TableRow& row : table.rows) {
        row.cells.insert(row.cells.begin(), ++number);
    }
}

std::vector<std::vector<std::size_t>> fillPanels(Widths widths, std::size_t repeated,
                                                 std::size_t room) {
    std::vector<std::size_t> start(repeated);
    std::iota(start.begin(), start.end(), 0);
    std::vector<std::vector<std::size_t>> panels{start};
    const std::size_t startWidth = widthAcross(widths.first(repeated));
    std::size_t used = startWidth;
    for (std::size_t column = repeated; column < widths.size(); ++column) {
        const std::size_t needed = widths[column] + kColumnGap;
        if (used + needed > room && used > startWidth) {
            panels.push_back(start);
            used = startWidth;
        }
        panels.back().push_back(column);
        used += needed;
    }
    return panels;
}

/// The fewest panels, as narrow as they can be, since a narrower page has to shrink the widest.
std::vector<std::vector<std::size_t>> evenPanels(Widths widths, std::size_t repeated) {
    auto panels = fillPanels(widths, repeated, kPageCharacters);
    for (std::size_t room = kPageCharacters - 1; room > 0; --room) {
        auto narrower = fillPanels(widths, repeated, room);
        if (narrower.size() > panels.size()) {
            break;
        }
        panels = std::move(narrower);
    }
    return panels;
}

/// The lines that one row, or the headings, take in all panels together.
template <class TextOfColumn>
std::size_t linesInPanels(const PagedTable& paged, TextOfColumn textOf) {
    std::size_t lines = 0;
    for (const auto& panel : paged.panels) {
        std::size_t tallest = 0;
        for (const std::size_t column : panel) {
            tallest = std::max(tallest, wrappedLines(textOf(column), paged.widths[column]).size());
        }
        lines += tallest;
    }
    return lines;
}

std::size_t noteLines(const Table& table) {
    std::size_t lines = 0;
    for (const std::string& note : table.notes) {
        lines += wrappedLines(note, kNoteCharacters).size();
    }
    return lines;
}

std::vector<PagedTable::Page> fillPages(const PagedTable& paged) {
    const Table& table = paged.table;
    const std::size_t prose = wrappedLines(table.caption, kCaptionCharacters).size() +
                              (paged.notesOnEachPage ? noteLines(table) : 0);
    const std::size_t frame =
        std::min(prose, kPageLines / 2) + paged.panels.size() * kPanelFrameLines +
        linesInPanels(paged, [&](std::size_t column) { return heading(table.columns[column]); });
    std::vector<PagedTable::Page> pages;
    std::size_t used = 0;
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        const std::size_t needed = linesInPanels(
            paged, [&](std::size_t column) { return shownText(table, table.rows[row], column); });
        if (pages.empty() || used + needed > kPageLines) {
            pages.push_back({.firstRow = row});
            used = frame;
        }
        ++pages.back().rowCount;
        used += needed;
    }
    return pages;
}

} // namespace

PagedTable layOutPages(Table table) {
    std::vector<std::size_t> widths = columnWidths(table);
    std::size_t repeated = 0;
    if (widthAcross(widths) > kPageCharacters) {
        repeated = namingColumnCount(table, widths);
        if (repeated == 0) {
            numberRows(table);
            widths = columnWidths(table);
            repeated = 1;
        }
    }
    PagedTable paged{.table = std::move(table), .widths = std::move(widths)};
    paged.panels = evenPanels(paged.widths, repeated);
    paged.notesOnEachPage = noteLines(paged.table) <= kMostNoteLines;
    paged.pages = fillPages(paged);
    return paged;
}

std::vector<std::string> wrappedLines(std::string_view text, std::size_t width) {
    std::vector<std::string> lines;
    for (std::size_t end = 0; (end = fitText(text, width).text.size()) < text.size();) {
        const std::size_t space = text.rfind(' ', end);
        lines.emplace_back(text.substr(0, std::min(space, end)));
        text.remove_prefix(space < text.size() ? space + 1 : end);
    }
    lines.emplace_back(text);
    return lines;
}

} // namespace solverscope
