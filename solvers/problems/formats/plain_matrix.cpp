#include "solvers/problems/formats/plain_matrix.hpp"

#include "solvers/problems/formats/plain_table.hpp"
#include "solvers/problems/input/size_guard.hpp"
#include "solvers/problems/symmetry.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace solverscope {
namespace {

constexpr std::int64_t kEntryWidth = 3;

constexpr const char* kTableForms = "a file with no Matrix Market banner has to be a square table, "
                                    "or lines of a row, a column and a value";

struct PlainTable {
    std::vector<double> numbers; ///< Row by row.
    std::int64_t width = 0;
    std::int64_t rows = 0;
};

/// The file declares no size, so the limit is checked whenever the array has to grow.
void requireRoomToGrow(const InputFile& file, const PlainTable& table) {
    const auto count = static_cast<double>(table.numbers.size());
    if (table.width == kEntryWidth) {
        checkedOrder(file, Format::Dense, 1, 1, 2 * count);
    } else {
        const double order = table.rows == 0 ? count : static_cast<double>(table.width);
        checkedOrder(file, Format::Dense, order, order, std::max(order * order, count));
    }
}

PlainTable readPlainTable(InputFile& file, const TextStart& start) {
    PlainTable table;
    table.numbers.reserve(1024);
    const auto take = [&](double number) {
        if (table.numbers.size() == table.numbers.capacity()) {
            requireRoomToGrow(file, table);
        }
        table.numbers.push_back(number);
    };
    readPlainRows(file, start, take, [&](std::string_view line, std::int64_t width) {
        if (++table.rows == 1) {
            table.width = width;
            if (width == kEntryWidth) {
                file.expectPositions();
            }
        }
        if (width != table.width) {
            const bool commas = line.find(',') != std::string_view::npos;
            file.fail(fmt::format("this line has {} numbers and the first has {}; {}", width,
                                  table.width, commas ? kNumberAdvice : kTableForms));
        }
        if (width != kEntryWidth && table.rows > width) {
            file.fail(fmt::format("the matrix is not square: it has {} columns and more rows; {}",
                                  width, kTableForms));
        }
    });
    return table;
}

/// The first number in the first two columns that cannot be an index.
std::optional<double> findNonIndex(const PlainTable& table) {
    for (std::size_t k = 0; k < table.numbers.size(); ++k) {
        const double number = table.numbers[k];
        if (k % kEntryWidth != 2 && (number < 0 || number != std::floor(number))) {
            return number;
        }
    }
    return std::nullopt;
}

/// Matrix Market without its banner starts with "n n entries", which must not be added to aₙₙ.
bool mayStartWithSizeLine(const PlainTable& table, double largestIndex) {
    const auto isLastDiagonal = [&](std::int64_t row) {
        return table.numbers[kEntryWidth * row] == largestIndex &&
               table.numbers[kEntryWidth * row + 1] == largestIndex;
    };
    bool sizeLine = table.numbers[2] == static_cast<double>(table.rows - 1);
    for (std::int64_t row = 1; row < table.rows && !sizeLine; ++row) {
        sizeLine = isLastDiagonal(row);
    }
    return sizeLine && isLastDiagonal(0);
}

Assembled assembleEntries(const InputFile& file, PlainTable table) {
    if (const auto number = findNonIndex(table)) {
        file.fail(fmt::format("the table is {} x 3, and {} is not an index; {}", table.rows,
                              *number, kTableForms));
    }
    double first = 1;
    double last = 0;
    for (auto entry = table.numbers.begin(); entry != table.numbers.end(); entry += kEntryWidth) {
        first = std::min({first, entry[0], entry[1]});
        last = std::max({last, entry[0], entry[1]});
    }
    if (mayStartWithSizeLine(table, last)) {
        file.fail("the first line of numbers could be an entry or the matrix's size; put a banner "
                  "such as '%%MatrixMarket matrix coordinate real general' above a size line");
    }
    const double order = last - first + 1;
    const Index n = checkedOrder(file, Format::Csr, order, order, static_cast<double>(table.rows));
    Triplets triplets;
    for (auto entry = table.numbers.begin(); entry != table.numbers.end(); entry += kEntryWidth) {
        triplets.rows.push_back(static_cast<Index>(entry[0] - first));
        triplets.columns.push_back(static_cast<Index>(entry[1] - first));
        triplets.values.push_back(entry[2]);
    }
    table = {};
    return assembleCsr(n, std::move(triplets), false);
}

/// A 3 × 3 table could also be three entries. It cannot be positive definite in both readings, and
/// as entries it can be only if all three are on the diagonal.
bool listsEntries(const PlainTable& table) {
    if (table.width != kEntryWidth || table.rows != kEntryWidth) {
        return table.width == kEntryWidth;
    }
    const std::vector<double>& v = table.numbers;
    return v[0] == v[1] && v[3] == v[4] && v[6] == v[7] && !findNonIndex(table) &&
           findAsymmetry({.n = kEntryWidth, .values = v});
}

} // namespace

Assembled readPlainMatrix(InputFile& file, const TextStart& start) {
    PlainTable table = readPlainTable(file, start);
    if (listsEntries(table)) {
        return assembleEntries(file, std::move(table));
    }
    const Index n =
        checkedOrder(file, Format::Dense, static_cast<double>(table.rows),
                     static_cast<double>(table.width), static_cast<double>(table.numbers.size()));
    return {{.n = n, .values = std::move(table.numbers)}};
}

} // namespace solverscope
