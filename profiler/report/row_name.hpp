#pragma once

// A mark in a plot and a table row that show the same measurement have the same name, so one filter
// and one selection serve both.

#include "profiler/analysis/row_key.hpp"
#include "profiler/report/table.hpp"

#include <array>
#include <set>
#include <string>
#include <vector>

namespace solverscope {

enum class Facet { Source, Case, Candidate, Scope, Mode, Preconditioner, Fused, Algorithm };

/// The names are the keys of the columns.
template <>
struct EnumNames<Facet> {
    static constexpr auto kKind = "key column";
    static constexpr std::array kNames{"source", "case",           "candidate", "scope",
                                       "mode",   "preconditioner", "fused",     "algorithm"};
};

const Metric& columnOf(Facet facet);

/// The texts of a row's key columns. One that does not apply is empty.
struct RowName {
    std::array<std::string, EnumNames<Facet>::kNames.size()> parts;

    std::string& operator[](Facet facet) { return parts[static_cast<std::size_t>(facet)]; }
    const std::string& operator[](Facet facet) const {
        return parts[static_cast<std::size_t>(facet)];
    }
    /// Whether it names one measurement, and not, say, a whole case.
    [[nodiscard]] bool measured() const {
        return !(*this)[Facet::Scope].empty() || (*this)[Facet::Candidate] == kCommandCandidate;
    }
    auto operator<=>(const RowName&) const = default;
};

using RowSet = std::set<RowName>;

/// `source` is empty unless several folders are shown together.
RowName rowName(const RowKey& key, const std::string& source = {});

/// One for each row of the table.
std::vector<RowName> rowNames(const Table& table);

} // namespace solverscope
