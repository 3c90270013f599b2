#pragma once

// Fits a table to printed pages, in characters and lines.

#include "profiler/report/table.hpp"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace solverscope {

/// Roughly how much small type fits across both columns of a paper, and down a small page.
inline constexpr std::size_t kPageCharacters = 132;
inline constexpr std::size_t kPageLines = 48;

/// Columns that do not fit side by side go into panels, one below the other. Each panel starts with
/// the columns that tell the rows apart.
struct PagedTable {
    struct Page {
        std::size_t firstRow = 0;
        std::size_t rowCount = 0;
    };

    Table table;                                  ///< With row numbers, if the panels need them.
    std::vector<std::size_t> widths;              ///< Of each column; longer text wraps.
    std::vector<std::vector<std::size_t>> panels; ///< The columns of each.
    bool notesOnEachPage = true;                  ///< Long ones follow the last page instead.
    std::vector<Page> pages;                      ///< Each has all panels of its rows.
};

PagedTable layOutPages(Table table);

/// At least one line. Breaks at a space, which it drops, or else within a word.
std::vector<std::string> wrappedLines(std::string_view text, std::size_t width);

} // namespace solverscope
