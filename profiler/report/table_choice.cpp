#include "profiler/report/table_choice.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <set>

namespace solverscope {
namespace {

bool isUnordered(const Cell& cell) {
    const auto* number = std::get_if<double>(&cell);
    return number ? std::isnan(*number) : std::holds_alternative<std::monostate>(cell);
}

std::size_t requireColumn(const Table& table, const std::string& key) {
    std::vector<std::string> keys(table.columns.size());
    std::ranges::transform(table.columns, keys.begin(), &Metric::key);
    std::vector<const char*> choices(keys.size());
    std::ranges::transform(keys, choices.begin(), &std::string::c_str);
    return findName("column", choices, key);
}

} // namespace

std::optional<std::size_t> findColumn(const Table& table, std::string_view key) {
    const auto found = std::ranges::find(table.columns, key, &Metric::key);
    if (found == table.columns.end()) {
        return std::nullopt;
    }
    return found - table.columns.begin();
}

bool comesBefore(const Cell& a, const Cell& b, bool descending) {
    if (isUnordered(a) || isUnordered(b)) {
        return !isUnordered(a);
    }
    const Cell& low = descending ? b : a;
    const Cell& high = descending ? a : b;
    const auto* lowText = std::get_if<std::string>(&low);
    const auto* highText = std::get_if<std::string>(&high);
    return lowText && highText ? strverscmp(lowText->c_str(), highText->c_str()) < 0 : low < high;
}

bool isIndispensable(const Table& table, std::size_t column) {
    return table.columns[column].key == metric::kGate.key &&
           std::ranges::any_of(
               table.rows, [&](const TableRow& row) { return row.cells[column] == Cell(false); });
}

bool isRejected(const Table& table, std::size_t row, std::size_t column) {
    const auto gate = findColumn(table, metric::kGate.key);
    const std::vector<Cell>& cells = table.rows[row].cells;
    return table.columns[column].unit == metric::kMedian.unit && gate &&
           cells[*gate] == Cell(false) && !isUnordered(cells[column]);
}

Table chosenFrom(Table table, const TableChoice& choice) {
    if (!choice.sortBy.empty()) {
        const std::size_t column = requireColumn(table, choice.sortBy);
        std::ranges::stable_sort(table.rows, [&](const TableRow& a, const TableRow& b) {
            return comesBefore(a.cells[column], b.cells[column], choice.descending);
        });
    }
    std::set<std::size_t> wanted;
    for (const std::string& key : choice.columns) {
        wanted.insert(requireColumn(table, key));
    }
    for (auto column = std::ssize(table.columns) - 1; column >= 0 && !wanted.empty(); --column) {
        if (!wanted.contains(column) && !isIndispensable(table, column)) {
            eraseColumn(table, column);
        }
    }
    return table;
}

} // namespace solverscope
