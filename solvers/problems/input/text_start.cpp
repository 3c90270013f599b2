#include "solvers/problems/input/text_start.hpp"

#include "solvers/problems/formats/matrix_market.hpp"
#include "solvers/problems/input/number_text.hpp"

#include <fmt/core.h>

namespace solverscope {
namespace {

constexpr int kMostHeadingLines = 20;

/// A line with a damaged first number counts as data, so that it is refused instead of skipped.
bool holdsData(const InputFile& file, std::string_view line) {
    Fields fields(file, line);
    const std::string_view first = fields.word();
    const auto digit = first.find_first_of("0123456789");
    if (parseNumber(first) || first.starts_with("**") ||
        (digit != std::string_view::npos && first.find_first_not_of("+-.\"") == digit)) {
        return true;
    }
    Fields rest = first.empty() ? Fields(file, line.substr(line.find_first_of(",;") + 1)) : fields;
    return parseNumber(rest.word()) && parseNumber(rest.word());
}

} // namespace

TextStart readTextStart(InputFile& file) {
    file.expectText();
    TextStart start;
    std::string firstHeading;
    for (int headings = 0; headings <= kMostHeadingLines && file.nextLine(start.line);) {
        start.isBanner = isMarketBanner(start.line);
        if (!start.isBanner && Fields(file, start.line).atEnd()) {
            continue;
        }
        if (start.isBanner || holdsData(file, start.line)) {
            return start;
        }
        start.heading = start.line;
        if (++headings == 1) {
            firstHeading = excerpt(start.line);
        }
    }
    file.fail(
        fmt::format("the text is neither Matrix Market nor a table: expected numbers, or a banner "
                    "such as '%%MatrixMarket matrix coordinate real symmetric', but found {}",
                    firstHeading.empty() ? "none" : firstHeading));
}

} // namespace solverscope
