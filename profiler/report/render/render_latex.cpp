// Tables are `table*` floats that shrink to the text's width. A longtable can do neither that nor
// stand in a two-column paper.

#include "profiler/report/render/latex_text.hpp"
#include "profiler/report/render/page_layout.hpp"
#include "profiler/report/render/renderers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace solverscope {
namespace {

/// LaTeX stops with an error when 52 floats are waiting for a page.
constexpr std::size_t kFloatsBetweenPageBreaks = 40;

using RowSpan = std::span<const TableRow>;

char latexAlignment(const Metric& metric) {
    return isNumeric(metric) ? 'r' : 'l';
}

/// `anchor` is t or b: the line that is level with the rest of the row.
std::string latexLines(const PagedTable& paged, std::size_t column, std::string_view text,
                       char anchor) {
    std::vector<std::string> lines = wrappedLines(text, paged.widths[column]);
    std::ranges::transform(lines, lines.begin(), latexText);
    return lines.size() == 1
               ? lines.front()
               : fmt::format(R"(\begin{{tabular}}[{}]{{@{{}}{}@{{}}}}{}\end{{tabular}})", anchor,
                             latexAlignment(paged.table.columns[column]),
                             fmt::join(lines, R"(\\)"));
}

std::string latexCell(const PagedTable& paged, const TableRow& row, std::size_t column) {
    const Notation notation = paged.table.columns[column].notation;
    const std::string text = displayText(row.cells[column], notation);
    const auto* number = std::get_if<double>(&row.cells[column]);
    if (notation != Notation::Scientific || number == nullptr || !std::isfinite(*number)) {
        return latexLines(paged, column, text, 't');
    }
    const std::size_t e = text.find('e');
    return fmt::format("${}\\times10^{{{}}}$", text.substr(0, e), std::stoi(text.substr(e + 1)));
}

std::string latexPanel(const PagedTable& paged, const std::vector<std::size_t>& columns,
                       RowSpan rows) {
    std::string alignments;
    std::vector<std::string> headings;
    for (const std::size_t column : columns) {
        alignments += latexAlignment(paged.table.columns[column]);
        headings.push_back(latexLines(paged, column, heading(paged.table.columns[column]), 'b'));
    }
    std::string text = fmt::format("\\begin{{tabular}}{{{}}}\n\\toprule\n{} \\\\\n\\midrule\n",
                                   alignments, fmt::join(headings, " & "));
    for (const TableRow& row : rows) {
        for (const std::size_t column : columns) {
            text += (column == 0 ? "" : " & ") + latexCell(paged, row, column);
            if (column == 0 && row.mark != RowMark::None) {
                text += row.mark == RowMark::Loss ? "$^\\dagger$" : "$^\\ddagger$";
            }
        }
        text += " \\\\\n";
    }
    return text + "\\bottomrule\n\\end{tabular}";
}

/// One box, so that all panels shrink alike.
std::string latexPanels(const PagedTable& paged, RowSpan rows) {
    std::vector<std::string> panels(paged.panels.size());
    std::ranges::transform(paged.panels, panels.begin(),
                           [&](const auto& columns) { return latexPanel(paged, columns, rows); });
    return panels.size() == 1
               ? panels.front()
               : fmt::format("\\begin{{tabular}}{{@{{}}l@{{}}}}\n{}\n\\end{{tabular}}",
                             fmt::join(panels, " \\\\ \\addlinespace[1em]\n"));
}

std::string latexMarkKeys(RowSpan rows) {
    std::string keys;
    for (const auto& [mark, key] : {std::pair{RowMark::Loss, "$\\dagger$ A loss."},
                                    {RowMark::Failed, "$\\ddagger$ Failed, wholly or in part."}}) {
        if (std::ranges::count(rows, mark, &TableRow::mark) > 0) {
            keys += fmt::format("{}\\par\n", key);
        }
    }
    return keys;
}

std::string latexParagraphs(const std::vector<std::string>& texts) {
    std::string body;
    for (const std::string& text : texts) {
        body += latexText(text) + "\\par\n";
    }
    return body;
}

std::string flushLeft(const std::string& paragraphs) {
    return paragraphs.empty() ? "" : "\\begin{flushleft}\n" + paragraphs + "\\end{flushleft}\n";
}

/// Floats drift apart, so each has the whole caption.
std::string latexFloat(const PagedTable& paged, std::size_t page) {
    const Table& table = paged.table;
    const RowSpan rows =
        RowSpan(table.rows).subspan(paged.pages[page].firstRow, paged.pages[page].rowCount);
    const std::string part =
        paged.pages.size() == 1 ? "" : fmt::format(", part {} of {}", page + 1, paged.pages.size());
    const std::string notes = paged.notesOnEachPage ? latexParagraphs(table.notes) : "";
    return fmt::format(R"(
\begin{{table*}}[htp]
\caption{{{}{}. {}}}
\centering\footnotesize\setlength{{\tabcolsep}}{{4pt}}\smallskip
\resizebox{{\ifdim\width>\linewidth\linewidth\else\width\fi}}{{!}}{{%
{}}}
{}\end{{table*}}
)",
                       latexText(table.title), part, latexText(table.caption),
                       latexPanels(paged, rows), flushLeft(latexMarkKeys(rows) + notes));
}

} // namespace

std::string renderLatex(const Report& report) {
    std::string text = "% Needs \\usepackage{booktabs,graphicx}.\n";
    text += flushLeft(latexParagraphs(report.headlines));
    std::size_t floats = 0;
    for (Table table : report.tables) {
        if (table.rows.empty()) {
            text += flushLeft(latexParagraphs({table.title + ". " + table.whenEmpty}));
            continue;
        }
        if (const auto folded = foldConstantColumns(table, &Metric::title); !folded.empty()) {
            table.caption += " " + folded;
        }
        const PagedTable paged = layOutPages(std::move(table));
        for (std::size_t page = 0; page < paged.pages.size(); ++page) {
            text += latexFloat(paged, page);
            text += ++floats % kFloatsBetweenPageBreaks == 0 ? "\\clearpage\n" : "";
        }
        text += paged.notesOnEachPage ? "" : flushLeft(latexParagraphs(paged.table.notes));
    }
    return text;
}

} // namespace solverscope
