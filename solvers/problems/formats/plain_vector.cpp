#include "solvers/problems/formats/plain_vector.hpp"

#include "solvers/problems/formats/plain_table.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace solverscope {
namespace {

struct LineRun {
    std::int64_t width = 0;
    std::int64_t lines = 0;
};

struct VectorText {
    std::vector<double> numbers;
    std::vector<LineRun> runs;
};

VectorText readVectorText(InputFile& file, const TextStart& start, Index n) {
    VectorText text;
    const auto take = [&](double number) {
        text.numbers.push_back(number);
        if (std::ssize(text.numbers) > 2 * (std::int64_t{n} + 1)) {
            file.fail(fmt::format(
                "wrong length: the vector has more entries than the matrix's {} rows", n));
        }
    };
    const bool namesColumns = start.heading.find(',') != std::string::npos;
    readPlainRows(file, start, take, [&](std::string_view line, std::int64_t width) {
        const bool wholeVector = n == 2 && text.runs.empty();
        if (width == 2 && !namesColumns && !wholeVector && mayBeOneNumber(line)) {
            failOnAmbiguousComma(file, line);
        }
        if (text.runs.empty() || text.runs.back().width != width) {
            text.runs.push_back({width});
        }
        ++text.runs.back().lines;
    });
    return text;
}

/// Whether the first line is "n", "n 1" or "1 n", and n numbers follow.
bool startsWithCount(const VectorText& text, Index n) {
    const std::int64_t width = text.runs.front().width;
    return width <= 2 && std::ssize(text.numbers) == n + width &&
           std::max(text.numbers[0], text.numbers[width - 1]) == n &&
           (width == 1 || std::min(text.numbers[0], text.numbers[1]) == 1);
}

/// Whether there are n lines of two numbers, of which the first counts up from 0 or 1.
bool hasRowNumbers(const VectorText& text, Index n) {
    const LineRun& run = text.runs.front();
    bool counts = n > 1 && text.runs.size() == 1 && run.width == 2 && run.lines == n &&
                  (text.numbers[0] == 0 || text.numbers[0] == 1);
    for (std::int64_t row = 1; counts && row < n; ++row) {
        counts = text.numbers[2 * row] == text.numbers[0] + static_cast<double>(row);
    }
    return counts;
}

/// A shorter last line shows that a row was wrapped. A full rectangle is refused: it may be a grid.
void requireRowOrColumn(const InputFile& file, const std::vector<LineRun>& runs) {
    const LineRun& first = runs.front();
    if (runs.size() == 1 && first.width > 1 && first.lines > 1) {
        file.fail(fmt::format("expected a vector, but this is {} x {}, which could be read by rows "
                              "or by columns; write one row or one column",
                              first.lines, first.width));
    }
    if (runs.size() > 2 ||
        (runs.size() == 2 && (runs[1].lines > 1 || runs[1].width > first.width))) {
        file.fail(fmt::format("expected a row or a column, but a line of {} numbers follows one of "
                              "{}; {}",
                              runs[1].width, first.width, kNumberAdvice));
    }
}

} // namespace

std::vector<double> readPlainVector(InputFile& file, const TextStart& start, Index n) {
    VectorText text = readVectorText(file, start, n);
    std::vector<double>& numbers = text.numbers;
    if (hasRowNumbers(text, n)) {
        for (std::int64_t row = 0; row < n; ++row) {
            numbers[row] = numbers[2 * row + 1];
        }
        numbers.resize(static_cast<std::size_t>(n));
    } else if (startsWithCount(text, n)) {
        numbers.erase(numbers.begin(), numbers.end() - n);
    } else {
        requireRowOrColumn(file, text.runs);
    }
    if (std::ssize(numbers) != n) {
        file.fail(fmt::format(
            "wrong length: the vector has {} entries{}, but the matrix has {} rows", numbers.size(),
            start.heading.empty() ? "" : " under the heading " + excerpt(start.heading), n));
    }
    return std::move(numbers);
}

} // namespace solverscope
