#include "profiler/report/tables/cells.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace solverscope {

std::vector<Metric> afterKeyColumns(std::initializer_list<Metric> others) {
    std::vector<Metric> columns{metric::kCase,     metric::kCandidate,      metric::kScope,
                                metric::kMode,     metric::kPreconditioner, metric::kFused,
                                metric::kAlgorithm};
    columns.insert(columns.end(), others);
    return columns;
}

std::vector<Cell> afterKeyCells(const RowKey& key, std::initializer_list<Cell> others) {
    const Configuration& c = key.configuration;
    std::vector<Cell> cells{key.caseName,
                            key.candidate,
                            toCell(c.scope),
                            toCell(c.mode),
                            toCell(c.preconditioner),
                            toCell(c.fused),
                            toCell(c.algorithm)};
    if (!key.configured) {
        std::fill(cells.begin() + 2, cells.end(), Cell());
    }
    cells.insert(cells.end(), others);
    return cells;
}

Cell sentences(const std::vector<std::string>& problems) {
    return problems.empty() ? Cell() : Cell(fmt::format("{}", fmt::join(problems, "; ")));
}

Cell megabytesCell(std::optional<std::int64_t> bytes) {
    return bytes ? Cell(static_cast<double>(*bytes) / 1e6) : Cell();
}

Cell spreadCell(const std::optional<Spread>& spread, double Spread::* part) {
    return spread ? Cell(*spread.*part) : Cell();
}

} // namespace solverscope
