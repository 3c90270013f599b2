#include "profiler/report/render/page_layout.hpp"
#include "profiler/report/render/render.hpp"

#include <gmock/gmock.h>

#include <random>
#include <set>

namespace solverscope::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::size_t timesIn(const std::string& text, std::string_view part) {
    std::size_t count = 0;
    for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) {
        ++count;
    }
    return count;
}

/// A name, then `numbers` residuals, which take 11 characters each.
Table namedNumbers(std::size_t rows, std::size_t numbers) {
    Table table{.title = "T", .caption = "On an H200.", .columns = {metric::kCase}};
    table.columns.resize(numbers + 1, metric::kResidual);
    for (std::size_t row = 0; row < rows; ++row) {
        table.rows.push_back({{"case" + std::to_string(row)}});
        table.rows.back().cells.resize(numbers + 1, 1.0);
    }
    return table;
}

Table randomWords(std::mt19937& random) {
    Table table{.columns = std::vector(1 + random() % 24, metric::kCase)};
    table.rows.resize(1 + random() % 80);
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        const std::size_t longest = random() % 4 == 0 ? 70 : 12;
        for (TableRow& row : table.rows) {
            row.cells.emplace_back(std::string(1 + random() % longest, "ab"[random() % 2]));
        }
    }
    return table;
}

TEST(Latex, NamesStayTextAndMarksAreExplained) {
    const Table table{
        .title = "T",
        .caption = "5% of ‖b‖₂",
        .columns = {metric::kCase, metric::kResidual},
        .rows = {{{std::string("[\\input{x}] a_b&c--d\n#$~^"), 2.5e-7}, RowMark::Loss},
                 {{std::string("b"), Cell()}}}};
    const std::string text = render(table, OutputFormat::Latex);
    EXPECT_THAT(text, HasSubstr(R"(\begin{tabular}{lr})"));
    EXPECT_THAT(text, HasSubstr(R"(\caption{T. 5\% of $\|$b$\|$$_2$})"));
    EXPECT_THAT(text, HasSubstr(R"({[}\textbackslash{}input\{x\}] a\_b\&c-{}-d \#\$)"
                                R"(\textasciitilde{}\textasciicircum{}$^\dagger$ & )"
                                R"($2.500\times10^{-7}$ \\)"));
    EXPECT_THAT(text, HasSubstr(R"(b & \textendash{} \\)"));
    EXPECT_THAT(text, HasSubstr(R"($\dagger$ A loss.)"));
}

TEST(Latex, WordsOfEveryRowMoveToTheCaption) {
    Table table{.title = "T",
                .caption = "C.",
                .columns = {metric::kCase, metric::kCandidate, metric::kScope, metric::kResidual}};
    for (const char* name : {"a", "b", "c"}) {
        table.rows.push_back({{std::string(name), std::string("x"), std::string("a_pi"), 1.0}});
    }
    const std::string text = render(table, OutputFormat::Latex);
    EXPECT_THAT(text, HasSubstr(R"(\caption{T. C. In every row: Scope a\_pi.})"));
    EXPECT_THAT(text, HasSubstr(R"(b & x & $1.000)"));
}

TEST(Latex, EachPartOfALongTableStandsAlone) {
    Table table = namedNumbers(100, 1);
    table.rows.back().mark = RowMark::Loss;
    table.notes = {"Filtered."};
    const std::string text = render(table, OutputFormat::Latex);
    EXPECT_EQ(timesIn(text, R"(\begin{table*})"), 3U);
    EXPECT_THAT(text, HasSubstr(R"(\caption{T, part 2 of 3. On an H200.})"));
    EXPECT_EQ(timesIn(text, "Filtered."), 3U);
    EXPECT_EQ(timesIn(text, "A loss."), 1U);
    EXPECT_EQ(timesIn(text, R"(\times10)"), 100U);
    EXPECT_EQ(timesIn(text, R"(\clearpage)"), 0U);
}

TEST(Latex, WhatWouldOverfillTheFloatsIsLetOut) {
    Table table = namedNumbers(2000, 1);
    table.notes.assign(20, "A failure.");
    const std::string text = render(table, OutputFormat::Latex);
    EXPECT_EQ(timesIn(text, R"(\clearpage)"), 1U);
    EXPECT_EQ(timesIn(text, "A failure."), 20U);
    EXPECT_GT(text.find("A failure."), text.rfind(R"(\end{table*})"));
}

TEST(PageLayout, WrapsAtSpacesAndNeverWithinACharacter) {
    EXPECT_THAT(wrappedLines("", 5), ElementsAre(""));
    EXPECT_THAT(wrappedLines("True residual", 8), ElementsAre("True", "residual"));
    EXPECT_THAT(wrappedLines("Median (ms)", 6), ElementsAre("Median", "(ms)"));
    EXPECT_THAT(wrappedLines("µµµµµ", 2), ElementsAre("µµ", "µµ", "µ"));
    EXPECT_THAT(wrappedLines("行列行", 5), ElementsAre("行列", "行"));
    EXPECT_THAT(wrappedLines("行列", 1), ElementsAre("行", "列"));
    EXPECT_THAT(wrappedLines("\x80\xff\xe8", 2), ElementsAre("\x80\xff", "\xe8"));
}

TEST(PageLayout, PanelsAreEvenAndRepeatTheNames) {
    EXPECT_EQ(layOutPages(namedNumbers(3, 10)).panels.size(), 1U);
    EXPECT_THAT(layOutPages(namedNumbers(3, 12)).panels,
                ElementsAre(ElementsAre(0, 1, 2, 3, 4, 5, 6), ElementsAre(0, 7, 8, 9, 10, 11, 12)));
}

TEST(PageLayout, RowsThatReadAlikeAreNumbered) {
    Table table = namedNumbers(3, 12);
    table.rows[2] = table.rows[1];
    const PagedTable paged = layOutPages(table);
    EXPECT_EQ(paged.table.columns.front().title, "Row");
    EXPECT_EQ(paged.table.rows[2].cells.front(), Cell(std::int64_t{3}));
    EXPECT_EQ(paged.panels.back().front(), 0U);
}

TEST(PageLayout, RandomTablesKeepEveryCellWithinThePageWidth) {
    std::mt19937 random(7);
    for (int trial = 0; trial < 200; ++trial) {
        const PagedTable paged = layOutPages(randomWords(random));
        std::set<std::size_t> shown;
        for (const auto& panel : paged.panels) {
            std::size_t width = 0;
            for (const std::size_t column : panel) {
                shown.insert(column);
                width += paged.widths[column] + 2;
            }
            ASSERT_LE(width, kPageCharacters) << trial;
        }
        ASSERT_EQ(shown.size(), paged.table.columns.size()) << trial;
        std::size_t next = 0;
        for (const auto& page : paged.pages) {
            ASSERT_EQ(page.firstRow, next) << trial;
            ASSERT_TRUE(page.rowCount == 1 || page.rowCount * paged.panels.size() < kPageLines);
            next += page.rowCount;
        }
        ASSERT_EQ(next, paged.table.rows.size()) << trial;
    }
}

} // namespace
} // namespace solverscope::test
