#include "profiler/report/row_name.hpp"

#include "profiler/report/table_choice.hpp"

namespace solverscope {
namespace {

std::string facetText(const Cell& cell) {
    return std::holds_alternative<std::monostate>(cell) ? "" : displayText(cell, Notation::Text);
}

} // namespace

const Metric& columnOf(Facet facet) {
    using namespace metric;
    static constexpr std::array kColumns{kSource, kCase,           kCandidate, kScope,
                                         kMode,   kPreconditioner, kFused,     kAlgorithm};
    return kColumns[static_cast<std::size_t>(facet)];
}

RowName rowName(const RowKey& key, const std::string& source) {
    if (!key.configured) {
        return {{source, key.caseName, key.candidate}};
    }
    const Configuration& c = key.configuration;
    return {{source, key.caseName, key.candidate, nameOf(c.scope), facetText(toCell(c.mode)),
             c.preconditioner, facetText(toCell(c.fused)), nameOf(c.algorithm)}};
}

std::vector<RowName> rowNames(const Table& table) {
    std::vector<RowName> names(table.rows.size());
    for (const Facet facet : allValues<Facet>()) {
        const auto column = findColumn(table, nameOf(facet));
        for (std::size_t row = 0; column && row < names.size(); ++row) {
            names[row][facet] = facetText(table.rows[row].cells[*column]);
        }
    }
    return names;
}

} // namespace solverscope
