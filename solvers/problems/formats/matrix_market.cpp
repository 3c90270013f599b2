#include "solvers/problems/formats/matrix_market.hpp"

#include "solverscope/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <iterator>

namespace solverscope {
namespace {

std::string lowerCase(std::string_view word) {
    std::string lower(word);
    std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return std::tolower(c); });
    return lower;
}

std::string bannerWord(const InputFile& file, Fields& banner, std::string_view what,
                       std::initializer_list<std::string_view> choices) {
    std::string word = lowerCase(banner.word());
    if (word == "complex") {
        file.fail("the matrix is complex; only real systems can be solved");
    }
    if (word == "skew-symmetric") {
        file.fail("the matrix is skew-symmetric; conjugate gradients need a symmetric one");
    }
    if (std::ranges::count(choices, word) == 0) {
        // With fmt::join, GCC 12 reports an overflow inside fmt that does not exist.
        std::string list;
        for (const std::string_view choice : choices) {
            list.append(list.empty() ? "" : ", ").append(choice);
        }
        file.fail(fmt::format("the banner's {} is {}, but must be one of {}{}", what,
                              word.empty() ? "missing" : excerpt(word), list,
                              isAscii(word) ? "" : "; it has a character that is not ASCII"));
    }
    return word;
}

/// A vector may give its length alone, or with the number of its entries.
void readSizeLine(InputFile& file, bool vector, MarketHeader& header) {
    std::string_view line;
    if (!nextDataLine(file, line)) {
        file.fail("truncated: the file ends before its size line");
    }
    Fields sizes(file, line);
    header.rows = sizes.count("the number of rows");
    const bool lengthAlone = (vector || !header.coordinate) && sizes.atEnd();
    header.columns = lengthAlone ? 1 : sizes.count("the number of columns");
    if (header.coordinate && vector && sizes.atEnd()) {
        header.oneIndex = true;
        header.mayHoldOneEntry = !lengthAlone && header.columns == 1;
        header.entries = header.columns == 1 ? header.rows : header.columns;
        header.columns = 1;
    } else {
        header.entries = header.coordinate  ? sizes.count("the number of entries")
                         : header.symmetric ? header.rows * (header.rows + 1) / 2
                                            : header.rows * header.columns;
    }
    sizes.expectEnd(header.coordinate ? "rows, columns and entries" : "rows and columns");
}

/// What follows the percent signs of a line that may be a banner; empty if it cannot be one.
std::string_view afterPercentSigns(std::string_view line) {
    line = afterSpaces(line);
    const auto signs = line.find_first_not_of('%');
    if (signs == 0 || signs == std::string_view::npos) {
        return {};
    }
    return signs > 1 ? afterSpaces(line.substr(signs)) : line.substr(signs);
}

} // namespace

bool isMarketBanner(std::string_view line) {
    return lowerCase(afterPercentSigns(line).substr(0, 12)) == "matrixmarket";
}

MarketHeader readMarketHeader(InputFile& file, std::string_view banner) {
    Fields words(file, afterPercentSigns(banner));
    words.word();
    // MATLAB's mmwrite.m calls a dense matrix "mtx".
    const bool vector = bannerWord(file, words, "object", {"matrix", "mtx", "vector"}) == "vector";
    MarketHeader header;
    header.coordinate = bannerWord(file, words, "format", {"coordinate", "array"}) == "coordinate";
    header.pattern =
        bannerWord(file, words, "field",
                   {"real", "double", "integer", "unsigned-integer", "pattern"}) == "pattern";
    header.symmetric =
        !words.atEnd() &&
        bannerWord(file, words, "symmetry", {"general", "symmetric", "hermitian"}) != "general";
    if (header.pattern && !header.coordinate) {
        file.fail("an array cannot be a pattern");
    }
    readSizeLine(file, vector, header);
    if (header.symmetric && header.rows != header.columns) {
        file.fail(fmt::format("declared symmetric, but not square: {} x {}", header.rows,
                              header.columns));
    }
    return header;
}

void failOnEntryCount(const InputFile& file, std::int64_t found, double declared) {
    file.fail(
        static_cast<double>(found) > declared
            ? fmt::format("more entries than the {} that the size line declares", declared)
            : fmt::format("truncated: the file ends after {} of its {} entries", found, declared));
}

std::string matrixMarketText(std::span<const double> x) {
    std::string text = fmt::format("%%MatrixMarket matrix array real general\n{} 1\n", x.size());
    for (const double value : x) {
        fmt::format_to(std::back_inserter(text), "{}\n", value);
    }
    return text;
}

} // namespace solverscope
